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
import { authorName } from '../../shared/sync/stamp.ts';
import { MINUTE_MS } from '../../shared/time.ts';
import type { Standing, WindowState, WindowView } from '../../shared/windows/window.ts';
import { useGapsText } from './gaps.ts';
import { Badge, type Tone } from './notice.tsx';
import { defineStrings, useLanguage } from './strings.ts';
import { TimeZoneContext, useTimeText } from './time.ts';

/** A shorter delay is ordinary sending, and not worth a word. */
const NOTABLE_DELAY_MS = 10 * MINUTE_MS;

const LOOKS: Record<WindowState | 'overdue', { tone: Tone; icon: LucideIcon }> = {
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

export const useWindowStrings = defineStrings({
  en: {
    upcoming: 'Upcoming',
    due: 'Due',
    in_progress: 'In progress',
    overdue: 'Overdue',
    done: 'Done',
    late: 'Late',
    incomplete: 'Incomplete',
    skipped: 'Skipped',
    no_record: 'No record yet',
    missed: 'Missed',
    dueBy: 'Due by {{time}}',
    startedBy: 'Started by {{name}}',
    finishedBy: 'Finished by {{name}}, {{time}}',
    skippedBy: 'Skipped by {{name}}: {{reason}}',
    delay: 'Received {{span}} later',
    clockDoubt: "The tablet's clock was in doubt",
    waitingFor: 'Waiting to hear from {{names}}',
    replaced: 'Under an earlier schedule',
    skip: 'Skip',
    skipRound: 'Skip this round',
    undoSkip: 'Undo the skip',
    reason: 'Reason',
  },
  zh: {
    upcoming: '未到时间',
    due: '待巡检',
    in_progress: '进行中',
    overdue: '已超时',
    done: '已完成',
    late: '超时完成',
    incomplete: '未完成',
    skipped: '已跳过',
    no_record: '暂无记录',
    missed: '漏检',
    dueBy: '应于 {{time}} 前完成',
    startedBy: '由 {{name}} 开始',
    finishedBy: '{{name}} 于 {{time}} 完成',
    skippedBy: '{{name}} 已跳过：{{reason}}',
    delay: '{{span}}后送达',
    clockDoubt: '平板时钟存疑',
    waitingFor: '等待以下平板同步：{{names}}',
    replaced: '按修改前的计划执行',
    skip: '跳过',
    skipRound: '跳过本次巡检',
    undoSkip: '撤销跳过',
    reason: '原因',
  },
});

export function WindowBadge({ state, overdue }: Pick<Standing, 'state' | 'overdue'>): ReactNode {
  const shown = overdue ? 'overdue' : state;
  return <Badge {...LOOKS[shown]}>{useWindowStrings()(shown)}</Badge>;
}

export function windowName({ scheduleName, shift }: WindowView): string {
  return shift ? `${scheduleName} · ${shift}` : scheduleName;
}

/** Gives the time alone on the same day as `besideMs`, and with its day and month on any other. */
export function useTimeBeside(): (atMs: number, besideMs: number) => string {
  const { time } = useTimeText();
  const timeZone = useContext(TimeZoneContext);
  const language = useLanguage();
  const day = (atMs: number): string =>
    new Date(atMs).toLocaleDateString(language, { timeZone, month: 'short', day: 'numeric' });
  return (atMs, besideMs) =>
    day(atMs) === day(besideMs) ? time(atMs) : `${day(atMs)} ${time(atMs)}`;
}

/** Gives what there is to say of a window beyond its state, a phrase for each fact. */
export function useWindowFacts(): (window: WindowView, besideMs?: number) => string[] {
  const t = useWindowStrings();
  const { span } = useTimeText();
  const beside = useTimeBeside();
  const gapsText = useGapsText();
  const language = useLanguage();
  return (window, besideMs = window.opensAtMs) => {
    const { state, round, finishedAtMs, reason, receiptDelayMs = 0, waitingFor = [] } = window;
    const names = new Intl.ListFormat(language).format(waitingFor.map(({ name }) => name));
    return [
      ['due', 'in_progress', 'late'].includes(state) &&
        t('dueBy', { time: beside(window.dueAtMs, besideMs) }),
      round &&
        !round.finished &&
        !round.skipped &&
        t('startedBy', { name: authorName(round.started) }),
      finishedAtMs !== undefined &&
        t('finishedBy', {
          name: round?.finished && authorName(round.finished),
          time: beside(finishedAtMs, besideMs),
        }),
      state === 'incomplete' && gapsText(window.assessment ?? {}),
      state === 'skipped' && t('skippedBy', { name: round?.skipped?.by.name, reason }),
      receiptDelayMs >= NOTABLE_DELAY_MS && t('delay', { span: span(receiptDelayMs) }),
      window.clockDoubt && t('clockDoubt'),
      window.replaced && t('replaced'),
      names && t('waitingFor', { names }),
    ].filter((fact): fact is string => Boolean(fact));
  };
}
