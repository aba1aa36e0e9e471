import { Problem } from '../../../shared/api/problems.ts';
import { byTitle } from '../../../shared/names.ts';
import {
  type Compliance,
  type CountedWindow,
  LISTED_SHORTFALLS,
  MAX_REPORT_WINDOWS,
} from '../../../shared/records/api.ts';
import {
  COUNTS,
  onTimeRate,
  resultOf,
  type Tally,
  tally,
} from '../../../shared/records/compliance.ts';
import { skipReason } from '../../../shared/rounds/skips.ts';
import { authorName } from '../../../shared/sync/stamp.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { isCalledOff } from '../../../shared/windows/cancel.ts';
import { countedAtMs } from '../../../shared/windows/long-windows.ts';
import type { WindowView } from '../../../shared/windows/window.ts';
import { wordsIn } from '../../core/words.ts';
import { windowsBetween } from '../windows/windows.ts';
import type { Scope } from './scope.ts';
import { heads, titleRows } from './sheet-parts.ts';
import { siteClock } from './site-clock.ts';
import type { Cell, Sheet } from './workbook.ts';

/** Working out windows holds the main thread, so a period is taken a little at a time. */
const STEP_MS = 7 * DAY_MS;

const CHECK_COUNTS = [
  ['answered', 'term.answered'],
  ['unanswered', 'answer.unanswered'],
  ['outOfService', 'gap.outOfService'],
  ['notApplicable', 'gap.does_not_apply'],
] as const;

function counted(window: WindowView): CountedWindow {
  const { roundId, checklistId, title, opensAtMs, dueAtMs, finishedAtMs, reason, round } = window;
  return {
    ...{ roundId, checklistId, title, opensAtMs, dueAtMs, finishedAtMs, reason },
    schedule: [window.scheduleName, window.shift, window.crew].filter(Boolean).join(' · '),
    result: resultOf(window.state),
    cancelled: window.state === 'skipped' ? round?.skipped?.cancelled : undefined,
    assessment: window.assessment,
    by: round && authorName(round.finished ?? round.skipped ?? round.started),
  };
}

/** The windows that count in the period, oldest first. */
export async function countedWindows(scope: Scope): Promise<CountedWindow[]> {
  const { db, site, nowMs } = scope;
  const endMs = Math.min(scope.toMs, nowMs + 1);
  const windows: CountedWindow[] = [];
  for (let fromMs = scope.fromMs; fromMs < endMs; fromMs += STEP_MS) {
    const toMs = Math.min(endMs, fromMs + STEP_MS);
    for (const window of await windowsBetween(db, site.id, fromMs, toMs, nowMs)) {
      const atMs = countedAtMs(window, nowMs);
      if (fromMs <= atMs && atMs < toMs && !isCalledOff(window)) windows.push(counted(window));
    }
    if (windows.length > MAX_REPORT_WINDOWS) {
      throw new Problem(
        'too_large',
        `A report counts ${MAX_REPORT_WINDOWS} rounds at most. Choose a shorter period.`,
      );
    }
  }
  return windows;
}

export function complianceOf(windows: CountedWindow[]): Compliance {
  const titles = new Map(windows.map(({ checklistId, title }) => [checklistId, title]));
  return {
    checklists: [...titles]
      .map(([id, title]) => ({
        id,
        title,
        tally: tally(windows.filter(({ checklistId }) => checklistId === id)),
      }))
      .sort(byTitle),
    total: tally(windows),
    shortfalls: windows
      .filter(({ result }) => result !== 'done' && result !== 'pending')
      .slice(-LISTED_SHORTFALLS)
      .reverse(),
  };
}

export async function complianceSheets(scope: Scope): Promise<Sheet[]> {
  const t = wordsIn(scope.lang);
  const { date } = siteClock(scope.site.timeZone);
  const windows = await countedWindows(scope);
  const { checklists, total } = complianceOf(windows);
  const figures = (counts: Tally): Cell[] => [
    ...COUNTS.map((count) => counts[count]),
    { value: onTimeRate(counts), look: 'percent' },
  ];
  const names = [
    'column.round',
    'term.checklist',
    'column.schedule',
    'term.state',
    'column.dueAt',
    'round.state.finished',
    'column.who',
    'term.reason',
    ...CHECK_COUNTS.map(([, label]) => label),
  ] as const;
  return [
    {
      name: t('compliance.title'),
      rows: [
        ...titleRows(scope, t('compliance.title'), t('compliance.rule')),
        heads([
          t('term.checklist'),
          ...COUNTS.map((count) => t(`compliance.count.${count}`)),
          t('compliance.rate'),
        ]),
        ...checklists.map(({ title, tally }) => [title, ...figures(tally)]),
        [...heads([t('term.allChecklists')]), ...figures(total)],
      ],
      widths: [44, ...COUNTS.map(() => 13), 15],
      frozen: [4, 1],
    },
    {
      name: t('term.rounds'),
      rows: [
        heads(names.map((name) => t(name))),
        ...windows.map((window) => [
          date(window.opensAtMs),
          window.title,
          window.schedule,
          t(`compliance.count.${window.result}`),
          date(window.dueAtMs),
          window.finishedAtMs === undefined ? null : date(window.finishedAtMs),
          window.by ?? null,
          skipReason(window, t) || null,
          ...CHECK_COUNTS.map(([name]) => window.assessment?.[name] ?? null),
        ]),
      ],
      widths: [19, 36, 30, 13, 19, 19, 18, 40, ...CHECK_COUNTS.map(() => 15)],
      frozen: [1, 0],
    },
  ];
}
