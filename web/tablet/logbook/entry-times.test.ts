import { expect, test } from 'vitest';
import { DAY_MS } from '../../../shared/time.ts';
import { correctedTime, timeOf, withTimes } from './entry-times.ts';

const ZONE = 'America/New_York';
const msOf = (time: string) => Date.parse(`2026-${time}`);

test.each([
  ['Boiler 2', '01-05T08:59-05:00', '01-05T08:59-05:00'],
  ['02:10 cambio a caldera 2', '01-05T08:59-05:00', '01-05T02:10-05:00'],
  ['23:50 trip', '01-05T00:16-05:00', '01-04T23:50-05:00'],
  ['2:10 p.m. trip', '01-05T15:00-05:00', '01-05T14:10-05:00'],
  ['2：10切换', '01-05T08:59-05:00', '01-05T02:10-05:00'],
  ['3h15 purga', '01-05T08:59-05:00', '01-05T03:15-05:00'],
  ['10:45 the fitter is coming', '01-05T10:29-05:00', '01-05T10:29-05:00'],
  ['1:100 dilution', '01-05T08:59-05:00', '01-05T08:59-05:00'],
  ['01:50 before the clocks went back', '11-01T01:10-05:00', '11-01T01:50-04:00'],
])('"%s", begun at %s, is at %s however much later it is saved', (note, begun, expected) => {
  const draft = withTimes({ note, photos: [] }, msOf(begun), ZONE);
  const resumed = withTimes({ ...draft, note: `${note}.` }, msOf(begun) + DAY_MS, ZONE);
  expect(timeOf(resumed)).toBe(msOf(expected));
});

test('a time from the text stays undone as the writing goes on', () => {
  const undone = { note: '1:10 dilution', photos: [], begunAtMs: 5, leading: { minuteOfDay: 70 } };
  expect(timeOf(withTimes(undone, DAY_MS, ZONE))).toBe(5);
});

test.each([
  ['02:40 boiler 2', '02:10', '02:40'],
  ['01:55 boiler 2', '02:10', '01:55'],
  ['02:10 boiler 3', '02:10', '02:10'],
  ['02:40 boiler 2', '03:00', '03:00'],
])(
  'a correction to "%s", days later with the buttons at %s, is at %s',
  (note, buttons, expected) => {
    const at = (time: string) => msOf(`01-05T${time}-05:00`);
    const seen = { note: '02:10 boiler 2', happenedAtMs: at('02:10') };
    const fields = { note, photos: [], happenedAtMs: at(buttons), seen };
    expect(correctedTime(fields, at('09:00') + 3 * DAY_MS, ZONE)).toBe(at(expected));
  },
);
