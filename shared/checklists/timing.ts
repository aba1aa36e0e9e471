import * as z from 'zod';
import type { WallClock } from '../time.ts';
import type { ChecklistContent, Condition } from './checklist.ts';

export const DAY_MINUTES = 24 * 60;
/** Conditions repeat each week, so a longer window holds no time that this one does not. */
export const WEEK_MINUTES = 7 * DAY_MINUTES;
/** Hours this short name one time, as "the 20:00 round" does. Longer ones name a part of the day. */
export const ONE_TIME_MINUTES = 60;

/** Where a window lies among those of its checklist, in wall-clock minutes from its opening. */
export const slotSchema = z.object({
  /** Until it closes. */
  openMinutes: z.int().min(0).max(WEEK_MINUTES),
  /** Since the window before it opened. */
  sinceMinutes: z.int().min(0).optional(),
  /** Until the window after it opens. */
  nextMinutes: z.int().min(0).optional(),
});
export type Slot = z.infer<typeof slotSchema>;

interface Span {
  /** The minute of the day. */
  from: number;
  minutes: number;
}

/** A weekday on which no window opens falls to the window that is open for the whole of it. */
const END_OF_DAY: Span = { from: DAY_MINUTES - 1, minutes: 1 };

function minuteOfDay(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

/** From 1 to a whole day: how long after one minute the clock next shows another. */
function minutesUntil(from: number, to: number): number {
  return DAY_MINUTES - ((((from - to) % DAY_MINUTES) + DAY_MINUTES) % DAY_MINUTES);
}

function spansOf({ hours = [] }: Condition): Span[] {
  return hours.map((span) => {
    const from = minuteOfDay(span.from);
    return { from, minutes: minutesUntil(from, minuteOfDay(span.to)) };
  });
}

/** `minute` counts from the start of a Monday. A time is used up by an earlier opening within it. */
function holdsAt(condition: Condition, minute: number, sinceMinutes = Infinity): boolean {
  const weekday = Math.floor((minute % WEEK_MINUTES) / DAY_MINUTES) + 1;
  if (condition.weekdays?.includes(weekday) === false) return false;
  return (
    !condition.hours ||
    spansOf(condition).some(({ from, minutes }) => {
      const into = minutesUntil(from, minute) % DAY_MINUTES;
      return into < minutes && (minutes > ONE_TIME_MINUTES || into < sinceMinutes);
    })
  );
}

export function isTimed({ hours, weekdays }: Condition = {}): boolean {
  return Boolean(hours ?? weekdays);
}

export function hasTimedChecks({ sections }: Pick<ChecklistContent, 'sections'>): boolean {
  return sections.some((section) =>
    [section, ...section.checks].some(({ appliesWhen }) => isTimed(appliesWhen)),
  );
}

/**
 * Whether a round that opens at `clock` is the one to ask a check with these conditions.
 * Hours belong to the windows that open in them or, if none does, to the one that is open as they
 * begin. So under shifts from 06:00, 14:00 and 22:00, "20:00 to 21:00" falls to the 14:00 shift.
 * A round with no slot goes by its opening alone.
 */
export function isTimely(conditions: Condition[], clock: WallClock, slot?: Slot): boolean {
  const opening = (clock.weekday - 1) * DAY_MINUTES + minuteOfDay(clock.time);
  const holdsAfter = (minutes: number, sinceMinutes?: number): boolean =>
    conditions.every((condition) => holdsAt(condition, opening + minutes, sinceMinutes));
  if (holdsAfter(0, slot?.sinceMinutes)) return true;
  if (!slot) return false;

  const { openMinutes, nextMinutes = Infinity } = slot;
  const spans = conditions.flatMap(spansOf);
  return (spans.length > 0 ? spans : [END_OF_DAY]).some(({ from, minutes }) => {
    const until = Math.min(openMinutes, nextMinutes);
    for (let begins = minutesUntil(opening, from); begins < until; begins += DAY_MINUTES) {
      const leftToNext = nextMinutes < begins + minutes && holdsAfter(nextMinutes);
      if (holdsAfter(begins) && !leftToNext) return true;
    }
    return false;
  });
}
