import { roundTimeMs } from '../../../shared/rounds/round.ts';
import type { Calendar } from '../../../shared/windows/api.ts';
import type { ListedRound } from '../../../shared/windows/listed.ts';
import { UNSCHEDULED_STATES } from '../../../shared/windows/window.ts';

/** A window, or a round that lies in none. */
export type CalendarItem = Pick<
  ListedRound,
  'roundId' | 'checklistId' | 'atMs' | 'state' | 'overdue'
>;

export function itemsOf({ windows, unscheduled }: Calendar): CalendarItem[] {
  return [
    ...windows.map((window) => ({ ...window, atMs: window.opensAtMs })),
    ...unscheduled.map((round) => ({
      roundId: round.id,
      checklistId: round.checklistId,
      state: UNSCHEDULED_STATES[round.state],
      atMs: roundTimeMs(round),
    })),
  ].sort((a, b) => a.atMs - b.atMs);
}
