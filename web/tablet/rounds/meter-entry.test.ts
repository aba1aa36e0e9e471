import { afterEach, expect, test, vi } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../../shared/time.ts';
import { meterFields } from './meter-entry.ts';
import { questionAbout, type ReadingInHand } from './reading-entry.ts';
import { questionAboutReplacement } from './replacement-question.ts';

const NOW_MS = Date.UTC(2027, 2, 1);
afterEach(() => vi.useRealTimers());

/** A meter that was read once a day, up to yesterday. */
function inHand(measure: object, readings: number[], state: object = {}) {
  vi.useFakeTimers({ toFake: ['Date'], now: NOW_MS });
  const earlier = readings.map((reading, day) => ({
    ...{ roundId: '', reading, atMs: NOW_MS - (readings.length - day) * DAY_MS },
    ...measure,
  }));
  return { measure: { meter: true, ...measure }, earlier, meter: state } as ReadingInHand;
}

const DIAL = { rollsOverAt: 100_000 };
test.each([
  [DIAL, [99_850, 99_950], '50', undefined],
  [DIAL, [99_950, 10], '110', undefined],
  [DIAL, [99_400, 99_500], '9960', 'backwards'],
  [DIAL, [99_850, 99_950], '100050', 'impossible'],
  [{ unit: 'h' }, [500], '524', undefined],
  [{ unit: 'h' }, [500], '542', 'outran'],
  [{ perDay: { max: 300 } }, [1000], '1400', 'rate_high'],
])('%j after %j: %s is asked about as %s', (measure, readings, typed, about) => {
  expect(questionAbout(typed, inHand(measure, readings))?.about).toBe(about);
});

const GAS = { perDay: { min: 100, max: 900 } };
test.each([
  [GAS, 48_750, '35', undefined],
  [GAS, 48_210, '500', undefined],
  [GAS, undefined, '35', undefined],
  [GAS, 487_500, '35', { about: 'rate_high', typed: '487500' }],
  [GAS, 4875, '35', { about: 'backwards', typed: '4875' }],
  [GAS, 48_750, '3500', { about: 'rate_high' }],
  [GAS, undefined, '3500', { about: 'rate_high' }],
  [GAS, 48_210, '35', { about: 'rate_low' }],
  [{}, 487_500, '35', { about: 'wild', typed: '487500' }],
  [DIAL, 48_750, '350000', { about: 'impossible', typed: '350000' }],
  [{ unit: 'h' }, 48_220, '3', undefined],
  [{ unit: 'h' }, 48_220, '13', { about: 'outran' }],
])('%j after 48200, replaced at %s and reading %s, asks %j', (measure, final, typed, asked) => {
  const held = inHand(measure, [48_200]);
  expect(questionAboutReplacement(held, typed, { final, start: 0 })).toEqual(asked);
});

test('a clock that is known to have jumped gives use, and no rate', () => {
  const held = inHand({ unit: 'h' }, [500], { isClockInDoubt: true });
  expect(meterFields(held, '542').use).toEqual({ amount: 42 });
});

test("a change keeps its reading's time and replacement, and a late one may be a new look", () => {
  const replaced = { final: 1060, start: 0 };
  const own = { roundId: 'own', reading: 4, atMs: NOW_MS - 12 * HOUR_MS, replaced };
  const changed = (isFinished: boolean) =>
    meterFields(inHand({}, [1000], { own, isFinished }), '40');
  expect(changed(true)).toMatchObject({
    replaced,
    taken: { atMs: own.atMs },
    use: { perDay: 200 },
  });
  expect(changed(false).use).toEqual({ amount: 100, across: 'replacement' });
});
