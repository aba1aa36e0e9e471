import { REPLICATED_ROWS, type ServerRow } from '../../../shared/protocol/kinds.ts';
import type { Rows, RowsOf } from '../../../shared/protocol/rows.ts';
import { type Feed, feedOf } from '../../core/sync/feed.ts';
import type { Store } from '../../core/sync/store.ts';
import type { Intake } from '../../core/sync/submit.ts';
import { checklistStore } from '../../features/checklists/versions.ts';
import { documentStore } from '../../features/documents/store.ts';
import { equipmentStores } from '../../features/equipment/store.ts';
import { findingStores } from '../../features/findings/store.ts';
import { handoverStore } from '../../features/handover/store.ts';
import { logbookStore } from '../../features/logbook/store.ts';
import { noticeRejections } from '../../features/notices/rejections.ts';
import { noticeStore } from '../../features/notices/store.ts';
import { operatorStore } from '../../features/operators/operators.ts';
import { outageStore } from '../../features/outages/outages.ts';
import { handleConfirms } from '../../features/rounds/confirms.ts';
import { returnedRows } from '../../features/rounds/returned-rows.ts';
import { roundStores } from '../../features/rounds/store.ts';
import { scheduleFeed } from '../../features/schedules/sync.ts';
import { siteFeed } from '../../features/sites/sites.ts';
import { undoneTagStore } from '../../features/tags/store.ts';
import { taskStores } from '../../features/tasks/store.ts';
import { authorship } from './authorship.ts';

/** A site and a schedule are not one record of a site's table each, so they have feeds instead. */
type StoredRows = Omit<Rows, 'site' | 'schedule'> & RowsOf<ServerRow>;

const STORES: { [Name in keyof StoredRows]: Store<StoredRows[Name]> } = {
  operator: operatorStore,
  checklist: checklistStore,
  outage: outageStore,
  ...equipmentStores,
  ...roundStores,
  ...findingStores,
  ...taskStores,
  handover: handoverStore,
  logbook: logbookStore,
  document: documentStore,
  notice: noticeStore,
  undoneTag: undoneTagStore,
};

export const INTAKE: Intake = { stores: STORES, handleConfirms, authorship, noticeRejections };

export const FEEDS: Feed[] = [
  ...REPLICATED_ROWS.map(({ name }) => {
    if (name === 'site') return siteFeed;
    return name === 'schedule' ? scheduleFeed : feedOf(name, STORES[name]);
  }),
  returnedRows,
];
