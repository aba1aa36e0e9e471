import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Temporal } from 'temporal-polyfill';
import { Link } from 'wouter';
import { WINDOW_STATES, type WindowState } from '../../../shared/windows/window.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { WINDOW_LOOKS, WindowBadge } from '../../ui/window-state.tsx';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { parseDate, periodOf } from '../shell/dates.ts';
import type { CalendarItem } from './calendar-items.ts';
import { daysQuery, type Shown, spanAround, VIEWS } from './weeks.ts';
import './strip.css';

/** A day with more windows than this shows a count of each state. */
const MAX_MARKS = 6;

function tallyOf(items: CalendarItem[]): { state: WindowState; count: number }[] {
  return WINDOW_STATES.map((state) => ({
    state,
    count: items.filter((item) => item.state === state).length,
  })).filter(({ count }) => count > 0);
}

function Mark({ look, count }: { look: keyof typeof WINDOW_LOOKS; count?: number }): ReactNode {
  const { tone, icon: Icon } = WINDOW_LOOKS[look];
  return (
    <span className={`strip-mark ${tone}`}>
      <Icon />
      {count}
    </span>
  );
}

interface DayProps {
  day: Temporal.PlainDate;
  isToday: boolean;
  items: CalendarItem[];
}

/** Tapping a day narrows the list to it, and tapping it again undoes that. */
function Day({ day, isToday, items }: DayProps): ReactNode {
  const t = useWords();
  const { query, linkTo } = useAddress();
  const isChosen = [query.get('from'), query.get('to')].every((end) => end === day.toString());
  const days = isChosen ? { from: '', to: '' } : daysQuery({ first: day, last: day });
  const tally = tallyOf(items);
  const said = tally.map(({ state, count }) => `${t(`window.state.${state}`)} × ${count}`);
  return (
    <li aria-current={isToday ? 'date' : undefined}>
      <Link href={linkTo(days)} className="strip-day" aria-current={isChosen || undefined}>
        <span className="strip-date">
          <span>{day.toLocaleString(t.language, { weekday: 'short' })}</span>{' '}
          <strong>{day.day}</strong>
        </span>
        <span className="visually-hidden">{said.join(', ')}</span>
        <span className="strip-marks" aria-hidden>
          {items.length > MAX_MARKS
            ? tally.map(({ state, count }) => <Mark key={state} look={state} count={count} />)
            : items.map(({ roundId, state, overdue }) => (
                <Mark key={roundId} look={overdue ? 'overdue' : state} />
              ))}
        </span>
      </Link>
    </li>
  );
}

function Steps({ view, date, first, last }: Shown): ReactNode {
  const t = useWords();
  const { query, linkTo, go } = useAddress();
  function step(count: number): string {
    const next = date.add(view === 'week' ? { weeks: count } : { months: count });
    return linkTo({ date: next.toString(), ...daysQuery(spanAround(next, view)) });
  }
  const dayText = (day: Temporal.PlainDate, year?: 'numeric'): string =>
    day.toLocaleString(t.language, { year, month: 'short', day: 'numeric' });
  function periodText(from?: Temporal.PlainDate, to?: Temporal.PlainDate): string {
    if (!to)
      return from ? t('rounds.since', { day: dayText(from, 'numeric') }) : t('rounds.allDates');
    const day = dayText(to, 'numeric');
    if (!from) return t('rounds.until', { day });
    return from.equals(to)
      ? day
      : `${dayText(from, from.year === to.year ? undefined : 'numeric')} – ${day}`;
  }
  // The heading is the list's, which may be of other days than the strip.
  const listed = periodText(parseDate(query.get('from')), parseDate(query.get('to')));
  const days = periodText(first, last);
  return (
    <div className="row spread">
      <div className="row">
        <h2>{listed}</h2>
        {listed !== days && (
          <p className="small">
            <Link href={linkTo(daysQuery({ first, last }))}>{t('rounds.onlyDays', { days })}</Link>
          </p>
        )}
      </div>
      <div className="row strip-steps screen-only">
        <LinkButton href={step(-1)} icon={ChevronLeft} aria-label={t('calendar.earlier')} />
        <LinkButton href={step(1)} icon={ChevronRight} aria-label={t('calendar.later')} />
        {query.has('date') && (
          <LinkButton href={linkTo({ date: '', from: '', to: '' })}>
            {t('calendar.today')}
          </LinkButton>
        )}
        {VIEWS.filter((each) => each !== view).map((other) => (
          <Button key="view" onClick={() => go({ view: other })}>
            {t(`calendar.view.${other}`)}
          </Button>
        ))}
      </div>
    </div>
  );
}

/** Days side by side, with a mark for each shift's round. Its key doubles as the totals. */
export function Strip({ shown, items }: { shown: Shown; items: CalendarItem[] }): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  const { linkTo } = useAddress();
  const { first, last, today } = shown;
  const days = Array.from({ length: first.until(last).days + 1 }, (_, days) => first.add({ days }));
  return (
    <section className="stack tight" aria-label={t('calendar.title')}>
      <Steps {...shown} />
      <ol className="strip">
        {days.map((day) => {
          const { fromMs, toMs } = periodOf(day, day, timeZone);
          const ofDay = items.filter(({ atMs }) => fromMs <= atMs && atMs < toMs);
          return <Day key={fromMs} day={day} isToday={day.equals(today)} items={ofDay} />;
        })}
      </ol>
      <div className="strip-key">
        {tallyOf(items).map(({ state, count }) => (
          <Link key={state} href={linkTo({ state, ...daysQuery(shown) })}>
            <WindowBadge state={state} /> × {count}
          </Link>
        ))}
      </div>
    </section>
  );
}
