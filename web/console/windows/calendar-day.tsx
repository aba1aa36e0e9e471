import type { ReactNode } from 'react';
import type { Temporal } from 'temporal-polyfill';
import { Link } from 'wouter';
import { WINDOW_STATES } from '../../../shared/windows/window.ts';
import { useGapsText } from '../../ui/gaps.ts';
import { useTimeText } from '../../ui/time.ts';
import { useWindowFacts, WindowBadge, windowName } from '../../ui/window-state.tsx';
import { useLanguage, useWords } from '../../ui/words.ts';
import { useAddress } from '../shell/address.ts';
import type { CalendarItem } from './calendar-items.ts';

const SHOWN_IN_MONTH = 4;

interface DayProps {
  date: Temporal.PlainDate;
  today: boolean;
  items: CalendarItem[];
  /** In a month there is room only for what stands out. */
  brief: boolean;
  /** With one checklist in view, its title would only be repeated. */
  titled: boolean;
}

type ItemProps = Pick<DayProps, 'brief' | 'titled'> & { item: CalendarItem };

function Item({ item, brief, titled }: ItemProps): ReactNode {
  const { linkTo } = useAddress();
  const t = useWords();
  const { time } = useTimeText();
  const factsOf = useWindowFacts();
  const gapsText = useGapsText();
  const { window, roundId, title, state, assessment = {} } = item;
  const gaps = state === 'incomplete' ? [gapsText(assessment)] : [];
  const facts = window ? factsOf(window) : gaps;
  const href = window && !window.round ? linkTo({ window: roundId }) : `/rounds/${roundId}`;
  const name = window ? (window.shift ?? windowName(window)) : t('calendar.unscheduled');
  return (
    <li>
      <Link href={href} className="calendar-item">
        <span className="calendar-item-head">
          <strong>{time(item.atMs)}</strong> <WindowBadge {...item} />
        </span>
        <span className={brief && !window?.long ? 'visually-hidden' : 'stack tight'}>
          {titled && <span>{title}</span>}
          <span>{name}</span>
          {facts.map((fact) => (
            <span key={fact} className="muted">
              {fact}
            </span>
          ))}
        </span>
      </Link>
    </li>
  );
}

export function CalendarDay({ date, today, items, ...look }: DayProps): ReactNode {
  const heading = date.toLocaleString(useLanguage(), {
    weekday: 'short',
    month: 'short',
    day: 'numeric',
  });
  const standsOut = ({ state, window }: CalendarItem): boolean =>
    !!window?.long || (state !== 'done' && state !== 'upcoming');
  const shown = look.brief ? items.filter(standsOut).slice(0, SHOWN_IN_MONTH) : items;
  const folded = items.filter((item) => !shown.includes(item));
  const counts = WINDOW_STATES.map((state) => ({
    state,
    count: folded.filter((item) => item.state === state).length,
  }));
  const week = useAddress().linkTo({ view: 'week', date: date.toString() });
  return (
    <li className="calendar-day" aria-current={today ? 'date' : undefined}>
      <h3>{heading}</h3>
      <ul className="stack tight">
        {shown.map((item) => (
          <Item key={item.roundId} item={item} {...look} />
        ))}
        {counts.map(
          ({ state, count }) =>
            count > 0 && (
              <li key={state}>
                <Link className="calendar-item muted" href={week}>
                  <span className="calendar-item-head">
                    <WindowBadge state={state} /> × {count}
                  </span>
                </Link>
              </li>
            ),
        )}
      </ul>
    </li>
  );
}
