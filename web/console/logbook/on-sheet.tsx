import type { ReactNode } from 'react';
import { type Handover, MAX_LOGBOOK_IDS } from '../../../shared/handover/handover.ts';
import { listLogbook } from '../../../shared/logbook/api.ts';
import { EntryList } from '../../ui/logbook/entry-list.tsx';
import { SheetPart } from '../../ui/logbook/sheet-part.tsx';
import { useApi } from '../api.ts';
import { Photo } from '../photos/photo.tsx';
import { Loaded } from '../shell/loaded.tsx';

export function LogbookOnSheet({ handover: { id, sheet } }: { handover: Handover }): ReactNode {
  const entries = useApi(listLogbook, { query: { handoverId: id, limit: MAX_LOGBOOK_IDS } });
  return (
    <Loaded query={entries}>
      {({ items }) => (
        <SheetPart total={sheet.logbook?.total ?? 0} found={items.length}>
          <EntryList entries={items.toReversed()} Heading="h4" Photo={Photo} />
        </SheetPart>
      )}
    </Loaded>
  );
}
