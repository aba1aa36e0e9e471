import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { EVENT_GROUPS } from '../../../shared/log/groups.ts';
import { exportTrail, listTrail, type TrailQuery } from '../../../shared/records/api.ts';
import { storable, uuid } from '../../../shared/text.ts';
import { Button } from '../../ui/button.tsx';
import { Input, Select } from '../../ui/field.tsx';
import { Empty, Notice } from '../../ui/notice.tsx';
import { useLanguage, useWords } from '../../ui/words.ts';
import { usePages } from '../api.ts';
import { type Address, useAddress } from '../shell/address.ts';
import { Heading } from '../shell/heading.tsx';
import { Loaded, ShowMore } from '../shell/loaded.tsx';
import { Table } from '../shell/table.tsx';
import { Download } from './download.tsx';
import { PeriodFields, usePeriod } from './period.tsx';
import { TrailRow } from './trail-row.tsx';

const TYPING_PAUSE_MS = 300;

/** A search for a rare name reads the whole period, so it waits for a pause in the typing. */
function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

function Events({ query, address }: { query: TrailQuery; address: Address }): ReactNode {
  const t = useWords();
  const events = usePages(listTrail, { query: { ...query, who: useSettled(query.who ?? '') } });
  const columns = [
    'column.receivedAt',
    'column.what',
    'column.about',
    'column.who',
    'column.event',
  ] as const;
  return (
    <>
      {query.subject && (
        <div className="row">
          {t('records.onlyAbout', {
            name: events.data?.[0]?.subjectName || t('records.oneSubject'),
          })}
          <Button icon={X} onClick={() => address.go({ subject: '' })}>
            {t('records.everySubject')}
          </Button>
        </div>
      )}
      <Loaded query={events}>
        {(entries) =>
          entries.length === 0 ? (
            <Empty title={t('records.noEvents')}>{t('records.noEventsHint')}</Empty>
          ) : (
            <Table columns={[...columns]}>
              {entries.map((entry) => (
                <TrailRow key={entry.seq} entry={entry} address={address} />
              ))}
            </Table>
          )
        }
      </Loaded>
      <ShowMore query={events} />
    </>
  );
}

export default function Trail(): ReactNode {
  const t = useWords();
  const address = useAddress();
  const { period, dayCount } = usePeriod();
  const query: TrailQuery = {
    ...period,
    lang: useLanguage(),
    kind: EVENT_GROUPS.find((kind) => kind === address.query.get('kind')),
    who: address.query.get('who') ?? undefined,
    subject: uuid.safeParse(address.query.get('subject')).data,
  };
  return (
    <>
      <Heading title={t('records.trail')} lead={t('records.trailLead')}>
        <Download endpoint={exportTrail} query={query}>
          {t('records.downloadTrail')}
        </Download>
      </Heading>
      <PeriodFields />
      <div className="row bottom record-choices">
        <Select
          label={t('records.kind')}
          value={query.kind ?? ''}
          onChange={({ target }) => address.go({ kind: target.value })}
        >
          <option value="">{t('records.anyKind')}</option>
          {EVENT_GROUPS.map((kind) => (
            <option key={kind} value={kind}>
              {t(`trail.kind.${kind}`)}
            </option>
          ))}
        </Select>
        <Input
          label={t('column.who')}
          type="search"
          placeholder={t('records.whoHint')}
          maxLength={100}
          value={query.who ?? ''}
          onChange={({ target }) => address.go({ who: storable(target.value) })}
        />
      </div>
      {dayCount < 1 ? (
        <Notice tone="warn">{t('records.badPeriod')}</Notice>
      ) : (
        <Events query={query} address={address} />
      )}
    </>
  );
}
