import type { Assessment } from '../../../shared/rounds/assess.ts';
import { roundTimeMs } from '../../../shared/rounds/round.ts';
import type { Calendar } from '../../../shared/windows/api.ts';
import {
  type Standing,
  UNSCHEDULED_STATES,
  type WindowView,
} from '../../../shared/windows/window.ts';

/** A window, or a round that lies in none. */
export interface CalendarItem extends Pick<Standing, 'state' | 'overdue'> {
  roundId: string;
  checklistId: string;
  title: string;
  atMs: number;
  window?: WindowView;
  assessment?: Assessment;
}

export function itemsOf({ windows, unscheduled }: Calendar): CalendarItem[] {
  return [
    ...windows.map((window) => ({ ...window, atMs: window.opensAtMs, window })),
    ...unscheduled.map((round): CalendarItem => {
      const { id: roundId, checklistId, title } = round;
      const state = UNSCHEDULED_STATES[round.state];
      return { roundId, checklistId, title, state, atMs: roundTimeMs(round), assessment: round };
    }),
  ].sort((a, b) => a.atMs - b.atMs);
}
