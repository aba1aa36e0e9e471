import {
  CalendarClock,
  Check,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CircleX,
  ClockAlert,
  type LucideIcon,
  Play,
  SkipForward,
} from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import { skipReason } from '../../shared/rounds/skips.ts';
import { authorName } from '../../shared/sync/stamp.ts';
import { DAY_MS, MINUTE_MS } from '../../shared/time.ts';
import type { Standing, WindowState, WindowView } from '../../shared/windows/window.ts';
import { useGapsText } from './gaps.ts';
import { Badge, type Tone } from './notice.tsx';
import { TimeZoneContext, useTimeText } from './time.ts';
import { useLanguage, useWords } from './words.ts';

/** A shorter delay is ordinary sending, and not worth a word. */
const NOTABLE_DELAY_MS = 10 * MINUTE_MS;
/** Further apart than this, a day and month could be of either year. */
const YEAR_UNCLEAR_MS = 180 * DAY_MS;

export const WINDOW_LOOKS: Record<WindowState | 'overdue', { tone: Tone; icon: LucideIcon }> = {
  upcoming: { tone: 'quiet', icon: CalendarClock },
  due: { tone: 'info', icon: CircleDot },
  in_progress: { tone: 'info', icon: Play },
  overdue: { tone: 'warn', icon: ClockAlert },
  done: { tone: 'quiet', icon: Check },
  late: { tone: 'warn', icon: ClockAlert },
  incomplete: { tone: 'warn', icon: CircleDashed },
  skipped: { tone: 'quiet', icon: SkipForward },
  no_record: { tone: 'warn', icon: CircleHelp },
  missed: { tone: 'alarm', icon: CircleX },
};

export function WindowBadge({ state, overdue }: Pick<Standing, 'state' | 'overdue'>): ReactNode {
  const shown = overdue ? 'overdue' : state;
  return <Badge {...WINDOW_LOOKS[shown]}>{useWords()(`window.state.${shown}`)}</Badge>;
}

export function windowName({ scheduleName, shift, crew }: WindowView): string {
  return [scheduleName, shift, crew].filter(Boolean).join(' · ');
}

/** Gives the time alone on the same day as `besideMs`, and with its date on any other. */
export function useTimeBeside(): (atMs: number, besideMs: number) => string {
  const { time, dateTime } = useTimeText();
  const timeZone = useContext(TimeZoneContext);
  const language = useLanguage();
  const day = (atMs: number): string =>
    new Date(atMs).toLocaleDateString(language, { timeZone, month: 'short', day: 'numeric' });
  return (atMs, besideMs) => {
    if (Math.abs(atMs - besideMs) > YEAR_UNCLEAR_MS) return dateTime(atMs);
    return day(atMs) === day(besideMs) ? time(atMs) : `${day(atMs)} ${time(atMs)}`;
  };
}

/** Gives what there is to say of a window beyond its state, a phrase for each fact. */
export function useWindowFacts(): (window: WindowView, besideMs?: number) => string[] {
  const t = useWords();
  const { span } = useTimeText();
  const beside = useTimeBeside();
  const gapsText = useGapsText();
  return (window, besideMs = window.opensAtMs) => {
    const { state, round, finishedAtMs, receiptDelayMs = 0, waitingFor = [] } = window;
    const names = new Intl.ListFormat(t.language).format(waitingFor.map(({ name }) => name));
    return [
      (['due', 'in_progress', 'late'].includes(state) || (state === 'upcoming' && window.long)) &&
        t('window.dueBy', { time: beside(window.dueAtMs, besideMs) }),
      round &&
        !round.finished &&
        !round.skipped &&
        t('window.startedBy', { name: authorName(round.started) }),
      finishedAtMs !== undefined &&
        t('window.finishedBy', {
          name: round?.finished && authorName(round.finished),
          time: beside(finishedAtMs, besideMs),
        }),
      state === 'incomplete' && gapsText(window.assessment ?? {}),
      state === 'skipped' &&
        round?.skipped &&
        t('window.skippedBy', {
          name: round.skipped.by.name,
          reason: skipReason(round.skipped, t),
        }),
      receiptDelayMs >= NOTABLE_DELAY_MS && t('window.delay', { span: span(receiptDelayMs) }),
      window.clockDoubt && t('window.clockDoubt'),
      window.replaced && t('window.replaced'),
      names && t('window.waitingFor', { names }),
    ].filter((fact): fact is string => Boolean(fact));
  };
}
