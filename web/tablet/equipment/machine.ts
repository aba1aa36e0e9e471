import { valueCredit } from '../../../shared/answers/credits.ts';
import type { CheckRef } from '../../../shared/checklists/places.ts';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import type { Point, PointCheck, Register } from '../../../shared/equipment/register.ts';
import type { Finding } from '../../../shared/findings/finding.ts';
import { type Outage, outageOf } from '../../../shared/outages/outage.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import type { Mirror } from '../../view/mirror.ts';
import { viewRounds } from '../../view/rounds.ts';

/** What a finding is on: its check's equipment, or else what it was reported on. */
export function equipmentOfFinding(
  register: Register,
  { check, equipmentId }: Finding,
): Equipment | undefined {
  return (check && register.pointOf(check)?.equipment) ?? register.get(equipmentId);
}

export interface PointAnswer {
  roundId: string;
  view: AnswerView;
  atMs: number;
}

/** The answers to a point's checks in the rounds that this tablet has, the latest first. */
export function answersOf(mirror: Mirror, checks: CheckRef[]): PointAnswer[] {
  return [...viewRounds(mirror).values()]
    .flatMap(({ id: roundId, checklistId }) => {
      const check = checks.find((each) => each.checklistId === checklistId);
      const view = check && mirror.answer(roundId, check.checkId);
      const [first] = view?.confirms ?? [];
      return view?.value && first ? { roundId, view, atMs: trustedTimeMs(valueCredit(first)) } : [];
    })
    .sort((a, b) => b.atMs - a.atMs);
}

export function outageOfPoint(
  mirror: Mirror,
  { checks }: Point,
  nowMs: number,
): Outage | undefined {
  const outageOn = (check: PointCheck): Outage | undefined =>
    outageOf(mirror.rows('outage'), { ...check, sectionId: check.section.id }, nowMs);
  return checks.map(outageOn).find(Boolean);
}
