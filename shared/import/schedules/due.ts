import { takesNotice } from '../../schedules/repeat-kinds.ts';
import type { Plan, Repeat } from '../../schedules/schedule.ts';
import { vocabulary } from '../texts.ts';
import type { Phrase } from './phrase.ts';

/** Under Due after, for a schedule that names its day and yet is not due on it. */
export const WHEN_IT_CLOSES = 'when it closes';
const wordOf = vocabulary({ closes: `${WHEN_IT_CLOSES}|al cerrarse|关闭时` });

export function saysWhenItCloses(cell: string): boolean {
  return wordOf(cell) !== undefined;
}

/** "First Tuesday", "on the 5th" and "every Monday" do. "Quarterly" and "daily on weekdays" do not. */
export function namesDay(phrase: Phrase | undefined, { kind }: Repeat): boolean {
  return takesNotice(kind) && Boolean(phrase?.on ?? phrase?.weekdays[0]);
}

/** From a window's opening. */
export function minutesToMidnight(repeat: Repeat): number {
  const [hours = 0, minutes = 0] = 'time' in repeat ? repeat.time.split(':').map(Number) : [];
  return (24 - hours) * 60 - minutes;
}

export function hasNoSpans(plan: Plan): boolean {
  return !(plan.dueMinutes ?? plan.dueMonths ?? plan.openMinutes ?? plan.openMonths);
}
