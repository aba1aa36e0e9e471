import { isBackwards, outside, type Range } from './range.ts';
import type { Abnormality, Context, Grade, KindFault, Measure } from './rules.ts';

// The rules that every kind of check with a number shares.

export function judgeReading(
  { meter, normal, critical }: Measure,
  reading: number,
  { previousReading = -Infinity }: Context = {},
): Abnormality | undefined {
  const backwards = meter && reading < previousReading ? 'backwards' : undefined;
  return outside(critical, reading) ?? backwards ?? outside(normal, reading);
}

export function gradeReading({ critical }: Measure, reading: number): Grade | undefined {
  return outside(critical, reading) && 'critical';
}

/** Whether a reading at one of the normal limits, or just inside it, would be critical. */
function cutsInto(critical: Range | undefined, normal: Range = {}): boolean {
  return (['min', 'max'] as const).some((side) => {
    const limit = normal[side];
    const isSharedEdge = normal[`${side}Exclusive`] && limit === critical?.[side];
    return limit !== undefined && !isSharedEdge && outside(critical, limit);
  });
}

export function measureFault({ normal, critical, possible }: Measure): KindFault | undefined {
  if ([normal, critical, possible].some(isBackwards)) return 'min_above_max';
  return cutsInto(critical, normal) ? 'critical_inside_normal' : undefined;
}
