import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { isLong } from '../../schedules/repeat-kinds.ts';
import {
  fitted,
  HOUR_STEPS,
  planSchema,
  type Schedule,
  WEEKS_OF_MONTH,
} from '../../schedules/schedule.ts';
import { readDate } from './amounts.ts';
import type { ScheduleCells } from './cells.ts';
import { writePhrase } from './phrase.ts';
import { matchSchedules, readSchedule, writeSchedule } from './plans.ts';

const TODAY = Temporal.PlainDate.from('2027-05-12');

function reading(repeats: string) {
  const read = readSchedule({ repeats }, TODAY);
  if ('unread' in read) return undefined;
  const { repeat } = read.plan;
  return writePhrase(repeat).replace(' at 00:00', '') + (isLong(repeat) ? ` ${repeat.start}` : '');
}

test.each([
  [
    'every 3 months 2027-01-01',
    'quarterly|Every 3 Months|3-monthly|3 monthly|every three months|once a quarter|4 times a year|every quarter|trimestral|cada 3 meses|每季度|每三个月一次|每3月|ｅｖｅｒｙ ３ ｍｏｎｔｈｓ',
  ],
  [
    'every 6 months 2027-01-01',
    'semi-annually|half-yearly|twice a year|2x per year|6 months|semestral|dos veces al año|每半年',
  ],
  ['every 14 months 2027-05-01', 'every 14 months|每十四个月'],
  ['every 1 year 2027-01-01', 'Annual|yearly|once a year|1/year|anual|每年|每年一次'],
  ['every 5 years 2027-01-01', '5-yearly|every 5 yrs|cada cinco años|每5年'],
  [
    'every 1 year on day 15 2027-03-01',
    'yearly on 15 March|March 15th|every year on March 15|cada año el 15 de marzo|每年3月15日',
  ],
  [
    'every 1 year on the last Friday 2027-10-01',
    'last Friday of October|último viernes de octubre|每年十月最后一个周五',
  ],
  [
    'every 1 month on the first Tuesday 2027-01-01',
    'first Tuesday|1st Tue of the month|every first Tuesday|monthly, on the first Tuesday|primer martes de cada mes|每月第一个周二|每月第1个星期二',
  ],
  [
    'every 1 month on the second Tuesday 2027-01-01',
    'second Tuesday|every 2nd Tuesday of the month',
  ],
  [
    'every 3 months on the first Tuesday at 09:30 2027-02-01',
    'quarterly on the first Tuesday at 9:30am from 1 Feb 2027|自2027年2月1日起每季度第一个周二9点30分',
  ],
  [
    'every 2 weeks 2027-05-10',
    'fortnightly|every other week|2-weekly|every 2nd week|cada dos semanas|每两周',
  ],
  ['every 2 weeks 2027-05-13', 'every other Thursday|every 2 weeks on Thursdays'],
  ['every 90 days 2027-05-12', 'every 90 days|90 days|每90天'],
  ['monthly on day 1', 'monthly|every month|once a month|mensual|每月'],
  [
    'monthly on day 5',
    'monthly on the 5th|5th of every month|day 5|el 5 del mes|el 5 de cada mes|每月5日|每月5号',
  ],
  ['monthly on the last day', 'last day of the month|último día del mes|每月最后一天|月底'],
  ['monthly on day 1 at 08:00', 'monthly at 8|mensual a las 8:00'],
  ['weekly on Mon', 'weekly|every Monday|Mondays|los lunes|每周一|每周一次'],
  ['weekly at 14:00 on Mon, Thu', 'Mon and Thu at 2 pm|每周一、周四 14:00'],
  [
    'daily at 06:00, 18:00 on Mon, Tue, Wed, Thu, Fri',
    'weekdays at 6:00 and 18:00|daily 06:00, 18:00 Mon-Fri|lunes a viernes a las 6:00 y 18:00|周一至周五 6:00 18:00',
  ],
  ['daily', 'daily|every day|once a day|todos los días|每天|每日'],
  ['every 4 hours from 00:00', 'every 4 hours|4-hourly|4h|每4小时'],
  [
    undefined,
    'biweekly|bimonthly|biannual|every second Tuesday|twice a week|twice weekly|5 times a year|2 per month|fifth Monday|3rd month|1st quarter|every 11 years|every 0 months|every 1.5 months|every 5 hours|quarterly except August|monthly or weekly|monthly weekly|every 2 weeks on Mon, Tue|per OEM|every 500 hours|every 3|yearly from 01/04/2027|yearly from 2027-02-30|monthly on day 32|daily at 25:00|每周两次|每年13月|cada once meses|',
  ],
])('%s', (expected, phrases) => {
  for (const phrase of phrases.split('|'))
    expect([phrase, reading(phrase)]).toEqual([phrase, expected]);
});

