import { type ReactNode, useEffect, useState } from 'react';
import { canRevise, ENTRIES_KEPT, standing } from '../../../shared/logbook/kinds.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { Page } from '../shell/page.tsx';
import { Entries } from './entries.tsx';
import { draftName, EntryForm } from './entry-form.tsx';
import { type EntryView, viewLogbook } from './view.ts';

function Revise({ entry }: { entry: EntryView }): ReactNode {
  const t = useWords();
  const { happenedAtMs, struck } = standing(entry);
  const time = useTimeText().dateTime(happenedAtMs);
  const address = (strike: boolean): string => `/${draftName({ entry, strike })}`;
  if (!canRevise(entry)) return null;
  return (
    <div className="row end">
      <LinkButton href={address(false)} aria-label={t('logbook.correctAt', { time })}>
        {t('logbook.correct')}
      </LinkButton>
      {!struck && (
        <LinkButton href={address(true)} aria-label={t('logbook.strikeAt', { time })}>
          {t('logbook.strike')}
        </LinkButton>
      )}
    </div>
  );
}

export default function LogbookScreen(): ReactNode {
  const t = useWords();
  const entries = viewLogbook(useMirror());
  const [savedId, setSavedId] = useState<string>();
  // On a phone the list is below the screen, and an emptied form alone does not say "saved".
  useEffect(() => {
    document.getElementById(`entry-${savedId}`)?.scrollIntoView({ block: 'nearest' });
  }, [savedId]);

  return (
    <Page title={t('logbook.title')} back="/">
      <EntryForm onSaved={setSavedId} />
      {entries.length === 0 && <Empty title={t('logbook.empty')}>{t('logbook.emptyHint')}</Empty>}
      <Entries entries={entries} Actions={Revise} />
      {entries.length >= ENTRIES_KEPT && (
        <p className="muted">{t('logbook.kept', { count: ENTRIES_KEPT })}</p>
      )}
    </Page>
  );
}
