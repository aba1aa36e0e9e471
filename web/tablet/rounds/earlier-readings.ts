import type { RoundRef } from '../../../shared/answers/round-ref.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { unitOf } from '../../../shared/checklists/value-text.ts';
import { checksOfPoint } from '../../../shared/equipment/register.ts';
import { isInUnit, type Reading } from '../../../shared/readings/reading.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { Mirror } from '../../view/mirror.ts';
import { pointReadings } from '../../view/readings.ts';
import { viewRegister } from '../../view/register.ts';
import { viewRounds } from '../../view/rounds.ts';

/** Those of the check's point in other rounds. For a finished round, later ones are left out. */
export function earlierReadings(mirror: Mirror, round: RoundRef, check: Check): Reading[] {
  if (!measureOf(check)) return [];
  const finished = viewRounds(mirror).get(round.id)?.finished;
  const endMs = finished ? trustedTimeMs(finished) : Infinity;
  const own = { checklistId: round.checklistId, checkId: check.id };
  return pointReadings(
    mirror,
    checksOfPoint(viewRegister(mirror), own),
    (each) => each.roundId !== round.id && each.atMs <= endMs && isInUnit(each, unitOf(check)),
  );
}
