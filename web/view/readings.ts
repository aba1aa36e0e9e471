import type { CheckRef } from '../../shared/checklists/places.ts';
import type { Reading, ReadRound } from '../../shared/readings/reading.ts';
import { latestReadings, readingsOf } from '../../shared/readings/summary.ts';
import type { Mirror } from './mirror.ts';
import { checklistVersion, viewRounds } from './rounds.ts';

export function wholeRounds(mirror: Mirror, checklistId: string): ReadRound[] {
  return [...viewRounds(mirror).values()]
    .filter((round) => round.checklistId === checklistId)
    .map(({ id, finished, checklistVersions }) => ({
      ...{ id, finished, checklistVersions },
      isInConflict: (checkId) => mirror.answer(id, checkId).conflicts.length > 0,
      versionOf: (version) => checklistVersion(mirror, checklistId, version),
      confirmsOf: (checkId) => mirror.answer(id, checkId).confirms,
    }));
}

/** The last readings of a point's checks that are `wanted`, oldest first, with unsent ones. */
export function pointReadings(
  mirror: Mirror,
  checks: CheckRef[],
  wanted: (reading: Reading) => boolean = () => true,
): Reading[] {
  const all = checks.flatMap(({ checklistId, checkId }) =>
    readingsOf(checkId, mirror.row('summary', checklistId), wholeRounds(mirror, checklistId)),
  );
  return latestReadings(all.filter(wanted));
}