test('a date is read only where it can mean one day', () => {
  for (const cell of [
    '2027-04-30',
    '2027/4/30',
    '30/04/2027',
    '4/30/2027',
    '30.4.2027',
    '30-Apr-2027',
    'April 30th, 2027',
    '30 de abril de 2027',
    '2027年4月30日',
  ])
    expect([cell, readDate(cell)]).toEqual([cell, '2027-04-30']);
  for (const cell of ['01/04/2027', '31/04/2027', '30/04/27', 'April 2027', '46507', 'soon'])
    expect([cell, readDate(cell)]).toEqual([cell, undefined]);
});

test.each<[Partial<ScheduleCells>, object]>([
  [{ window: 'a month', notice: '2 weeks' }, { plan: { openMonths: 1, noticeDays: 14 } }],
  [
    { window: '1 quarter', dueAfter: '30天', notice: '10' },
    { plan: { openMonths: 3, dueMinutes: 43_200, noticeDays: 10 } },
  ],
  [{ grace: '1,5 horas', notice: 'none' }, { plan: { graceMinutes: 90, noticeDays: 0 } }],
  [
    { repeats: 'monthly', window: '1 month' },
    { plan: { repeat: { kind: 'months' }, openMonths: 1 } },
  ],
  [{ window: '30' }, { unread: 'window' }],
  [{ window: '2 years' }, { unread: 'window' }],
  [{ starting: '01/04/2027' }, { unread: 'starting' }],
  [{ repeats: 'daily', notice: '3 days' }, { unread: 'notice' }],
  [{ crew: 'A, B' }, { unread: 'crew' }],
])('%j gives %j', (cells, expected) => {
  expect(readSchedule({ repeats: 'quarterly', ...cells }, TODAY)).toMatchObject(expected);
});

test.each<[ScheduleCells, number | undefined]>([
  [{ repeats: 'first Tuesday of each quarter' }, 24],
  [{ repeats: 'monthly on the 5th at 08:30', window: '', dueAfter: '' }, 15.5],
  [{ repeats: 'yearly on 15 March' }, 24],
  [{ repeats: 'every other Thursday' }, 24],
  [{ repeats: '每周一' }, 24],
  [{ repeats: 'first Tuesday', dueAfter: '2 days' }, 48],
  [{ repeats: 'first Tuesday', dueAfter: 'When it closes' }, undefined],
  [{ repeats: 'first Tuesday', window: '1 week' }, undefined],
  [{ repeats: 'quarterly', starting: '2027-02-01' }, undefined],
  [{ repeats: 'weekly' }, undefined],
  [{ repeats: 'daily on weekdays' }, undefined],
])('%j is due after %s hours', (cells, hours) => {
  const { plan } = readSchedule(cells, TODAY) as Schedule;
  expect(plan.dueMinutes).toBe(hours && hours * 60);
  expect(plan.openMinutes === undefined).toBe(!cells.window);
});

test("importing again follows a named day's end, and keeps a due time that somebody chose", () => {
  const due = (first: ScheduleCells, repeats: string) => {
    const before = readSchedule(first, TODAY) as Schedule;
    return (readSchedule({ repeats }, TODAY, before) as Schedule).plan.dueMinutes;
  };
  expect(due({ repeats: 'Mondays' }, 'Mondays at 14:00')).toBe(600);
  expect(due({ repeats: 'Mondays' }, 'quarterly')).toBeUndefined();
  expect(due({ repeats: 'Mondays', dueAfter: '2 hours' }, 'Fridays')).toBe(120);
  expect(due({ repeats: 'Mondays', dueAfter: 'when it closes' }, 'Mondays')).toBeUndefined();
});

