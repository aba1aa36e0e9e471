import { judgeReading } from '../checks/measure.ts';
import { outside } from '../checks/range.ts';
import type { Abnormality, Context, Measure } from '../checks/rules.ts';

/** A slipped point changes a reading tenfold; half of that leaves room for a real change too. */
const WILD_FACTOR = 5;
const NEAR_FACTOR = 1.5;

/** Why a reading is asked about, once, before it is taken. */
export type Doubt =
  Exclude<Abnormality, 'failed' | 'unexpected'> | 'impossible' | 'critical' | 'wild' | 'sign';

/** What a reading would be judged by. Without it, a meter is judged by its last reading alone. */
type ContextOf = (reading: number) => Context;

function withinFactor(a: number, b: number, factor: number): boolean {
  return Math.abs(a) < Math.abs(b) * factor && Math.abs(b) < Math.abs(a) * factor;
}

/** `earlier` holds the check's readings from earlier rounds, oldest first. */
export function doubtOf(
  check: Measure,
  reading: number,
  earlier: number[],
  contextOf: ContextOf = () => ({ previousReading: earlier.at(-1) }),
): Doubt | undefined {
  if (outside(check.possible, reading) || reading >= (check.rollsOverAt ?? Infinity))
    return 'impossible';
  if (outside(check.critical, reading)) return 'critical';
  const abnormal = judgeReading(check, reading, contextOf(reading));
  if (abnormal && abnormal !== 'failed' && abnormal !== 'unexpected') return abnormal;
  // Zero is equipment at rest, and no measure of how large its readings are.
  const running = earlier.filter((other) => other !== 0);
  const last = running.at(-1);
  if (reading === 0 || last === undefined) return undefined;
  if (!running.some((other) => withinFactor(reading, other, WILD_FACTOR))) return 'wild';
  // What often crosses zero, such as outside air, is asked about only when it mirrors the last.
  const crossesZero = running.some((other) => other * reading > 0);
  const mirrorsLast = withinFactor(reading, last, NEAR_FACTOR);
  return reading * last < 0 && (mirrorsLast || !crossesZero) ? 'sign' : undefined;
}

/**
 * The same digits with the point or the sign put right, as text ("54.0" for 540), if that lands
 * near what is usual. Merely being within limits is not enough: 65 must not be nudged to 6.5.
 */
export function likelierReading(
  check: Measure,
  reading: number,
  earlier: number[],
  decimals = String(reading).split('.')[1]?.length ?? 0,
  contextOf?: ContextOf,
): string | undefined {
  const doubt = (number: number): Doubt | undefined => doubtOf(check, number, earlier, contextOf);
  const flipped = (-reading).toFixed(decimals);
  if (doubt(reading) === 'sign' && !doubt(-reading)) return flipped;

  const { min, max } = check.normal ?? {};
  const middle = min === undefined || max === undefined ? undefined : (min + max) / 2;
  const usual = earlier.findLast((other) => other !== 0) ?? middle;
  if (usual === undefined) return undefined;

  const shifted = [1, -1, 2, -2, 3, -3].map((places) =>
    (reading / 10 ** places).toFixed(Math.max(0, decimals + places)),
  );
  return [...shifted, flipped].find((text) => {
    const meant = Number(text);
    return meant * usual > 0 && withinFactor(meant, usual, NEAR_FACTOR) && !doubt(meant);
  });
}
