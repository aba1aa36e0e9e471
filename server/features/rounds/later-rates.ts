import { blankAnswer, type Confirm, verdictOf } from '../../../shared/answers/answer.ts';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { type CheckRef, placesByCheck } from '../../../shared/checklists/places.ts';
import { judge, measureOf } from '../../../shared/checklists/value.ts';
import type { Abnormality } from '../../../shared/checks/rules.ts';
import { findingNamed } from '../../../shared/findings/rows.ts';
import { addSighting, type Confirmed } from '../../../shared/findings/sightings.ts';
import { uuidOf } from '../../../shared/hash.ts';
import { isInUnit, type Reading } from '../../../shared/readings/reading.ts';
import { LOOK_BACK, meterContext } from '../../../shared/readings/use.ts';
import type { RowSet } from '../../../shared/sync/row-set.ts';

// A reading that arrives late, or a correction, changes the rates of the readings after it.

/** A meter's reading, with the answer that it comes from. */
export interface MeterReading extends Reading {
  check: CheckRef;
  checklist: ChecklistVersion | undefined;
  standing: Confirm[];
}

/** A reading whose rate is beyond its limits, as if it had been given with that verdict. */
export interface LaterRate extends Confirmed {
  abnormal: Abnormality;
  /** The request that gave the reading. The confirm's own id follows from all that the rate rests on. */
  madeIn: string;
}

function rateAfter(earlier: MeterReading[], now: MeterReading): LaterRate | undefined {
  const { check, checklist, standing, roundId } = now;
  const [given] = standing;
  const place = checklist && placesByCheck(checklist).get(check.checkId);
  if (!given || !place || !measureOf(place.check)?.perDay) return undefined;
  const context = meterContext(earlier, now);
  const abnormal = judge(place.check, given.value, context);
  if (abnormal !== 'rate_high' && abnormal !== 'rate_low') return undefined;
  if (verdictOf(standing).abnormal === abnormal) return undefined;

  const requestId = uuidOf([...earlier, now].map((each) => each.standing[0]?.requestId).join());
  return {
    ...{ checklistId: check.checklistId, checklist, place, abnormal, madeIn: given.requestId },
    confirm: { ...given, ...context, abnormal, requestId },
    seen: [],
    before: blankAnswer(roundId, check.checkId),
  };
}

/** The rates of a point that are beyond their limits, though their own verdicts do not say so. */
function unjudgedRates(readings: MeterReading[]): LaterRate[] {
  const inOrder = readings.toSorted((a, b) => a.atMs - b.atMs);
  return inOrder.flatMap((now, at) => {
    const last = inOrder.slice(Math.max(0, at - LOOK_BACK), at);
    const earlier = last.filter((each) => isInUnit(each, now.unit ?? ''));
    return rateAfter(earlier, now) ?? [];
  });
}

/** The rates that went beyond their limits when a point's readings changed from `before` to `after`. */
export function laterRates(before: MeterReading[], after: MeterReading[]): LaterRate[] {
  const keyOf = ({ madeIn, abnormal }: LaterRate): string => `${madeIn} ${abnormal}`;
  const told = new Set(unjudgedRates(before).map(keyOf));
  return unjudgedRates(after).filter((rate) => !told.has(keyOf(rate)));
}

/** The sighting is in the name of whoever read the meter, and at that time. */
export function applyLaterRate(rows: RowSet, rate: LaterRate, nowMs: number): void {
  if (findingNamed(rows, rate.confirm.requestId)) return;
  const { abnormal, madeIn } = rate;
  addSighting(rows, rate, abnormal, {
    repeats: undefined,
    isAgain: false,
    madeIn,
    knownAtMs: nowMs,
  });
}
