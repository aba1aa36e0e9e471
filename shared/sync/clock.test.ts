import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../time.ts';
import { clockAfterCall, type TabletClock, timeOfRequest } from './clock.ts';

const NOW = Date.parse('2026-06-01T20:00Z');
const [SLOW, YEAR] = [-20 * MINUTE_MS, 365 * DAY_MS];

/** A call that the server answers halfway, at `trueMs`, with each clock this far ahead. */
function callAt(trueMs: number, tabletMs: number, serverMs = 0, tookMs = 0) {
  return {
    sentAtMs: trueMs + tabletMs - tookMs / 2,
    serverTimeMs: trueMs + serverMs,
    heardAtMs: trueMs + tabletMs + tookMs / 2,
  };
}

function after(...calls: ReturnType<typeof callAt>[]) {
  let clock: TabletClock | undefined;
  for (const [index, call] of calls.entries())
    clock = clockAfterCall(clock, call, calls[index - 1]?.heardAtMs);
  return clock;
}

test('C1 a right clock has no offset however slow the link, and a quick call sharpens a wrong one', () => {
  expect(after(callAt(NOW, 0, 0, 40 * SECOND_MS))).toEqual({ offsetMs: 0 });
  const slowCall = callAt(NOW, SLOW, 0, 40 * SECOND_MS);
  expect(after(slowCall)).toEqual({ offsetMs: SLOW + 20 * SECOND_MS });
  expect(after(slowCall, callAt(NOW, SLOW), slowCall)).toEqual({ offsetMs: SLOW });
});

test('C1 drift is followed, and a jump is believed only once it has lasted', () => {
  const first = callAt(NOW, SLOW);
  expect(after(first, callAt(NOW + DAY_MS, SLOW - MINUTE_MS))).toEqual({
    offsetMs: SLOW - MINUTE_MS,
  });
  const jumped = callAt(NOW + MINUTE_MS, SLOW, YEAR);
  expect(after(first, jumped)).toMatchObject({ offsetMs: SLOW, jump: { offsetMs: SLOW - YEAR } });
  expect(after(first, jumped, callAt(NOW + 2 * MINUTE_MS, SLOW))).toEqual({ offsetMs: SLOW });
  expect(after(first, jumped, callAt(NOW + 2 * HOUR_MS, SLOW, YEAR))).toEqual({
    offsetMs: SLOW - YEAR,
  });
});

test("C1 a jump is believed at once if the clocks now agree, or the tablet's has gone back", () => {
  expect(after(callAt(NOW, SLOW), callAt(NOW, 0))).toEqual({ offsetMs: 0 });
  expect(after(callAt(NOW, 0), callAt(NOW, -NOW))).toEqual({ offsetMs: -NOW });
});

const TAP = NOW - 8 * HOUR_MS;
test.each([
  [
    'sealed, and drifted since',
    [TAP + SLOW, SLOW],
    { callOffsetMs: SLOW - MINUTE_MS },
    { atMs: TAP },
  ],
  ['sealed, from a file', [TAP + SLOW, SLOW], {}, { atMs: TAP }],
  ['not sealed', [TAP + SLOW], { callOffsetMs: SLOW }, { atMs: TAP }],
  ['not sealed, on a slow link', [TAP], { callOffsetMs: -20 * SECOND_MS }, { atMs: TAP }],
  [
    'not sealed, after an old jump',
    [TAP + SLOW],
    { callOffsetMs: SLOW, jumpedAtMs: TAP - 1 },
    { atMs: TAP },
  ],
  [
    'not sealed, before a jump',
    [TAP],
    { callOffsetMs: HOUR_MS, jumpedAtMs: NOW },
    { atMs: TAP, doubted: true },
  ],
  ['set right since', [TAP + SLOW, SLOW], { callOffsetMs: 0 }, { atMs: TAP + SLOW, doubted: true }],
  [
    'the server a year ahead',
    [TAP, 0],
    { callOffsetMs: -YEAR, latestMs: NOW + YEAR },
    { atMs: TAP, doubted: true },
  ],
  ['the tablet reset to 1970', [5000, 0], { callOffsetMs: -NOW }, { atMs: NOW, doubted: true }],
  ['the tablet a year ahead', [TAP + YEAR, 0], { callOffsetMs: 0 }, { atMs: NOW, doubted: true }],
  ['always at 1970', [5000, 5000 - TAP], { callOffsetMs: 5000 - TAP }, { atMs: TAP }],
])('C2 %s', (_, [createdAtMs = 0, clockOffsetMs], facts, expected) => {
  const bounds = { earliestMs: NOW - YEAR, latestMs: NOW, receivedAtMs: NOW };
  expect(timeOfRequest({ createdAtMs, clockOffsetMs }, { ...bounds, ...facts })).toEqual(expected);
});
