import { type Doubt, doubtOf } from '../../../shared/checklists/typing.ts';
import { abnormalRate } from '../../../shared/checks/measure.ts';
import { isHours, type Replacement } from '../../../shared/checks/meter.ts';
import type { Context } from '../../../shared/checks/rules.ts';
import { comparable, type Metered, meterFields } from './meter-entry.ts';

export interface ReplacementQuestion {
  about: Doubt;
  /** The number in doubt. Without it, any of the three may be the slip. */
  typed?: string;
}

/** The old meter's final reading is judged as any reading of that meter would be. */
function doubtOfFinal(held: Metered, final: number): Doubt | undefined {
  const contextOf = (number: number): Context => meterFields(held, String(number), null);
  const doubt = doubtOf(held.measure, final, comparable(held, contextOf(final)), contextOf);
  // The old meter counted only part of the day.
  return doubt === 'rate_low' ? undefined : doubt;
}

/** Without a final reading, the old meter is taken to have stood still, which gives the least use. */
function doubtOfUse(held: Metered, spelling: string, replaced: Replacement): Doubt | undefined {
  const last = held.earlier.at(-1);
  if (!last) return undefined;
  const { use } = meterFields(held, spelling, {
    ...replaced,
    final: replaced.final ?? last.reading,
  });
  if (use?.isPartial && isHours(held.measure.unit)) return 'outran';
  const rate = abnormalRate(held.measure, { ...use, across: undefined });
  return rate === 'rate_high' || (rate === 'rate_low' && replaced.final !== undefined)
    ? rate
    : undefined;
}

/** A replacement raises no alarm, so this question is all that stands between a slip and the record. */
export function questionAboutReplacement(
  held: Metered,
  spelling: string,
  replaced: Replacement,
): ReplacementQuestion | undefined {
  const { final, start } = replaced;
  const own = held.meter?.own;
  const isAsRecorded =
    own?.reading === Number(spelling) &&
    own.replaced?.start === start &&
    own.replaced.final === final;
  if (isAsRecorded) return undefined;

  const ofFinal = final !== undefined && doubtOfFinal(held, final);
  if (ofFinal) return { about: ofFinal, typed: String(final) };
  const ofReading = doubtOf(held.measure, Number(spelling), []);
  if (ofReading) return { about: ofReading, typed: spelling };
  const ofUse = doubtOfUse(held, spelling, replaced);
  return ofUse && { about: ofUse };
}
