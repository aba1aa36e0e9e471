import fc from 'fast-check';
import { expect, test } from 'vitest';
import { siteClock } from './site-clock.ts';

test.each(['America/New_York', 'Asia/Kathmandu', 'Australia/Lord_Howe'])(
  'times read as the clocks of %s did',
  (timeZone) => {
    const clock = siteClock(timeZone);
    const format = new Intl.DateTimeFormat('sv', {
      timeZone,
      dateStyle: 'short',
      timeStyle: 'medium',
    });
    const times = fc.integer({ min: Date.UTC(2020, 0), max: Date.UTC(2027, 0) });
    fc.assert(
      fc.property(times, (atMs) => clock.text(atMs) === format.format(atMs)),
      { seed: 1, numRuns: 300 },
    );
  },
);

test("S9 a tablet's wildest time is still a date that a spreadsheet holds", () => {
  expect([-8.64e15, 8.64e15].map(siteClock('UTC').text)).toEqual([
    '1900-03-02 00:00:00',
    '9999-12-30 00:00:00',
  ]);
});
