import type { ReactNode } from 'react';
import { listOperators } from '../../../shared/operators/api.ts';
import type { RoundRecord } from '../../../shared/rounds/api.ts';
import type { RoundEntry } from '../../../shared/rounds/round.ts';
import { authorName } from '../../../shared/sync/stamp.ts';
import { StampLine } from '../../ui/stamp-line.tsx';
import { useApi } from '../api.ts';
import { useEventText } from '../records/event-text.ts';
import { useRoundStrings } from './strings.ts';

function Vouched({ operatorId }: { operatorId: string }): ReactNode {
  const operators = useApi(listOperators, {}, { still: true }).data;
  const name = operators?.find(({ id }) => id === operatorId)?.name ?? '…';
  return useRoundStrings()('vouched', { name });
}

function useWords({ kind, body }: RoundEntry): { title: ReactNode; text?: string } {
  const t = useRoundStrings();
  const eventText = useEventText();
  switch (kind) {
    case 'sign':
      if (body.corrects) return { title: t('paperCorrected'), text: body.note };
      return { title: t(body.finishes ? 'signFinish' : 'signHandOn'), text: body.note };
    case 'comment':
      return { title: t('comment'), text: body.text };
    case 'scan':
      return { title: t('scan') };
    case 'skip':
      return { title: t('skipped'), text: body.reason };
    case 'unskip':
      return { title: eventText('request.unskip') };
    case 'vouch':
      return { title: <Vouched operatorId={body.operatorId} /> };
    case 'review':
      return { title: t('signed_off'), text: body.note };
  }
}

function Entry({ entry }: { entry: RoundEntry }): ReactNode {
  const t = useRoundStrings();
  const { title, text } = useWords(entry);
  const signature = entry.kind === 'sign' && entry.body.signature;
  return (
    <li className="row">
      <div className="grow">
        <strong>{title}</strong> <StampLine stamp={entry.stamp} />
        {text && <p className="typed">{text}</p>}
      </div>
      {signature && (
        <svg
          className="entry-signature"
          viewBox="0 0 600 200"
          role="img"
          aria-label={t('signature', { name: authorName(entry.stamp) })}
        >
          <path d={signature} />
        </svg>
      )}
    </li>
  );
}

export function EntryList({ entries }: { entries: RoundEntry[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <ul className="stack">
      {entries.map((entry) => (
        <Entry key={entry.stamp.requestId} entry={entry} />
      ))}
    </ul>
  );
}

/** The entries that belong to no one section. */
export function RoundEntries({ record }: { record: RoundRecord }): ReactNode {
  const t = useRoundStrings();
  const entries = record.entries.filter(({ body }) => !('sectionId' in body));
  if (entries.length === 0) return null;
  return (
    <section className="card stack">
      <h2>{t('entries')}</h2>
      <EntryList entries={entries} />
    </section>
  );
}
