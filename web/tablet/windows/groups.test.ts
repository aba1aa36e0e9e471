import { expect, test } from 'vitest';
import { NO_PIN } from '../../../shared/operators/pin.ts';
import type { Change } from '../../../shared/protocol/rows.ts';
import type { Plan } from '../../../shared/schedules/schedule.ts';
import { Mirror } from '../../view/mirror.ts';
import { gatherSheet } from '../handover/gather.ts';
import { toDoOf } from '../home/to-do.ts';
import { groupWindows } from './groups.ts';

const daily = (time: string) => ({ kind: 'daily', time }) as const;
const PLANS: Omit<Plan, 'graceMinutes'>[] = [
  { name: 'Chillers', repeat: daily('06:00'), crew: 'Cooling' },
  { name: 'Yard', repeat: daily('07:00') },
  { name: 'Boilers', repeat: daily('08:00'), crew: 'Boiler house' },
  {
    name: 'Valve',
    repeat: { kind: 'months', every: 3, start: '2026-04-01', time: '00:00' },
    openMonths: 1,
  },
];

const schedules = PLANS.map((partial, index): Change => {
  const id = `${index}1111111-2222-4333-8444-555555555555`;
  const plan = { ...partial, graceMinutes: 0 };
  const revisions = [{ ...plan, timeZone: 'UTC', fromMs: Date.parse('2026-01-01') }];
  const row = { id, checklistId: id, version: 1, status: 'active' as const, plan, revisions };
  return { type: 'schedule', key: id, seq: 1, row };
});
const ana = { id: 'ana', name: 'Ana', disabled: false, pin: NO_PIN, crews: ['boiler House'] };
const mirror = new Mirror({
  link: undefined,
  changes: [...schedules, { type: 'operator', key: 'ana', seq: 1, row: ana }],
  ...{ entries: [], photos: [], local: new Map() },
});

function shown(date: string, operatorId = 'ana') {
  const nowMs = Date.parse(`${date}T12:00Z`);
  const all = groupWindows(mirror, operatorId, nowMs);
  const due = toDoOf(mirror, operatorId, all, nowMs).flatMap(({ kind, subject }) =>
    kind === 'window' ? subject : [],
  );
  const groups = Object.entries({ ...all, due });
  return Object.fromEntries(
    groups.map(([name, windows]) => [name, windows.map((each) => each.scheduleName).join(' ')]),
  );
}

test("a crew's rounds come first for its members, and everybody has them all", () => {
  expect(shown('2026-03-01')).toMatchObject({
    due: 'Boilers Yard Chillers',
    next: 'Boilers Chillers',
  });
  expect(shown('2026-03-01', 'ben')).toMatchObject({
    due: 'Yard Chillers Boilers',
    next: 'Chillers',
  });
});

test.each([
  ['2026-03-17', '', false],
  ['2026-03-18', 'Valve', false],
  ['2026-03-31', 'Valve', false],
  ['2026-04-23', 'Valve', false],
  ['2026-04-24', '', true],
])(
  'on %s a quarterly test is coming (%s) or is part of the day’s work (%s)',
  (date, coming, isDue) => {
    const { due, ...others } = shown(date);
    expect([others.coming, due?.includes('Valve')]).toEqual([coming, isDue]);
    const { items } = gatherSheet(mirror, Date.parse(`${date}T12:00Z`)).rounds;
    expect(items.some(({ id }) => id.startsWith('3'))).toBe(isDue);
  },
);
