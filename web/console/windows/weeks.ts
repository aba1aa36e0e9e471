import type { Temporal } from 'temporal-polyfill';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import { useNow } from '../../ui/time.ts';
import { useSite } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { parseDate } from '../shell/dates.ts';

export const VIEWS = ['week', 'month'] as const;
export type View = (typeof VIEWS)[number];

export interface Span {
  first: Temporal.PlainDate;
  last: Temporal.PlainDate;
}

/** A month in whole weeks from Monday, or the seven days that end the day after `date`. */
export function spanAround(date: Temporal.PlainDate, view: View): Span {
  // A week from Monday would be empty on a Monday morning, when the weekend is what matters.
  if (view === 'week') return { first: date.subtract({ days: 5 }), last: date.add({ days: 1 }) };
  const [first, last] = [date.with({ day: 1 }), date.with({ day: date.daysInMonth })];
  return {
    first: first.subtract({ days: first.dayOfWeek - 1 }),
    last: last.add({ days: 7 - last.dayOfWeek }),
  };
}

/** The part of an address that narrows the list to these days. */
export function daysQuery({ first, last }: Span): { from: string; to: string } {
  return { from: first.toString(), to: last.toString() };
}

export interface Shown extends Span {
  view: View;
  date: Temporal.PlainDate;
  today: Temporal.PlainDate;
}

/** The days that the strip shows. */
export function useShownDays(): Shown {
  const { query } = useAddress();
  const today = dateAt(useNow(), useSite().timeZone);
  const date = parseDate(query.get('date')) ?? today;
  const view = VIEWS.find((each) => each === query.get('view')) ?? 'week';
  return { view, date, today, ...spanAround(date, view) };
}
