import { type ReactNode, useState } from 'react';
import type { Handover } from '../../../shared/handover/handover.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { Button } from '../../ui/button.tsx';
import { HandoverNote, SheetView } from '../../ui/handover/sheet-view.tsx';
import { Notice } from '../../ui/notice.tsx';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useAuthor, useMirror } from '../context.ts';
import { UnsavedBadge } from '../drafts/marks.tsx';
import { useOwnDrafts } from '../drafts/use-own-drafts.ts';
import { LogbookOnSheet } from '../logbook/on-sheet.tsx';
import { NextHoldersLanguage } from '../session/next-holders-language.tsx';
import { Page, RETURNS } from '../shell/page.tsx';
import { Give, HANDOVER_DRAFT } from './give.tsx';
import { shownSheet } from './shown-sheet.ts';
import { TakeOver } from './take-over.tsx';
import { viewHandovers } from './view.ts';

function Given({ handover }: { handover: Handover }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const mirror = useMirror();
  const { id, from, atMs, acknowledged } = handover;
  const [rereading, setRereading] = useState(false);
  const lastStepId = acknowledged?.requestId ?? id;
  const own = mirror.entries().find(({ request }) => request.requestId === lastStepId);
  return (
    <section className="card stack">
      <div className="stack tight">
        <div className="row spread">
          <h2>{t('handover.from', { name: from.name })}</h2>
          <SyncBadge state={own ? mirror.stateOf(own) : 'confirmed'} />
        </div>
        <span className="muted">
          {acknowledged
            ? t('handover.acknowledgedBy', {
                name: acknowledged.by.name,
                time: dateTime(trustedTimeMs(acknowledged)),
              })
            : dateTime(atMs)}
        </span>
      </div>
      <HandoverNote handover={handover} />
      {!acknowledged && (
        <SheetView sheet={shownSheet(mirror, t, handover.sheet)} linkState={RETURNS}>
          <LogbookOnSheet sheet={handover.sheet} />
        </SheetView>
      )}
      {acknowledged && Boolean(handover.sheet.logbook?.total) && (
        <Button aria-expanded={rereading} onClick={() => setRereading(!rereading)}>
          {t('logbook.reread')}
        </Button>
      )}
      {rereading && <LogbookOnSheet sheet={handover.sheet} />}
    </section>
  );
}

export default function HandoverScreen(): ReactNode {
  const t = useWords();
  const { operatorId } = useAuthor();
  const { waiting, last } = viewHandovers(useMirror());
  const hasDraft = useOwnDrafts().get(HANDOVER_DRAFT) !== undefined;
  const [writing, setWriting] = useState(false);

  if (waiting.length === 0 || writing) {
    return (
      <Page key="give" title={t('handover.title')} back="/">
        {last && <Given handover={last} />}
        <Give onGiven={() => setWriting(false)} />
      </Page>
    );
  }
  return (
    <Page key="take" title={t('handover.title')} back="/" actions={<NextHoldersLanguage />}>
      <Notice tone="warn">
        <strong>{t('handover.waiting')}</strong>
        {waiting[0]?.from.id === operatorId && <p>{t('handover.passOn')}</p>}
      </Notice>
      {waiting.map((handover) => (
        <Given key={handover.id} handover={handover} />
      ))}
      <div className="stack">
        <TakeOver waiting={waiting} />
        <Button onClick={() => setWriting(true)}>
          {t('handover.giveAnother')} {hasDraft && <UnsavedBadge />}
        </Button>
      </div>
    </Page>
  );
}
