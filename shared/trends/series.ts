import type { Trend } from './api.ts';

/** The part of a trend that is in one unit. Versions in other units keep their dates, and no range. */
export interface Series extends Trend {
  /** Empty for readings with no unit. */
  unit: string;
}

/** Readings in different units cannot share an axis or a highest value. The latest unit is first. */
export function seriesOf({ points, limits }: Trend): Series[] {
  const units = new Map(limits.map(({ version, unit = '' }) => [version, unit]));
  const unitsRead = points.map(({ checklistVersion }) => units.get(checklistVersion) ?? '');
  return [...new Set(unitsRead.toReversed())].map((unit) => ({
    unit,
    points: points.filter((_, index) => unitsRead[index] === unit),
    limits: limits.map((each) =>
      units.get(each.version) === unit ? each : { ...each, normal: undefined },
    ),
  }));
}

export function inUnit(reading: number, { unit }: Pick<Series, 'unit'>): string {
  return `${reading} ${unit}`.trim();
}
