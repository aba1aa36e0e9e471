import type { Answer } from '../answers/answer.ts';
import type { Checklist } from '../checklists/api.ts';
import type { ChecklistVersion } from '../checklists/checklist.ts';
import type { FindingRows } from '../findings/wire.ts';
import type { HandoverRows } from '../handover/wire.ts';
import type { Operator } from '../operators/api.ts';
import type { PinHash } from '../operators/pin.ts';
import type { Outage } from '../outages/outage.ts';
import type { Round, RoundEntry } from '../rounds/round.ts';
import type { ScheduleRows } from '../schedules/wire.ts';
import type { Site } from '../sites/api.ts';
import type { TaskRows } from '../tasks/wire.ts';

/** Every type of row in a tablet's replica. */
export interface Rows extends FindingRows, HandoverRows, ScheduleRows, TaskRows {
  site: Site;
  operator: Operator & { pin: PinHash };
  checklist: Checklist;
  checklistVersion: ChecklistVersion;
  outage: Outage;
  round: Round;
  /** These two are keyed `roundId/…`, and leave the tablet when their round is archived. */
  answer: Answer;
  roundEntry: RoundEntry;
}
export type RowType = keyof Rows;

/** A row as it stood after event `seq`. A null row has left the working set (S11). */
export type Change<Types extends RowType = RowType> = {
  [Type in Types]: { type: Type; key: string; seq: number; row: Rows[Type] | null };
}[Types];

export function checklistVersionKey(checklistId: string, version: number): string {
  return `${checklistId}/${version}`;
}

/** The rows that leave a replica together with this one. */
export function childrenOf({ type, key }: Change): { type: RowType; prefix: string }[] {
  if (type !== 'round') return [];
  return (['answer', 'roundEntry'] as const).map((child) => ({ type: child, prefix: `${key}/` }));
}
