import type { Use } from './meter.ts';
import { isBackwards, outside, type Range } from './range.ts';
import type { Abnormality, Context, Grade, KindFault, Measure } from './rules.ts';

// The rules that every kind of check with a number shares.

/** The mark on a rate, wherever it is shown. There is none if the dial's last digit could explain it. */
export function abnormalRate({ perDay: limits }: Measure, use: Use = {}): Abnormality | undefined {
  const { perDay, margin = 0 } = use;
  if (perDay === undefined) return undefined;
  if (outside(limits, perDay - margin) === 'high') return 'rate_high';
  return outside(limits, perDay + margin) === 'low' ? 'rate_low' : undefined;
}

/** What flows while a meter is being changed is not counted, so nobody is called out for too little. */
function rateFault(measure: Measure, use: Use | undefined): Abnormality | undefined {
  const abnormal = abnormalRate(measure, use);
  return abnormal === 'rate_low' && use?.across === 'replacement' ? undefined : abnormal;
}

export function judgeReading(
  measure: Measure,
  reading: number,
  { previousReading = -Infinity, use }: Context = {},
): Abnormality | undefined {
  const { meter, normal, critical } = measure;
  if (!meter) return outside(critical, reading) ?? outside(normal, reading);
  const fault = use ? use.fault : reading < previousReading ? 'backwards' : undefined;
  return outside(critical, reading) ?? fault ?? outside(normal, reading) ?? rateFault(measure, use);
}

export function gradeReading({ critical }: Measure, reading: number): Grade | undefined {
  return outside(critical, reading) && 'critical';
}

/** Whether a reading at one of the normal limits, or just inside it, would be outside `wider`. */
function cutsInto(wider: Range | undefined, normal: Range = {}): boolean {
  return (['min', 'max'] as const).some((side) => {
    const limit = normal[side];
    const isSharedEdge = normal[`${side}Exclusive`] && limit === wider?.[side];
    return limit !== undefined && !isSharedEdge && outside(wider, limit);
  });
}

export function measureFault(measure: Measure): KindFault | undefined {
  const { normal, critical, possible, meter, perDay, multiplier, rollsOverAt } = measure;
  if (!meter && (perDay ?? multiplier ?? rollsOverAt)) return 'not_a_meter';
  if ([normal, critical, possible, perDay].some(isBackwards)) return 'min_above_max';
  if (cutsInto(critical, normal)) return 'critical_inside_normal';
  return cutsInto(possible, normal) ? 'normal_not_possible' : undefined;
}
