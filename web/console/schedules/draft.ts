import { isLongKind } from '../../../shared/schedules/repeat-kinds.ts';
import {
  type DayOfMonth,
  type Plan,
  type Repeat,
  repeatSchema,
  type Shift,
} from '../../../shared/schedules/schedule.ts';
import { timeOfDay } from '../../../shared/text.ts';

export const EVERY_DAY = [1, 2, 3, 4, 5, 6, 7];

/** The fields of every kind of repeat, so that trying another kind loses nothing typed. */
export interface RepeatDraft {
  kind: Repeat['kind'];
  everyHours: number;
  time: string;
  /** As typed. */
  times: string;
  shifts: (Shift & { key: string })[];
  weekdays: number[];
  day: number;
  every: number;
  start: string;
  on?: DayOfMonth;
}

export type Draft = Omit<Plan, 'repeat' | 'graceMinutes'> & {
  checklistId: string;
  repeat: RepeatDraft;
  graceMinutes?: number;
};

export function keyed(shift: Shift): RepeatDraft['shifts'][number] {
  return { ...shift, key: crypto.randomUUID() };
}

export function draftOf(repeat: Repeat, usualShifts: Shift[], today: string): RepeatDraft {
  return {
    everyHours: 4,
    time: '08:00',
    day: 1,
    every: 3,
    start: today,
    ...repeat,
    times: repeat.kind === 'times' ? repeat.times.join(', ') : '',
    shifts: (repeat.kind === 'shifts' ? repeat.shifts : usualShifts).map(keyed),
    weekdays: ('weekdays' in repeat && repeat.weekdays) || EVERY_DAY,
  };
}

/** Reads "8:00，14:00 24:00" as a clean list would be read. */
function typedTimes(typed: string): string[] {
  const words = typed.normalize('NFKC').match(/[^\s,;、]+/g) ?? [];
  const times = words.map((word) => word.replace(/^\d:/, '0$&').replace(/^24:00$/, '00:00'));
  return [...new Set(times)].sort();
}

export function hasWeekdays(kind: Repeat['kind']): boolean {
  return kind !== 'monthly' && !isLongKind(kind);
}

export type DraftFault = { fault: 'badTime' | 'noWeekday' | 'sameStart'; text?: string };

export function faultOf({ kind, times, shifts, weekdays }: RepeatDraft): DraftFault | undefined {
  const text = typedTimes(times).find((time) => !timeOfDay.safeParse(time).success);
  if (kind === 'times' && text) return { fault: 'badTime', text };
  if (kind === 'shifts' && new Set(shifts.map(({ from }) => from)).size < shifts.length) {
    return { fault: 'sameStart' };
  }
  return hasWeekdays(kind) && weekdays.length === 0 ? { fault: 'noWeekday' } : undefined;
}

/** Unchecked: an unfinished draft gives a repeat that its schema refuses. */
export function repeatOf(draft: RepeatDraft): Repeat {
  const everyDay = draft.kind !== 'weekly' && draft.weekdays.length === EVERY_DAY.length;
  const weekdays = everyDay ? undefined : draft.weekdays;
  const whole = { ...draft, times: typedTimes(draft.times), weekdays };
  return repeatSchema.safeParse(whole).data ?? (whole as Repeat);
}
