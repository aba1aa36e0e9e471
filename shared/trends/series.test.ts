import { expect, test } from 'vitest';
import { bandsOf } from './bands.ts';
import { seriesOf } from './series.ts';

test('readings and limits stay with their unit, also when a tablet uses the old one late', () => {
  const limits = [
    { version: 1, publishedAtMs: 0, unit: 'psi', normal: { max: 120 } },
    { version: 2, publishedAtMs: 10, unit: 'bar', normal: { max: 8 } },
    { version: 3, publishedAtMs: 20, unit: 'bar', normal: { max: 7 } },
  ];
  const read = (atMs: number, checklistVersion: number, reading: number) => ({
    ...{ atMs, checklistVersion, reading, unit: limits[checklistVersion - 1]?.unit },
    ...{ roundId: '', byName: '', inConflict: false },
  });
  const points = [read(5, 1, 115), read(11, 2, 6.8), read(12, 1, 95), read(25, 3, 6.9)];
  expect(
    seriesOf({ points, limits }).map((series) => ({
      unit: series.unit,
      readings: series.points.map(({ reading }) => reading),
      bands: bandsOf(series.limits, 0, 30).map(({ fromMs, toMs, max }) => [fromMs, toMs, max]),
    })),
  ).toEqual([
    {
      unit: 'bar',
      readings: [6.8, 6.9],
      bands: [
        [10, 20, 8],
        [20, 30, 7],
      ],
    },
    { unit: 'psi', readings: [115, 95], bands: [[0, 10, 120]] },
  ]);
});
