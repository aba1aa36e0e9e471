import type { Temporal } from 'temporal-polyfill';
import { oneLine } from '../../checks/plain.ts';
import { isLong, takesNotice } from '../../schedules/repeat-kinds.ts';
import {
  fitted,
  type Plan,
  planSchema,
  type Repeat,
  runningSchedules,
  type Schedule,
  USUAL_GRACE_MINUTES,
} from '../../schedules/schedule.ts';
import { clip, wordKey } from '../texts.ts';
import { counted, readDate, readDays, readSpan, type Span, writeSpan } from './amounts.ts';
import type { ScheduleCells, ScheduleColumn } from './cells.ts';
import {
  hasNoSpans,
  minutesToMidnight,
  namesDay,
  saysWhenItCloses,
  WHEN_IT_CLOSES,
} from './due.ts';
import { type Phrase, readPhrase, writePhrase } from './phrase.ts';
import { toRepeat } from './to-repeat.ts';

type Planned = Pick<Schedule, 'plan' | 'status'>;
type Unread = { unread: ScheduleColumn };

export function writeSchedule({ plan, status }: Planned): Required<ScheduleCells> {
  const { name, repeat, noticeDays, crew = '' } = plan;
  const mustSayDue = hasNoSpans(plan) && namesDay(readPhrase(writePhrase(repeat)), repeat);
  return {
    ...{ name, crew },
    repeats: writePhrase(repeat) + (status === 'paused' ? ', paused' : ''),
    starting: isLong(repeat) ? repeat.start : '',
    window: writeSpan({ minutes: plan.openMinutes, months: plan.openMonths }),
    dueAfter: mustSayDue
      ? WHEN_IT_CLOSES
      : writeSpan({ minutes: plan.dueMinutes, months: plan.dueMonths }),
    grace: writeSpan({ minutes: plan.graceMinutes }),
    notice: noticeDays === undefined ? '' : counted(noticeDays, 'day'),
  };
}

function isSameRepeat(a: Repeat, b: Repeat): boolean {
  const startOf = (repeat: Repeat): string => (isLong(repeat) ? repeat.start : '');
  return writePhrase(a) === writePhrase(b) && startOf(a) === startOf(b);
}

/** With no name, a schedule is called what was typed for it. A name that somebody chose stays. */
function nameOf(
  { name, repeats }: ScheduleCells,
  repeat: Repeat,
  before: Plan | undefined,
): string {
  if (name?.trim()) return name.trim();
  if (before && (isSameRepeat(before.repeat, repeat) || !readPhrase(before.name)))
    return before.name;
  return clip(
    oneLine(repeats).replace(/^\p{Ll}/u, (letter) => letter.toUpperCase()),
    100,
  );
}

/** Each gives undefined for a cell that makes no sense. */
const SETTINGS: Record<
  Exclude<ScheduleColumn, 'repeats' | 'starting'>,
  (cell: string, repeat: Repeat) => Partial<Plan> | undefined
> = {
  window(cell, repeat) {
    const span = spanFor(cell, repeat);
    return span && { openMinutes: span.minutes, openMonths: span.months };
  },
  dueAfter(cell, repeat) {
    const span = spanFor(saysWhenItCloses(cell) ? '' : cell, repeat);
    return span && { dueMinutes: span.minutes, dueMonths: span.months };
  },
  grace(cell) {
    const graceMinutes = cell ? readSpan(cell)?.minutes : USUAL_GRACE_MINUTES;
    return graceMinutes === undefined ? undefined : { graceMinutes };
  },
  notice(cell, { kind }) {
    if (!cell) return { noticeDays: undefined };
    const noticeDays = readDays(cell);
    return noticeDays === 0 || (noticeDays && takesNotice(kind)) ? { noticeDays } : undefined;
  },
  crew: (cell) => ({ crew: cell || undefined }),
};

function spanFor(cell: string, repeat: Repeat): Span | undefined {
  const span = cell ? readSpan(cell) : {};
  return span?.months && !isLong(repeat) ? undefined : span;
}

