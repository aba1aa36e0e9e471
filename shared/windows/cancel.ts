import type { RoundRef } from '../answers/round-ref.ts';
import type { ChecklistVersion } from '../checklists/checklist.ts';
import { type Cancelled, cancellationsOf } from '../rounds/skips.ts';
import type { Schedule } from '../schedules/schedule.ts';
import { termsOf } from './slots.ts';
import type { WindowView } from './window.ts';

/** `reason` is for readers that do not know `cancelled`, such as a 0.1.0 tablet. */
interface Why {
  cancelled: Cancelled;
  reason: string;
}

/** It is open, nobody has begun it, and it would become Missed. */
export function isCancellable({ state, optional }: WindowView): boolean {
  return state === 'due' && !optional;
}

/** It was cancelled before it was due, so nobody owed it. One that was overdue by then was owed. */
export function isCalledOff({ state, round, dueAtMs }: WindowView): boolean {
  if (state !== 'skipped' || !round) return false;
  return cancellationsOf(round).some(({ receivedAtMs }) => receivedAtMs <= dueAtMs);
}

/**
 * A window is cancelled by a skip. Every tablet understands one, the record keeps who and why, and
 * a round that was already walked offline outranks it.
 */
export function cancelling(
  { roundId: id, scheduleId, opensAtMs, timeZone }: WindowView,
  checklist: ChecklistVersion,
  schedules: Schedule[],
  why: Why,
): { kind: 'skip'; body: { round: RoundRef } & Why } {
  const window = { scheduleId, opensAtMs };
  const terms = termsOf(window, schedules, timeZone);
  const round = {
    id,
    checklistId: checklist.id,
    checklistVersion: checklist.version,
    window,
    terms,
  };
  return { kind: 'skip', body: { round, ...why } };
}
