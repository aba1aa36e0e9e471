import type { Range } from '../checks/range.ts';
import type { Measure } from '../checks/rules.ts';
import type { Reading } from './reading.ts';
import { usesOf } from './use.ts';

export interface Charted {
  readings: Reading[];
  normal?: Range;
}

/** What a small chart draws. A meter's dial only climbs, so its use per day stands in for it. */
export function charted(measure: Measure | undefined, readings: Reading[]): Charted {
  if (!measure?.meter) return { readings, normal: measure?.normal };
  const uses = usesOf(readings);
  const rates = readings.flatMap((each, at) => {
    const perDay = uses[at]?.perDay;
    return perDay === undefined ? [] : { ...each, reading: perDay };
  });
  return { readings: rates, normal: measure.perDay };
}
