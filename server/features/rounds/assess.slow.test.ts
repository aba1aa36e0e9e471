import { randomUUID } from 'node:crypto';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { type RoundRef, scheduledRoundId } from '../../../shared/answers/round-ref.ts';
import type { Check, Condition } from '../../../shared/checklists/checklist.ts';
import type { Value } from '../../../shared/checklists/value.ts';
import { atTimes } from '../../../shared/import/cells/times.ts';
import { endOutage, startOutage } from '../../../shared/outages/api.ts';
import { exportCompliance, exportLogSheet, getCompliance } from '../../../shared/records/api.ts';
import { getRound, listRounds } from '../../../shared/rounds/api.ts';
import { type Assessment, assessmentSchema } from '../../../shared/rounds/assess.ts';
import { assessRecord } from '../../../shared/rounds/lines.ts';
import { listSchedules, putSchedule } from '../../../shared/schedules/api.ts';
import type { Repeat } from '../../../shared/schedules/schedule.ts';
import { updateSite } from '../../../shared/sites/api.ts';
import { HOUR_MS } from '../../../shared/time.ts';
import { getCalendar, listUnreachedChecks } from '../../../shared/windows/api.ts';
import { termsOf } from '../../../shared/windows/slots.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { bufferOf } from '../records/testing/files.ts';

const server = await testServer();
const hour = (hours: number) => Date.parse('2026-06-01T00:00Z') + hours * HOUR_MS;
const DAY = { from: '2026-06-01', to: '2026-06-01' };
const [OK, FAIL]: [Value, Value] = [{ status: 'ok' }, { status: 'fail' }];
const STARTS = ['06:00', '14:00', '22:00'];
const SHIFTS: Repeat = {
  kind: 'shifts',
  shifts: STARTS.map((from, index) => ({ name: from, from, to: STARTS[(index + 1) % 3] ?? '' })),
};

/** A plant on three shifts, where C needs B = OK, B needs A = OK, and the valve is for 20:00. */
async function shiftPlant() {
  server.clock.nowMs = hour(0);
  const plant = await server.plant();
  const { console, a: operator } = plant;
  const status = (label: string, appliesWhen?: Condition): Check => ({
    ...{ id: randomUUID(), kind: 'status' },
    ...{ label, appliesWhen },
  });
  const after = ({ id }: Check) => ({ answer: { checkId: id, isOneOf: ['ok'] } });
  const a = status('A');
  const b = status('B', after(a));
  const [c, valve, pump] = [
    status('C', after(b)),
    status('Valve', atTimes(['20:00'])),
    status('Pump'),
  ];
  const section = { id: randomUUID(), title: 'Hall', checks: [a, b, c, valve, pump] };
  const checklist = await plant.publish({ title: 'Plant', sections: [section] });
  const scheduleId = randomUUID();
  const schedule = (basedOn: number, repeat: Repeat) =>
    console.call(putSchedule, {
      params: { scheduleId },
      body: {
        ...{ basedOn, checklistId: checklist.id, status: 'active' },
        plan: { name: 'Shifts', repeat, graceMinutes: 0 },
      },
    });
  await schedule(0, SHIFTS);
  const tablet = await plant.enrol();

  /** With no `opens`, a round in no window. */
  async function refAt(opens?: number): Promise<RoundRef> {
    const window = opens === undefined ? undefined : { scheduleId, opensAtMs: hour(opens) };
    const terms = termsOf(window, await console.call(listSchedules), 'UTC');
    return {
      ...newRound(checklist),
      ...(window && { id: scheduledRoundId(window) }),
      window,
      terms,
    };
  }
  async function walk(at: number, round: RoundRef, given: [Check, Value][], sign?: object) {
    server.clock.nowMs = hour(at);
    const requests = [
      ...given.map(([{ id }, value]) => newConfirm(operator.id, round, id, { value })),
      ...(sign ? [newRequest(operator.id, 'sign', { round, finishes: true, ...sign })] : []),
    ];
    const { receipts } = await tablet.sync(
      ...requests.map((request) => ({ ...request, createdAtMs: hour(at) })),
    );
    expect(receipts.filter(({ outcome }) => outcome !== 'accepted')).toEqual([]);
  }
  const calendar = () => console.call(getCalendar, { query: { fromMs: hour(0), toMs: hour(24) } });

  /** What the list, the round's record and the calendar say of it, which must be the same. */
  async function assessed({ id }: RoundRef): Promise<Assessment> {
    const { assessment } = assessRecord(await console.call(getRound, { params: { roundId: id } }));
    const listed = (await console.call(listRounds)).items.find((round) => round.id === id);
    const { windows, unscheduled } = await calendar();
    const placed =
      windows.find(({ roundId }) => roundId === id)?.assessment ??
      unscheduled.find((round) => round.id === id);
    expect(assessmentSchema.parse(listed)).toEqual(assessment);
    expect(assessmentSchema.parse(placed)).toEqual(assessment);
    return assessment;
  }
  const stopPump = (until: number) =>
    console.call(startOutage, {
      body: {
        ...{ checklistId: checklist.id, sectionId: section.id, checkIds: [pump.id] },
        ...{ reason: 'Seal', untilMs: hour(until) },
      },
    });
  const logSheet = async () => {
    const input = { params: { checklistId: checklist.id }, query: DAY };
    return (await readSheet(await bufferOf(console.call(exportLogSheet, input)))).slice(4);
  };
  return {
    ...{ ...plant, checklist, section, tablet, operator, a, b, c, valve, pump },
    ...{ schedule, refAt, walk, calendar, assessed, stopPump, logSheet },
  };
}

