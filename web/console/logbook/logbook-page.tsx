import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type LogbookFilter, listLogbook, MAX_SEARCH_LENGTH } from '../../../shared/logbook/api.ts';
import { type LogbookEntry, standing } from '../../../shared/logbook/kinds.ts';
import { exportLogbook } from '../../../shared/records/api.ts';
import { storable } from '../../../shared/text.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Input } from '../../ui/field.tsx';
import { EntryList } from '../../ui/logbook/entry-list.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useMay, usePages, useSite } from '../api.ts';
import { Photo } from '../photos/photo.tsx';
import { Download } from '../records/download.tsx';
import { type Address, useAddress } from '../shell/address.ts';
import { parseDate, periodOf } from '../shell/dates.ts';
import { DialogButton } from '../shell/dialogs.tsx';
import { Heading } from '../shell/heading.tsx';
import { Listed } from '../shell/loaded.tsx';
import { EntryDialog } from './entry-dialog.tsx';

/** An address may hold anything. */
function filterIn({ query }: Address, timeZone: string): LogbookFilter {
  const typed = (name: string): string | undefined =>
    storable(query.get(name)?.slice(0, MAX_SEARCH_LENGTH) ?? '').trim() || undefined;
  const [from, to] = [parseDate(query.get('from')), parseDate(query.get('to'))];
  return {
    search: typed('search'),
    who: typed('who'),
    fromMs: from && periodOf(from, from, timeZone).fromMs,
    toMs: to && periodOf(to, to, timeZone).toMs,
  };
}

function FilterFields({ address }: { address: Address }): ReactNode {
  const t = useWords();
  const fields = [
    ['search', 'search', t('common.search')],
    ['who', 'search', t('column.who')],
    ['from', 'date', t('records.period.from')],
    ['to', 'date', t('records.period.to')],
  ] as const;
  return (
    <div className="row bottom">
      {fields.map(([name, type, label]) => (
        <Input
          key={name}
          {...{ type, label }}
          maxLength={MAX_SEARCH_LENGTH}
          value={address.query.get(name) ?? ''}
          onChange={({ target }) => address.go({ [name]: target.value })}
        />
      ))}
    </div>
  );
}

function Revise({ entry }: { entry: LogbookEntry }): ReactNode {
  const t = useWords();
  const [action, setAction] = useState<'correct' | 'strike'>();
  const { happenedAtMs, struck } = standing(entry);
  const time = useTimeText().dateTime(happenedAtMs);
  const actions = struck ? (['correct'] as const) : (['correct', 'strike'] as const);
  return (
    <div className="row screen-only">
      {actions.map((each) => (
        <Button
          key={each}
          aria-label={t(each === 'strike' ? 'logbook.strikeAt' : 'logbook.correctAt', { time })}
          onClick={() => setAction(each)}
        >
          {t(each === 'strike' ? 'logbook.strike' : 'logbook.correct')}
        </Button>
      ))}
      {action && (
        <EntryDialog
          revising={{ entry, strike: action === 'strike' }}
          onClose={() => setAction(undefined)}
        />
      )}
    </div>
  );
}

function NoEntries({ filtered }: { filtered: boolean }): ReactNode {
  const t = useWords();
  if (!filtered) return <Empty title={t('logbook.empty')}>{t('logbook.emptyConsoleHint')}</Empty>;
  return (
    <Empty title={t('logbook.noMatch')}>
      {t('logbook.noMatchHint')}
      <LinkButton href="/logbook">{t('logbook.showAll')}</LinkButton>
    </Empty>
  );
}

export default function LogbookPage(): ReactNode {
  const t = useWords();
  const mayWrite = useMay('supervisor');
  const address = useAddress();
  const filter = filterIn(address, useSite().timeZone);
  const entries = usePages(listLogbook, { query: filter });
  return (
    <>
      <Heading title={t('logbook.title')}>
        <Download endpoint={exportLogbook} query={{ ...filter, lang: t.language }}>
          {t('logbook.download')}
        </Download>
        <DialogButton
          look="primary"
          icon={Plus}
          label={t('logbook.add')}
          dialog={(close) => <EntryDialog onClose={close} />}
        />
      </Heading>
      <FilterFields address={address} />
      <Listed query={entries} empty={<NoEntries filtered={Object.values(filter).some(Boolean)} />}>
        {(all) => <EntryList entries={all} Photo={Photo} Aside={mayWrite ? Revise : undefined} />}
      </Listed>
    </>
  );
}
