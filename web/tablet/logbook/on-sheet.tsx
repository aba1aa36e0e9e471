import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Sheet } from '../../../shared/handover/handover.ts';
import { SheetPart } from '../../ui/logbook/sheet-part.tsx';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { Entries } from './entries.tsx';
import { entriesOnSheet, missedEntries } from './handover.ts';
import type { EntryView } from './view.ts';

function Missed(): ReactNode {
  return (
    <Badge tone="warn" icon={TriangleAlert}>
      {useWords()('logbook.missed')}
    </Badge>
  );
}

export function LogbookOnSheet({
  sheet: { logbook },
  live,
}: {
  sheet: Sheet;
  live?: boolean;
}): ReactNode {
  const mirror = useMirror();
  if (!logbook) return null;
  const entries = entriesOnSheet(mirror, logbook);
  const missed = new Set(live ? missedEntries(mirror).map(({ id }) => id) : []);
  const mark = ({ id }: EntryView): ReactNode => missed.has(id) && <Missed />;
  return (
    <SheetPart total={logbook.total} found={entries.length}>
      <Entries entries={entries} Heading="h4" mark={mark} />
    </SheetPart>
  );
}
