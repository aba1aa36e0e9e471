import { isCalculated } from '../../../shared/checklists/formulas/links.ts';
import type { PointCheck } from '../../../shared/equipment/register.ts';
import { byTitle } from '../../../shared/names.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { WindowView } from '../../../shared/windows/window.ts';
import type { Mirror } from '../../view/mirror.ts';
import { viewRounds } from '../../view/rounds.ts';
import { windowsBetween } from '../windows/windows.ts';

/** The ways from a machine's page to its checks. */
export interface RoundsHere {
  due: WindowView[];
  /** Begun with no window, or in one that has closed. The latest comes first. */
  unfinished: Round[];
  /** The ids of checklists that no schedule opens, and that nobody is walking. */
  toStart: string[];
}

/** The ids of those of the checks that a checklist asks an operator for. */
export function askedBy(checks: PointCheck[], checklistId: string): string[] {
  return checks.flatMap((each) =>
    each.checklistId === checklistId && !isCalculated(each.check) ? each.checkId : [],
  );
}

export function roundsHere(mirror: Mirror, checks: PointCheck[], nowMs: number): RoundsHere {
  const asks = ({ checklistId }: { checklistId: string }): boolean =>
    askedBy(checks, checklistId).length > 0;
  const due = windowsBetween(mirror, nowMs, nowMs + 1, nowMs)
    .filter(({ state }) => state === 'due' || state === 'in_progress')
    .filter(asks);
  const unfinished = [...viewRounds(mirror).values()]
    .filter((round) => !round.finished && !round.skipped && !round.unwalked && asks(round))
    .filter(({ id }) => due.every(({ roundId }) => roundId !== id))
    .sort((a, b) => trustedTimeMs(b.started) - trustedTimeMs(a.started));
  const schedules = mirror.rows('schedule').filter(({ status }) => status === 'active');
  const covered = new Set([...schedules, ...due, ...unfinished].map((each) => each.checklistId));
  const toStart = mirror
    .rows('checklist')
    .filter(({ id, retired }) => !retired && !covered.has(id) && asks({ checklistId: id }))
    .sort(byTitle)
    .map(({ id }) => id);
  return { due, unfinished, toStart };
}
