import { abnormalRate } from '../checks/measure.ts';
import { plain } from '../checks/plain.ts';
import { isInUnit } from '../readings/reading.ts';
import type { Trend } from './api.ts';

/** The part of a trend that is in one unit. Versions in other units keep their dates, and no range. */
export interface Series extends Trend {
  /** Empty for readings with no unit. */
  unit: string;
}

/** Readings in different units cannot share an axis or a highest value. The latest unit is first. */
export function seriesOf({ points, limits }: Trend): Series[] {
  const unitsRead = new Map(points.toReversed().map(({ unit = '' }) => [plain(unit), unit]));
  return [...unitsRead.values()].map((unit) => ({
    unit,
    points: points.filter((point) => isInUnit(point, unit)),
    limits: limits.map((each) =>
      isInUnit(each, unit)
        ? each
        : { version: each.version, publishedAtMs: each.publishedAtMs, unit: each.unit },
    ),
  }));
}

/** A meter's use per day, as a series of its own with the limits on it. */
export function perDaySeries({ unit, points, limits }: Series): Series {
  return {
    unit,
    points: points.flatMap((point) => {
      const { use, perDay } = point;
      if (use?.perDay === undefined) return [];
      const abnormal = abnormalRate({ perDay }, use);
      return { ...point, reading: use.perDay, abnormal, critical: undefined };
    }),
    limits: limits.map((each) => ({ ...each, normal: each.perDay, critical: undefined })),
  };
}

export function inUnit(reading: number, { unit }: Pick<Series, 'unit'>): string {
  return `${reading} ${unit}`.trim();
}
