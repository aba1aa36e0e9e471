import type { RoundRef, WindowRef } from '../../shared/answers/round-ref.ts';
import type { ChecklistVersion } from '../../shared/checklists/checklist.ts';
import { hasTimedChecks, type Slot, WEEK_MINUTES } from '../../shared/checklists/timing.ts';
import type { RoundState } from '../../shared/rounds/progress.ts';
import { MAX_OUTAGES_NAMED } from '../../shared/rounds/terms.ts';
import type { Mirror } from './mirror.ts';
import { siteZone } from './round-state.ts';
import { roundRef, viewRounds } from './rounds.ts';

/** If the schedules cannot be worked out, asking every timed check is the safe mistake. */
const ASKS_ALL: Slot = { openMinutes: WEEK_MINUTES };

/**
 * The reference that a round's requests will carry. It has the terms that the round was begun under or, if
 * there are none yet, those of the site and its schedules as this tablet knows them.
 */
export async function refToWalk(
  mirror: Mirror,
  id: string,
  checklist: ChecklistVersion,
  window?: WindowRef,
): Promise<RoundRef> {
  const ref = roundRef(id, checklist, window);
  const begun = viewRounds(mirror).get(id)?.terms;
  const timeZone = begun?.timeZone ?? siteZone(mirror);
  if (begun?.slot || !window || !hasTimedChecks(checklist)) {
    return { ...ref, terms: { timeZone, slot: begun?.slot } };
  }

  // Time zone arithmetic is large, and stays out of the first load.
  const terms = await import('../../shared/windows/slots.ts').then(
    ({ termsOf }) => termsOf(window, mirror.rows('schedule'), timeZone),
    () => ({ timeZone, slot: ASKS_ALL }),
  );
  return { ...ref, terms };
}

/** The `outageIds` of a signature that is made in this state. */
export function outageIdsOf({ outages }: RoundState): string[] | undefined {
  return outages.length > MAX_OUTAGES_NAMED ? undefined : outages.map(({ id }) => id);
}
