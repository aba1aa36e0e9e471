import type { ReactNode } from 'react';
import { listOperators } from '../../../shared/operators/api.ts';
import type { RoundRecord } from '../../../shared/rounds/api.ts';
import type { RoundEntry } from '../../../shared/rounds/kinds.ts';
import { skipReason } from '../../../shared/rounds/skips.ts';
import { authorName } from '../../../shared/sync/stamp.ts';
import { StampLine } from '../../ui/stamp-line.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { ScannedTag } from './scanned-tag.tsx';

function Vouched({ operatorId }: { operatorId: string }): ReactNode {
  const operators = useApi(listOperators, {}, { still: true }).data;
  const name = operators?.find(({ id }) => id === operatorId)?.name ?? '…';
  return useWords()('rounds.vouched', { name });
}

function useWording({ kind, body }: RoundEntry): { title: ReactNode; text?: string } {
  const t = useWords();
  switch (kind) {
    case 'sign':
      if (body.corrects) return { title: t('entry.paperCorrected'), text: body.note };
      return { title: t(body.finishes ? 'entry.finish' : 'entry.sign'), text: body.note };
    case 'comment':
      return { title: t('rounds.comment'), text: body.text };
    case 'scan':
      return { title: t('entry.scan') };
    case 'skip':
      return { title: t('round.state.skipped'), text: skipReason(body, t) };
    case 'unskip':
      return { title: t('event.request.unskip') };
    case 'vouch':
      return { title: <Vouched operatorId={body.operatorId} /> };
    case 'review':
      return { title: t('rounds.review.signed_off'), text: body.note };
  }
}

function Entry({ entry }: { entry: RoundEntry }): ReactNode {
  const t = useWords();
  const { title, text } = useWording(entry);
  const signature = entry.kind === 'sign' && entry.body.signature;
  return (
    <li id={`entry-${entry.stamp.requestId}`} className="row">
      <div className="grow">
        <strong>{title}</strong>{' '}
        {entry.kind === 'scan' && entry.body.tag && (
          <ScannedTag tag={entry.body.tag} sectionId={entry.body.sectionId} />
        )}{' '}
        <StampLine stamp={entry.stamp} />
        {text && <p className="typed">{text}</p>}
      </div>
      {signature && (
        <svg
          className="entry-signature"
          viewBox="0 0 600 200"
          role="img"
          aria-label={t('rounds.signature', { name: authorName(entry.stamp) })}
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
  const t = useWords();
  const entries = record.entries.filter(({ body }) => !('sectionId' in body));
  if (entries.length === 0) return null;
  return (
    <section className="card stack">
      <h2>{t('rounds.entries')}</h2>
      <EntryList entries={entries} />
    </section>
  );
}