/** Work for a named day is due at that day's end, and stays open to be done late. */
function withUsualDue(plan: Plan, phrase: Phrase, cells: ScheduleCells, before?: Plan): Plan {
  if (cells.dueAfter?.trim()) return plan;
  let bare = plan;
  if (before && cells.dueAfter === undefined) {
    if (isSameRepeat(before.repeat, plan.repeat)) return plan;
    // The end of the old repeat's day says nothing of the new one.
    if (plan.dueMinutes === minutesToMidnight(before.repeat))
      bare = { ...plan, dueMinutes: undefined };
  }
  const isDueThatDay = hasNoSpans(bare) && namesDay(phrase, plan.repeat);
  return isDueThatDay ? { ...bare, dueMinutes: minutesToMidnight(plan.repeat) } : bare;
}

/** The schedule that cells ask for, in place of `before` if there is one; or the cell at fault. */
export function readSchedule(
  cells: ScheduleCells,
  today: Temporal.PlainDate,
  before?: Planned,
): Planned | Unread {
  const phrase = readPhrase(cells.repeats);
  if (!phrase) return { unread: 'repeats' };
  const needsLong = [cells.window, cells.dueAfter].some((cell) => cell && readSpan(cell)?.months);
  const setting = { today, before: before?.plan.repeat, needsLong };
  const start = cells.starting ? readDate(cells.starting) : phrase.start;
  const isTwice = phrase.start !== undefined && phrase.start !== start;
  const read = (start || !cells.starting) && !isTwice && toRepeat({ ...phrase, start }, setting);
  if (!read)
    return { unread: cells.starting && toRepeat(phrase, setting) ? 'starting' : 'repeats' };

  const repeat = setting.before && isSameRepeat(setting.before, read) ? setting.before : read;
  const name = nameOf(cells, repeat, before?.plan);
  let plan = fitted({ graceMinutes: USUAL_GRACE_MINUTES, ...before?.plan, name, repeat });
  for (const column of Object.keys(SETTINGS) as (keyof typeof SETTINGS)[]) {
    const cell = cells[column]?.trim();
    if (cell === undefined) continue;
    const part = SETTINGS[column](cell, repeat);
    const next = part && planSchema.safeParse({ ...plan, ...part }).data;
    if (!next) return { unread: column };
    plan = next;
  }
  plan = withUsualDue(plan, phrase, cells, before?.plan);
  return { plan, status: phrase.isPaused ? 'paused' : (before?.status ?? 'active') };
}

export type Matched = { cells: ScheduleCells; before?: Schedule } & (Planned | Unread);

/**
 * Pairs a table's schedules with those that its checklist has, so that reading it again adds none.
 * A schedule that the table does not have is left alone.
 */
export function matchSchedules(
  table: ScheduleCells[],
  all: Schedule[],
  checklistId: string,
  today: Temporal.PlainDate,
): Matched[] {
  const free = new Set(runningSchedules(all, checklistId));
  const pairs = new Map<ScheduleCells, Schedule>();
  type Test = (cells: ScheduleCells, schedule: Schedule) => boolean;
  const byName: Test = ({ name }, { plan }) => !!name && wordKey(name) === wordKey(plan.name);
  const byRepeat: Test = (cells, schedule) => {
    const read = readSchedule(cells, today, schedule);
    return 'plan' in read && isSameRepeat(read.plan.repeat, schedule.plan.repeat);
  };
  const byBoth: Test = (...pair) => byName(...pair) && byRepeat(...pair);
  const asLast: Test = ({ name }) => !name && free.size === 1 && table.length - pairs.size === 1;
  for (const test of [byBoth, byName, byRepeat, asLast]) {
    for (const cells of table.filter((each) => !pairs.has(each))) {
      const schedule = [...free].find((each) => test(cells, each));
      if (schedule && free.delete(schedule)) pairs.set(cells, schedule);
    }
  }
  return table.map((cells) => {
    const before = pairs.get(cells);
    return { cells, before, ...readSchedule(cells, today, before) };
  });
}
