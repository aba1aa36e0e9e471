import type { ReactNode } from 'react';
import { StampLine } from '../../ui/stamp-line.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import type { RoundEntryView } from '../../view/rounds.ts';

const useStrings = defineStrings({
  en: {
    scanned: 'Tag scanned',
    finished: 'Signed and finished',
    handedOn: 'Signed and handed on',
  },
  zh: {
    scanned: '已扫描标签',
    finished: '已签名并完成',
    handedOn: '已签名并移交',
  },
});

export default function EntryList({ entries }: { entries: RoundEntryView[] }): ReactNode {
  const t = useStrings();
  function textOf({ kind, body }: RoundEntryView): string {
    if (kind === 'comment') return body.text;
    if (kind !== 'sign') return t('scanned');
    return [t(body.finishes ? 'finished' : 'handedOn'), body.note].filter(Boolean).join('\n');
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