test('a table changes the schedule that it is about, and keeps what it does not mention', () => {
  const stored = (id: string, cells: ScheduleCells) =>
    ({ id, checklistId: 'list', ...readSchedule(cells, TODAY) }) as Schedule;
  const later = TODAY.add({ months: 10 });
  const match = (all: Schedule[], ...table: ScheduleCells[]) =>
    matchSchedules(table, all, 'list', later);
  const test = stored('test', { repeats: 'every 14 months', crew: 'Boilers', window: '1 month' });
  const daily = stored('daily', { name: 'Walk', repeats: 'daily' });

  expect(match([daily, test], { repeats: '14-monthly' })).toMatchObject([
    { before: test, plan: test.plan },
  ]);
  expect(match([test], { repeats: 'every 7 months', crew: '' })).toMatchObject([
    { before: test, plan: { name: 'Every 7 months', openMonths: 1, crew: undefined } },
  ]);
  expect(
    match([daily, test], { name: 'walk', repeats: 'weekly' }, { name: 'Other', repeats: 'yearly' }),
  ).toMatchObject([{ before: daily }, { before: undefined }]);
});

test('any schedule is read back as it was written', () => {
  const int = (min: number, max: number) => fc.integer({ min, max });
  const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined });
  const time = fc.constantFrom('00:00', '06:30', '12:00', '23:59');
  const weekdays = fc.subarray([1, 2, 3, 4, 5, 6, 7], { minLength: 1 });
  const start = int(0, 3000).map((days) => TODAY.add({ days }).toString());
  const on = maybe(
    fc.oneof(
      fc.record({ day: int(1, 31) }),
      fc.record({ week: fc.constantFrom(...WEEKS_OF_MONTH), weekday: int(1, 7) }),
    ),
  );
  const name = fc.oneof(
    fc.string({ minLength: 1 }),
    fc.constantFrom('Day', '夜班', 'on Mon', 'A; 08:00-09:00'),
  );
  const kind = (...kinds: string[]) => fc.constantFrom(...kinds);
  const repeat = fc.oneof(
    fc.record({
      kind: kind('hours'),
      everyHours: fc.constantFrom(...HOUR_STEPS),
      time,
      weekdays: maybe(weekdays),
    }),
    fc.record({
      kind: kind('times'),
      times: fc.constant(['02:00', '14:30']),
      weekdays: maybe(weekdays),
    }),
    fc.record({
      kind: kind('shifts'),
      shifts: fc.array(fc.record({ name, from: time, to: time }), { maxLength: 3 }),
      weekdays: maybe(weekdays),
    }),
    fc.record({ kind: kind('daily', 'weekly'), time, weekdays: maybe(weekdays) }),
    fc.record({ kind: kind('monthly'), time, day: int(1, 31) }),
    fc.record({
      kind: kind('days', 'weeks', 'months', 'years'),
      every: int(1, 10),
      start,
      time,
      on,
    }),
  );
  const span = fc.oneof(
    fc.constant({}),
    fc.record({ openMinutes: int(1, 9e4), dueMonths: int(1, 12) }),
    fc.record({ openMonths: int(1, 12), dueMinutes: int(1, 9e4) }),
  );
  const rest = fc.record({
    repeat,
    graceMinutes: int(0, 3000),
    noticeDays: maybe(int(0, 366)),
    crew: maybe(fc.constant('Boilers')),
  });
  const property = fc.property(
    rest,
    span,
    fc.constantFrom('active', 'paused'),
    (rest, span, status) => {
      const parsed = planSchema.safeParse({ name: 'Test', ...rest, ...span }).data;
      fc.pre(parsed !== undefined);
      const schedule = { plan: fitted(parsed), status };
      expect(readSchedule(writeSchedule(schedule), TODAY)).toEqual(schedule);
    },
  );
  fc.assert(property, { seed: 16, numRuns: 500 });
});
