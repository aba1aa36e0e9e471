import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Temporal } from 'temporal-polyfill';
import { Link } from 'wouter';
import { listChecklists } from '../../../shared/checklists/api.ts';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import { type Calendar, getCalendar } from '../../../shared/windows/api.ts';
import { WINDOW_STATES, type WindowView } from '../../../shared/windows/window.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi, useSite } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { parseDate, periodOf } from '../shell/dates.ts';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { Options, TitleOptions } from '../shell/options.tsx';
import { CalendarDay } from './calendar-day.tsx';
import { itemsOf } from './calendar-items.ts';
import { WindowsCard } from './coming-rounds.tsx';
import { WindowDialog } from './window-dialog.tsx';
import './calendar.css';

const VIEWS = ['week', 'month'] as const;
type View = (typeof VIEWS)[number];

/** Whole weeks, from Monday. */
function weeksAround(
  date: Temporal.PlainDate,
  view: View,
): [Temporal.PlainDate, Temporal.PlainDate] {
  const first = view === 'month' ? date.with({ day: 1 }) : date;
  const last = view === 'month' ? date.with({ day: date.daysInMonth }) : date;
  return [first.subtract({ days: first.dayOfWeek - 1 }), last.add({ days: 7 - last.dayOfWeek })];
}

function Filters(): ReactNode {
  const { query, go } = useAddress();
  const t = useWords();
  return (
    <>
      <select
        aria-label={t('term.checklist')}
        value={query.get('checklist') ?? ''}
        onChange={({ target }) => go({ checklist: target.value })}
      >
        <option value="">{t('term.allChecklists')}</option>
        <TitleOptions of={useApi(listChecklists).data} />
      </select>
      <select
        aria-label={t('term.state')}
        value={query.get('state') ?? ''}
        onChange={({ target }) => go({ state: target.value })}
      >
        <option value="">{t('calendar.allStates')}</option>
        <Options of={WINDOW_STATES} text={(state) => t(`window.state.${state}`)} />
      </select>
    </>
  );
}

export default function CalendarPage(): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  const { query, linkTo, go } = useAddress();
  const today = dateAt(useNow(), timeZone);
  const date = parseDate(query.get('date')) ?? today;
  const view = VIEWS.find((each) => each === query.get('view')) ?? 'week';
  const [first, last] = weeksAround(date, view);
  const days = Array.from({ length: first.until(last).days + 1 }, (_, days) => first.add({ days }));
  const step = (count: number): string =>
    linkTo({ date: date.add(view === 'week' ? { weeks: count } : { months: count }).toString() });
  const dayText = (day: Temporal.PlainDate): string =>
    day.toLocaleString(t.language, { dateStyle: 'medium' });
  const span =
    view === 'week'
      ? `${dayText(first)} – ${dayText(last)}`
      : date.toLocaleString(t.language, { year: 'numeric', month: 'long' });

  function grid(calendar: Calendar): ReactNode {
    const passes = (name: string, value: string): boolean => (query.get(name) ?? value) === value;
    const isShown = ({ state, checklistId }: Pick<WindowView, 'state' | 'checklistId'>): boolean =>
      passes('state', state) && passes('checklist', checklistId);
    const items = itemsOf(calendar).filter(isShown);
    const stillOpen = calendar.stillOpen.filter(({ long }) => long).filter(isShown);
    const titled = new Set(items.map(({ checklistId }) => checklistId)).size > 1;
    const chosen = calendar.windows.find(({ roundId }) => roundId === query.get('window'));
    return (
      <>
        <p className="muted">
          {items.length + stillOpen.length === 0 && (
            <>
              {t('calendar.nothing')} <Link href="/schedules">{t('term.schedules')}</Link>
            </>
          )}
          {!titled && items[0]?.title}
        </p>
        <ol className="calendar">
          {days.map((day) => {
            const { fromMs, toMs } = periodOf(day, day, timeZone);
            return (
              <CalendarDay
                key={fromMs}
                date={day}
                today={day.equals(today)}
                items={items.filter(({ atMs }) => fromMs <= atMs && atMs < toMs)}
                brief={view === 'month'}
                titled={titled}
              />
            );
          })}
        </ol>
        <WindowsCard title={t('calendar.stillOpen')} windows={stillOpen} />
        {chosen && !chosen.round && (
          <WindowDialog window={chosen} onClose={() => go({ window: '' })} />
        )}
      </>
    );
  }

  return (
    <>
      <Heading title={t('calendar.title')}>
        <Filters />
      </Heading>
      <div className="stack">
        <div className="row">
          <LinkButton href={step(-1)} icon={ChevronLeft} aria-label={t('calendar.earlier')} />
          <LinkButton href={linkTo({ date: '' })}>{t('calendar.today')}</LinkButton>
          <LinkButton href={step(1)} icon={ChevronRight} aria-label={t('calendar.later')} />
          <h2 className="grow">{span}</h2>
          {VIEWS.map((each) => (
            <Button key={each} aria-pressed={each === view} onClick={() => go({ view: each })}>
              {t(`calendar.view.${each}`)}
            </Button>
          ))}
        </div>
        <Loaded query={useApi(getCalendar, { query: periodOf(first, last, timeZone) })}>
          {grid}
        </Loaded>
      </div>
    </>
  );
}
