import type { MeterFields } from '../../../shared/answers/answer.ts';
import type { Replacement } from '../../../shared/checks/meter.ts';
import type { Measure } from '../../../shared/checks/rules.ts';
import { decimalsOf } from '../../../shared/checks/typed-number.ts';
import type { Reading } from '../../../shared/readings/reading.ts';
import { meterContext } from '../../../shared/readings/use.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { nowMs } from '../../ui/clock.ts';

/** A change within this time puts a slip right. A later one may as well be a new look at the dial. */
const SAME_VISIT_MS = 30 * MINUTE_MS;
/** A new meter's first readings are each several times the one before. */
const READINGS_TO_SETTLE = 3;

/** What the tablet knows of a meter, apart from its earlier readings. */
export interface MeterState {
  /** This round's reading so far. */
  own: Reading | undefined;
  isFinished: boolean;
  isClockInDoubt: boolean;
}

export interface Metered {
  measure: Measure;
  earlier: Reading[];
  /** Only for a meter. */
  meter: MeterState | undefined;
}

/** What a confirm of this reading says besides its value. A change keeps a recorded replacement. */
export function meterFields(
  { measure, earlier, meter }: Metered,
  spelling: string,
  replaced: Replacement | null | undefined = meter?.own?.replaced,
): MeterFields {
  if (!meter) return {};
  const { own, isFinished, isClockInDoubt } = meter;
  const inDoubt = own
    ? own.timeInDoubt || (!isFinished && nowMs() - own.atMs > SAME_VISIT_MS)
    : isFinished || isClockInDoubt;
  const now: Reading = {
    ...{ roundId: '', reading: Number(spelling), decimals: decimalsOf(spelling) },
    ...{ unit: measure.unit, multiplier: measure.multiplier, rollsOverAt: measure.rollsOverAt },
    ...{ atMs: own?.atMs ?? nowMs(), timeInDoubt: inDoubt, replaced: replaced ?? undefined },
  };
  return {
    ...meterContext(own ? earlier.filter(({ atMs }) => atMs <= own.atMs) : earlier, now),
    replaced: now.replaced,
    taken: own && { atMs: own.atMs, inDoubt: inDoubt || undefined },
  };
}

/** The earlier readings whose size says something of the next. An old dial's do not. */
export function comparable({ earlier, meter }: Metered, { use }: MeterFields): number[] {
  const readings = earlier.map(({ reading }) => reading);
  if (!meter) return readings;
  const restart = earlier.findLastIndex(
    ({ replaced, reading, rollsOverAt }, index) =>
      replaced ?? (rollsOverAt && reading < (readings[index - 1] ?? 0)),
  );
  const isNew = use?.across || (restart >= 0 && earlier.length - restart < READINGS_TO_SETTLE);
  return isNew ? [] : readings.slice(Math.max(0, restart));
}
