import { expect, test } from 'vitest';
import { DAY_MS } from '../time.ts';
import { charted } from './charted.ts';

const readings = [
  { reading: 9000 },
  { reading: 9100 },
  { reading: 70, replaced: { final: 9150, start: 0 } },
  { reading: 160 },
].map((each, day) => ({ ...each, roundId: `round-${day}`, atMs: day * DAY_MS }));

test("a meter's small chart has its use per day, across a replacement, against that limit", () => {
  const chart = charted({ meter: true, normal: { max: 99_999 }, perDay: { max: 110 } }, readings);
  expect(chart.readings.map(({ reading }) => reading)).toEqual([100, 120, 90]);
  expect(chart.normal).toEqual({ max: 110 });
});

test('any other has the readings as they are', () => {
  expect(charted({ normal: { max: 5 } }, readings)).toEqual({ readings, normal: { max: 5 } });
});
