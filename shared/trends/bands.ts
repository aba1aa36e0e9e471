import type { Trend, TrendLimits } from './api.ts';

export interface Band {
  fromMs: number;
  toMs: number;
  min: number | undefined;
  max: number | undefined;
}

/** Each version's range of one sort, from when it was published until the next was, within a period. */
export function bandsOf(
  limits: TrendLimits[],
  fromMs: number,
  toMs: number,
  sort: 'normal' | 'critical' = 'normal',
): Band[] {
  return limits
    .map(({ publishedAtMs, [sort]: range }, index) => ({
      fromMs: Math.max(fromMs, publishedAtMs),
      toMs: Math.min(toMs, limits[index + 1]?.publishedAtMs ?? toMs),
      min: range?.min,
      max: range?.max,
    }))
    .filter((band) => band.fromMs < band.toMs && (band.min ?? band.max) !== undefined);
}

/** The least and the greatest of the readings and the limits, all of which a chart must show. */
export function extentOf({ points }: Trend, bands: Band[]): [number, number] {
  const values = [
    ...points.map(({ reading }) => reading),
    ...bands.flatMap(({ min, max }) => [min ?? [], max ?? []].flat()),
  ];
  return [Math.min(...values), Math.max(...values)];
}
