import type { ReactNode } from 'react';
import { StampLine } from '../../ui/stamp-line.tsx';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useWords } from '../../ui/words.ts';
import type { RoundEntryView } from '../../view/rounds.ts';

export default function EntryList({ entries }: { entries: RoundEntryView[] }): ReactNode {
  const t = useWords();
  function textOf({ kind, body }: RoundEntryView): string {
    if (kind === 'comment') return body.text;
    if (kind !== 'sign') return t('entry.scan');
    return [t(body.finishes ? 'entry.finish' : 'entry.sign'), body.note].filter(Boolean).join('\n');
  }
  return (
    <ul className="stack">
      {entries.map((entry) => (
        <li key={entry.stamp.requestId} className="round-entry">
          <div className="stack tight grow">
            <span className="typed">{textOf(entry)}</span>
            <StampLine stamp={entry.stamp} />
          </div>
          <SyncBadge state={entry.state} />
        </li>
      ))}
    </ul>
  );
}