const of010 = (ref: RoundRef): RoundRef => ({ ...ref, terms: undefined });

test('a timed check is asked in the shift that holds its time, and a chain ends at a Fail', async () => {
  const { a, pump, refAt, walk, assessed, calendar } = await shiftPlant();
  const [early, late] = [await refAt(6), await refAt(14)];
  const given: [Check, Value][] = [
    [a, FAIL],
    [pump, OK],
  ];
  await walk(7, early, given, {});
  await walk(15, late, given, {});
  expect(await assessed(early)).toMatchObject({ state: 'finished', checkCount: 2, abnormal: 1 });
  expect(await assessed(late)).toMatchObject({ state: 'incomplete', checkCount: 3 });
  const { windows } = await calendar();
  expect(windows.map(({ state }) => state)).toEqual(['done', 'incomplete', 'upcoming']);
});

test('a check that no window reaches is listed until a schedule reaches it', async () => {
  const { console, checklist, valve, schedule } = await shiftPlant();
  expect(await console.call(listUnreachedChecks)).toEqual([]);
  await schedule(1, { kind: 'shifts', shifts: [{ name: 'Day', from: '06:00', to: '18:00' }] });
  expect(await console.call(listUnreachedChecks)).toMatchObject([
    { checklistId: checklist.id, checks: [{ id: valve.id, name: 'Valve', section: 'Hall' }] },
  ]);
  await schedule(2, SHIFTS);
  expect(await console.call(listUnreachedChecks)).toEqual([]);
});

test('a round asks what the tablet that finished it asked, be that one of 0.1.0', async () => {
  const { a, b, c, pump, refAt, walk, assessed } = await shiftPlant();
  const [early, late] = [await refAt(6), await refAt(14)];
  await walk(7, of010(early), [[a, FAIL]]);
  expect(await assessed(early)).toMatchObject({ checkCount: 3, unanswered: 2 });
  await walk(8, early, [[pump, OK]], {});
  expect(await assessed(early)).toMatchObject({ state: 'finished', checkCount: 2 });

  await walk(15, late, [[a, OK]]);
  expect(await assessed(late)).toMatchObject({ state: 'unfinished', checkCount: 5 });
  const rest = [b, c, pump].map((check): [Check, Value] => [check, OK]);
  await walk(16, of010(late), rest, {});
  await walk(17, late, [], {});
  expect(await assessed(late)).toMatchObject({ state: 'finished', checkCount: 4 });
});

test('no later change to the schedule, the time zone or an outage alters a finished round', async () => {
  const { console, a, refAt, walk, assessed, schedule, stopPump } = await shiftPlant();
  const outage = await stopPump(48);
  const rounds = [await refAt(14), await refAt(), of010(await refAt()), of010(await refAt(6))];
  for (const round of rounds) await walk(20.5, round, [[a, FAIL]], {});
  const before = await Promise.all(rounds.map(assessed));
  expect(before).toMatchObject([2, 2, 3, 2].map((checkCount) => ({ checkCount, outOfService: 1 })));

  server.clock.nowMs = hour(21);
  await console.call(endOutage, { params: { outageId: outage.id } });
  await schedule(1, { kind: 'hours', everyHours: 1, time: '00:00' });
  // Here 06:00 UTC is 20:00, and 20:30 UTC is not.
  await console.call(updateSite, { body: { name: 'Moved', timeZone: 'Pacific/Kiritimati' } });
  expect(await Promise.all(rounds.map(assessed))).toEqual(before);
});

