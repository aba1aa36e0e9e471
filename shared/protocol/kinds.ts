import { answerRow } from '../answers/answer.ts';
import type { Checklist } from '../checklists/api.ts';
import { checklistVersionRow } from '../checklists/version-row.ts';
import { documentRow } from '../documents/document.ts';
import { equipmentRow } from '../equipment/equipment.ts';
import { findingKinds } from '../findings/kinds.ts';
import { type findingEntryRow, type findingNameRow, findingRow } from '../findings/rows.ts';
import { findingWorkKinds } from '../findings/work-kinds.ts';
import { handoverKinds, handoverRow } from '../handover/kinds.ts';
import type { EventGroup } from '../log/groups.ts';
import { logbookKinds, logbookRow } from '../logbook/kinds.ts';
import { noticeKinds } from '../notices/kinds.ts';
import type { noticeRow } from '../notices/notice.ts';
import type { Operator } from '../operators/api.ts';
import type { PinHash } from '../operators/pin.ts';
import type { Outage } from '../outages/outage.ts';
import { summaryRow } from '../readings/summary.ts';
import { confirmKind } from '../rounds/confirm.ts';
import { roundEntryKinds, roundEntryRow } from '../rounds/kinds.ts';
import { type oversightRow, roundRow } from '../rounds/rows.ts';
import type { Schedule } from '../schedules/schedule.ts';
import type { Site } from '../sites/api.ts';
import type { ReplicatedRow } from '../sync/row-set.ts';
import { tagKinds, type undoneTagRow } from '../tags/kinds.ts';
import { taskKinds } from '../tasks/kinds.ts';
import { type commandRow, type restoreRow, taskRow } from '../tasks/rows.ts';

type Grouped<Kinds> = { [Kind in keyof Kinds]: Kinds[Kind] & { group: EventGroup } };

function inGroup<Kinds extends Record<string, object>>(
  group: EventGroup,
  kinds: Kinds,
): Grouped<Kinds> {
  const grouped = Object.entries(kinds).map(([name, kind]) => [name, { ...kind, group }]);
  return Object.fromEntries(grouped);
}

/** Every kind of request, and where the audit trail lists its receipts. */
export const KINDS = {
  ...inGroup('answers', { confirm: confirmKind }),
  ...inGroup('rounds', roundEntryKinds),
  ...inGroup('tasks', taskKinds),
  ...inGroup('handovers', handoverKinds),
  ...inGroup('findings', findingKinds),
  ...inGroup('findings', findingWorkKinds),
  ...inGroup('handovers', logbookKinds),
  ...inGroup('equipment', tagKinds),
  ...inGroup('inbox', noticeKinds),
} satisfies Record<string, { group: EventGroup }>;

/** Every type of row in a tablet's replica. No request reads the first few. */
export const REPLICATED_ROWS = [
  { name: 'site', since: 1 } as ReplicatedRow<'site', Site>,
  { name: 'operator', since: 1 } as ReplicatedRow<'operator', Operator & { pin: PinHash }>,
  { name: 'checklist', since: 1 } as ReplicatedRow<'checklist', Checklist>,
  { name: 'outage', since: 1 } as ReplicatedRow<'outage', Outage>,
  { name: 'schedule', since: 1 } as ReplicatedRow<'schedule', Schedule>,
  checklistVersionRow,
  equipmentRow,
  roundRow,
  answerRow,
  roundEntryRow,
  summaryRow,
  taskRow,
  handoverRow,
  findingRow,
  logbookRow,
  documentRow,
];

/** The types of row that requests read or write, and that only the server keeps. */
export type ServerRow =
  | typeof oversightRow
  | typeof findingNameRow
  | typeof findingEntryRow
  | typeof noticeRow
  | typeof undoneTagRow
  | typeof commandRow
  | typeof restoreRow;
