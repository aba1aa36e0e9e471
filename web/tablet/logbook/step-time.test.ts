import { expect, test } from 'vitest';
import { stepTime } from './step-time.ts';

test.each([
  ['03-02T03:47:30', [-60, -10, -10, -10, -10], '03-02T02:07'],
  ['03-02T03:47:30', [-1], '03-02T03:46'],
  ['03-02T00:05:00', [-10, -10], '03-01T23:45'],
  ['03-02T03:47:30', [-60, 10, 1], '03-02T02:58'],
  ['03-02T02:59:30', [-60, 10], '03-02T02:09'],
  ['03-02T03:47:30', [-10, 10], undefined],
  ['03-02T03:47:30', [-1, 1], undefined],
])('at %s, the steps %j give %s', (now, steps, expected) => {
  const msOf = (time: string) => Date.parse(`2026-${time}Z`);
  let atMs: number | undefined;
  for (const minutes of steps) atMs = stepTime(atMs, minutes, msOf(now));
  expect(atMs).toBe(expected && msOf(expected));
});