test('a finished round keeps the outages that its tablet showed, though it had no signal', async () => {
  const { console, a, refAt, walk, assessed, stopPump } = await shiftPlant();
  const ended = await stopPump(48);
  server.clock.nowMs = hour(1);
  await console.call(endOutage, { params: { outageId: ended.id } });
  const [excused, asked] = [await refAt(6), await refAt()];
  await walk(7, excused, [[a, FAIL]], { outageIds: [ended.id] });
  await walk(8, asked, [[a, FAIL]]);
  await stopPump(48);
  expect(await assessed(asked)).toMatchObject({ checkCount: 1, outOfService: 1 });
  await walk(9, asked, [], { outageIds: [] });
  expect(await assessed(excused)).toMatchObject({ state: 'finished', outOfService: 1 });
  expect(await assessed(asked)).toMatchObject({ state: 'incomplete', outOfService: 0 });
});

test('an answer counts, and is abnormal, even once its check no longer applies', async () => {
  const { a, c, refAt, walk, assessed } = await shiftPlant();
  const round = await refAt(6);
  await walk(7, round, [
    [c, FAIL],
    [a, FAIL],
  ]);
  expect(await assessed(round)).toMatchObject({ answered: 2, checkCount: 3, abnormal: 2 });
});

test('the log sheet and the compliance report tell the kinds of gap apart', async () => {
  const { console, a, refAt, walk, stopPump, logSheet } = await shiftPlant();
  await stopPump(48);
  await walk(15, await refAt(14), [[a, FAIL]], {});
  await walk(16, await refAt(), [], {});
  const sheet = await logSheet();
  expect(sheet.slice(0, 5).map((row) => row.slice(4))).toEqual([
    ['Fail !', 'No answer'],
    ['Does not apply', 'No answer'],
    ['Does not apply', 'No answer'],
    ['No answer', 'Does not apply'],
    ['Out of service: Seal', 'Out of service: Seal'],
  ]);
  expect(sheet.find(([name]) => name === 'State')?.slice(4)).toEqual([
    'Incomplete: 1 of 2 answered',
    'Incomplete: 0 of 3 answered',
  ]);

  const { total, shortfalls } = await console.call(getCompliance, { query: DAY });
  expect(total).toMatchObject({ incomplete: 1, done: 0 });
  expect(shortfalls[0]?.assessment).toMatchObject({ unanswered: 1, outOfService: 1 });
  const report = await bufferOf(console.call(exportCompliance, { query: DAY }));
  const rows = await readSheet(report, 'Rounds');
  expect([rows[0]?.slice(-4), rows.at(-1)?.slice(-4)]).toEqual([
    ['Answered', 'No answer', 'Out of service', 'Does not apply'],
    [1, 1, 1, 2],
  ]);
});

test('the log sheet gives each unit of a reading its own line', async () => {
  const { checklist, section, publish, walk, logSheet } = await shiftPlant();
  const id = randomUUID();
  for (const [index, unit] of ['psi', 'bar'].entries()) {
    const oil: Check = { id, label: 'Oil', kind: 'reading', unit };
    const content = { title: 'Plant', sections: [{ ...section, checks: [oil] }] };
    const version = await publish(content, checklist.id, index + 1);
    await walk(index + 1, newRound(version), [[oil, { reading: unit === 'psi' ? 95 : 6.8 }]]);
  }
  expect((await logSheet()).slice(0, 2)).toEqual([
    ['Hall', 'Oil', 'bar', null, null, 6.8],
    ['Hall', 'Oil', 'psi', null, 95, null],
  ]);
});

test('a time zone that does not exist is refused, since no round could be read with it', async () => {
  const { operator, a, tablet, refAt } = await shiftPlant();
  const round = { ...(await refAt()), terms: { timeZone: 'Nowhere/Plant' } };
  const { receipts } = await tablet.sync(newConfirm(operator.id, round, a.id, { value: OK }));
  expect(receipts).toMatchObject([{ outcome: 'rejected', reason: 'malformed' }]);
});
