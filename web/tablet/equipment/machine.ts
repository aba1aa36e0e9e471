import { valueCredit } from '../../../shared/answers/credits.ts';
import { measureOf, type Value, verdictOn } from '../../../shared/checklists/value.ts';
import { unitOf } from '../../../shared/checklists/value-text.ts';
import type { Use } from '../../../shared/checks/meter.ts';
import type { Verdict } from '../../../shared/checks/rules.ts';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import type { Point, PointCheck, Register } from '../../../shared/equipment/register.ts';
import type { Finding } from '../../../shared/findings/finding.ts';
import { type Outage, outageOf } from '../../../shared/outages/outage.ts';
import { charted } from '../../../shared/readings/charted.ts';
import { asRead, isInUnit, type Reading } from '../../../shared/readings/reading.ts';
import { usesOf } from '../../../shared/readings/use.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import type { Mirror } from '../../view/mirror.ts';
import { pointReadings, wholeRounds } from '../../view/readings.ts';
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
  asked: PointCheck;
  view: AnswerView;
  atMs: number;
}

/** The answers to a point's checks in the rounds that this tablet has, the latest first. */
export function answersOf(mirror: Mirror, checks: PointCheck[]): PointAnswer[] {
  return [...viewRounds(mirror).values()]
    .flatMap(({ id: roundId, checklistId }) => {
      const asked = checks.find((each) => each.checklistId === checklistId);
      if (!asked) return [];
      const view = mirror.answer(roundId, asked.checkId);
      const [first] = view.confirms;
      if (!view.value || !first) return [];
      return { roundId, asked, view, atMs: trustedTimeMs(valueCredit(first)) };
    })
    .sort((a, b) => b.atMs - a.atMs);
}

export interface LastOfPoint {
  value: Value;
  decimals?: number;
  atMs: number;
  /** The check that it answered. Its limits are those that count. */
  asked: PointCheck;
  verdict: Verdict;
  trend: number[];
  use?: Use;
}

function lastReading(mirror: Mirror, { checks }: Point): LastOfPoint | undefined {
  const readings = pointReadings(mirror, checks, (each) => isInUnit(each, unitOf(checks[0].check)));
  const last = readings.at(-1);
  if (!last) return undefined;
  const { roundId, reading, decimals, atMs } = last;
  const isLast = (each: Reading): boolean => each.roundId === roundId;
  const asked = checks.find((each) => pointReadings(mirror, [each]).some(isLast)) ?? checks[0];
  // Its round has what it was judged against: a meter's reading before, or a limit that is worked out.
  const round = wholeRounds(mirror, asked.checklistId).find(({ id }) => id === roundId);
  const { confirms, worked } = (round && asRead(round, asked.checkId)) ?? {};
  const verdict = verdictOn(worked?.resolved ?? asked.check, { reading }, confirms?.at(-1));
  const measure = measureOf(asked.check);
  const use = measure?.meter ? usesOf(readings).at(-1) : undefined;
  const trend = charted(measure, readings).readings.map((each) => each.reading);
  return { value: { reading }, decimals, atMs, asked, verdict, trend, use };
}

/** A point's last reading or, if it takes none, its last answer. */
export function lastOfPoint(mirror: Mirror, point: Point): LastOfPoint | undefined {
  if (measureOf(point.checks[0].check)) return lastReading(mirror, point);
  const [answer] = answersOf(mirror, point.checks);
  if (!answer) return undefined;
  const { asked, view, atMs } = answer;
  return { value: view.value, atMs, asked, verdict: verdictOn(asked.check, view.value), trend: [] };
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
