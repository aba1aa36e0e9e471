import type { ReactNode } from 'react';
import type { Sheet } from '../../../shared/handover/handover.ts';
import { SheetPart } from '../../ui/logbook/sheet-part.tsx';
import { useMirror } from '../context.ts';
import { Entries } from './entries.tsx';
import { entriesOnSheet } from './handover.ts';

export function LogbookOnSheet({ sheet: { logbook } }: { sheet: Sheet }): ReactNode {
  const mirror = useMirror();
  if (!logbook) return null;
  const entries = entriesOnSheet(mirror, logbook);
  return (
    <SheetPart total={logbook.total} found={entries.length}>
      <Entries entries={entries} Heading="h4" />
    </SheetPart>
  );
}
