import type { RoundRef } from '../answers/round-ref.ts';
import type { ChecklistVersion } from '../checklists/checklist.ts';
import type { Schedule } from '../schedules/schedule.ts';
import { termsOf } from './slots.ts';
import type { WindowView } from './window.ts';

/** It is open, nobody has begun it, and it would become Missed. */
export function isCancellable({ state, optional }: WindowView): boolean {
  return state === 'due' && !optional;
}

/**
 * A window is cancelled by a skip. Every tablet understands one, the record keeps who and why, and
 * a round that was already walked offline outranks it.
 */
export function cancelling(
  { roundId: id, scheduleId, opensAtMs, timeZone }: WindowView,
  checklist: ChecklistVersion,
  schedules: Schedule[],
  reason: string,
): { kind: 'skip'; body: { round: RoundRef; reason: string } } {
  const window = { scheduleId, opensAtMs };
  const terms = termsOf(window, schedules, timeZone);
  const round = {
    id,
    checklistId: checklist.id,
    checklistVersion: checklist.version,
    window,
    terms,
  };
  return { kind: 'skip', body: { round, reason } };
}
