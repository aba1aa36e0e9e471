import { isInCrew } from '../../../shared/operators/crews.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { canWait } from '../../../shared/windows/long-windows.ts';
import { comingWindow } from '../../../shared/windows/outlook.ts';
import type { WindowView } from '../../../shared/windows/window.ts';
import { viewWindow } from '../../../shared/windows/windows.ts';
import type { Mirror } from '../../view/mirror.ts';
import { roundFacts, windowsBetween } from './windows.ts';

const SHOWN_RECENT = 2;

/** The windows of the home screen. None is in two groups. The inbox's rule orders those that are `due`. */
export type WindowGroups = Record<'due' | 'next' | 'coming' | 'recent', WindowView[]>;

function settledAtMs({ finishedAtMs, round, closesAtMs }: WindowView): number {
  return finishedAtMs ?? (round?.skipped ? trustedTimeMs(round.skipped) : closesAtMs);
}

/** The windows beyond the next day whose notice has begun. */
function noticed(mirror: Mirror, nowMs: number): WindowView[] {
  return mirror.rows('schedule').flatMap((schedule) => {
    const window = comingWindow(schedule, nowMs);
    if (!window || window.opensAtMs < nowMs + DAY_MS) return [];
    return viewWindow(roundFacts(mirror), window, nowMs) ?? [];
  });
}

export function groupWindows(mirror: Mirror, operatorId: string, nowMs: number): WindowGroups {
  const windows = windowsBetween(mirror, nowMs - DAY_MS, nowMs + DAY_MS, nowMs);
  const crews = mirror.row('operator', operatorId)?.crews;
  // The operator's crews come first, then what is anybody's, then what is another crew's.
  const rank = ({ crew }: WindowView): number => (isInCrew(crews, crew) ? 0 : crew ? 2 : 1);
  // A skip stays in view, to be undone, until its window closes.
  const isLiveSkip = ({ state, closesAtMs }: WindowView): boolean =>
    state === 'skipped' && nowMs < closesAtMs;

  const coming = [...windows, ...noticed(mirror, nowMs)]
    .filter((window) => {
      if (window.opensAtMs <= nowMs)
        return canWait(window, nowMs) || (window.long && isLiveSkip(window));
      return window.long || window.noticeAtMs !== undefined;
    })
    .sort(
      (a, b) =>
        Number(isLiveSkip(a)) - Number(isLiveSkip(b)) || rank(a) - rank(b) || a.dueAtMs - b.dueAtMs,
    );
  const others = windows.filter((window) => !coming.includes(window));

  const due = others.filter(({ state }) => state === 'due' || state === 'in_progress');
  const upcoming = others.filter(({ state }) => state === 'upcoming');
  const ownNext = upcoming.find((window) => rank(window) === 0);
  const next = others
    .filter(({ opensAtMs }) => opensAtMs > nowMs)
    .filter((window) =>
      window.state === 'upcoming'
        ? window === ownNext || window.opensAtMs === upcoming[0]?.opensAtMs
        : isLiveSkip(window),
    );
  const recent = others
    .filter((window) => window.opensAtMs <= nowMs && !due.includes(window))
    .sort((a, b) => settledAtMs(b) - settledAtMs(a))
    .filter((window, index) => index < SHOWN_RECENT || isLiveSkip(window));
  return { due, next: next.sort((a, b) => rank(a) - rank(b)), coming, recent };
}
