import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { scheduledRoundId } from '../../../shared/answers/round-ref.ts';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import { updateDevice } from '../../../shared/devices/api.ts';
import { findingRef } from '../../../shared/findings/finding.ts';
import { getInbox } from '../../../shared/inbox/api.ts';
import { submitRequests, sync } from '../../../shared/protocol/api.ts';
import { getOversight } from '../../../shared/rounds/api.ts';
import { putSchedule } from '../../../shared/schedules/api.ts';
import { DAY_MS, HOUR_MS } from '../../../shared/time.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { unseenNotices } from '../notices/store.ts';
import { missedRoundsWork } from '../windows/missed.ts';

const server = await testServer();
const OK = { status: 'ok' } as const;

async function story() {
  server.clock.nowMs = Date.now();
  const plant = await server.plant();
  const tablet = await plant.enrol('Basement');
  // Or it would fall silent in the tests that let time pass.
  const parked = { name: 'Basement', parked: true };
  await plant.console.call(updateDevice, { params: { deviceId: tablet.deviceId }, body: parked });
  const inbox = (query = {}) => plant.console.call(getInbox, { query });
  const items = async () =>
    (await inbox()).items.filter(({ reason }) => reason !== 'nobody_alerted');
  const supervise = (kind: string, body: object) =>
    plant.console.call(submitRequests, { body: { requests: [newRequest(null, kind, body)] } });
  return {
    ...{ ...plant, tablet, inbox, items, supervise },
    round: newRound(plant.checklist),
    reasons: async () => (await items()).map(({ reason }) => reason),
    notes: async () => (await items()).flatMap((item) => ('notice' in item ? item.notice : [])),
  };
}

test('the worst is first, and every item is counted and can be paged to', async () => {
  const { publish, tablet, a, inbox } = await story();
  const reading = (label: string, max: number, more = {}) =>
    ({ id: randomUUID(), kind: 'reading', label, normal: { max }, ...more }) as const;
  const checks = [
    ...Array.from({ length: 8 }, (_, index) => reading(`Stack ${index}`, 450)),
    reading('Steam', 110),
    reading('Oil', 60, { severity: 'high' }),
    reading('Gas', 10, { critical: { max: 20 } }),
  ];
  const sections = [{ id: randomUUID(), title: 'Boiler 1', checks }];
  const checklist = await publish({ title: 'Boilers', sections });
  const [round, values] = [newRound(checklist), [...Array(8).fill(451), 148, 61, 21]];
  await tablet.sync(
    ...checksOf(checklist).map(({ id }, index) =>
      newConfirm(a.id, round, id, { value: { reading: values[index] } }),
    ),
  );

  const pages = [await inbox({ limit: 4 }), await inbox({ offset: 4 })];
  const titles = pages.flatMap(({ items }) => items.map((i) => 'finding' in i && i.finding.title));
  expect(titles.slice(0, 3)).toEqual(['Gas', 'Oil', 'Steam']);
  expect(new Set(titles).size).toBe(11);
  expect(pages[0]).toMatchObject({
    total: 11,
    counts: [{ reason: 'finding_new', urgency: 'critical', count: 11 }],
  });
});

test('a later, milder reading does not bury a worse one that nobody has seen', async () => {
  const { publish, tablet, a, items } = await story();
  const [steam, oil] = ['Steam', 'Oil'].map((label) => ({
    id: randomUUID(),
    kind: 'reading',
    label,
    normal: { max: 110 },
  }));
  const sections = [{ id: randomUUID(), title: 'Boiler 1', checks: [steam, oil] }];
  const checklist = await publish({ title: 'Boilers', sections });
  const read = ({ id }, reading: number) =>
    newConfirm(a.id, newRound(checklist), id, { value: { reading } });
  await tablet.sync(read(oil, 120), read(steam, 148), read(steam, 111));
  expect(await items()).toMatchObject([
    { finding: { title: 'Steam' } },
    { finding: { title: 'Oil' } },
  ]);
});

test('a High finding that has been seen stays until it has an owner', async () => {
  const { tablet, a, items, reasons, supervise } = await story();
  await tablet.sync(newRequest(a.id, 'finding.report', { title: 'Leak', severity: 'high' }));
  const [finding] = (await items()).flatMap((i) => ('finding' in i ? findingRef(i.finding) : []));
  await supervise('finding.acknowledge', { finding });
  expect(await reasons()).toEqual(['finding_unowned']);
  await supervise('finding.assign', { finding, assignee: 'Fitter' });
  expect(await reasons()).toEqual([]);
});

test('a note on an OK answer waits for a supervisor, however long and whatever replaces it', async () => {
  const { tablet, a, b, round, checkIds, notes, supervise } = await story();
  const smell = newConfirm(a.id, round, checkIds[0], { value: OK, note: 'Burning smell' });
  const seen = [smell.requestId];
  await tablet.sync(smell, newConfirm(b.id, round, checkIds[0], { value: OK, seen }));
  server.clock.nowMs += 400 * DAY_MS;
  expect(await notes()).toMatchObject([
    { text: 'Burning smell', byName: a.name, atMs: smell.createdAtMs, checkId: checkIds[0] },
  ]);

  const see = { noticeId: smell.requestId };
  const { receipts } = await tablet.sync(newRequest(a.id, 'notice.see', see));
  expect(receipts).toMatchObject([{ reason: 'not_allowed' }]);
  await supervise('notice.see', see);
  expect(await notes()).toMatchObject([{ kind: 'rejected' }]);
});

test("Can't read is listed once, and only where the check can be High or critical", async () => {
  const { publish, tablet, a, b, notes } = await story();
  const checks = [{ critical: { max: 160 } }, { severity: 'high' }, {}].map((more, index) => ({
    id: randomUUID(),
    kind: 'reading',
    label: `${index}`,
    normal: { max: 110 },
    ...more,
  }));
  const sections = [{ id: randomUUID(), title: 'Boiler 1', checks }];
  const round = newRound(await publish({ title: 'Boilers', sections }));
  const value = { unavailable: 'cannot_read' } as const;
  for (const { id } of checks) {
    const first = newConfirm(a.id, round, id, { value });
    await tablet.sync(first, newConfirm(b.id, round, id, { value, seen: [first.requestId] }));
  }
  expect((await notes()).map(({ kind, title }) => `${kind} ${title}`).sort()).toEqual([
    'unread 0',
    'unread 1',
  ]);
});

test('words that are only carried over are no news, and added ones are', async () => {
  const { tablet, a, b, round, checkIds, notes, supervise } = await story();
  const seen: string[] = [];
  async function answer(operatorId: string, more: object) {
    const confirm = newConfirm(operatorId, round, checkIds[0], { value: OK, seen, ...more });
    await tablet.sync(confirm);
    seen.push(confirm.requestId);
    const raised = await notes();
    for (const { id } of raised) await supervise('notice.see', { noticeId: id });
    return raised.length;
  }
  const photos = ['a'.repeat(64)];
  expect(await answer(a.id, { note: '  ' })).toBe(0);
  expect(await answer(a.id, { note: 'Warm' })).toBe(1);
  expect(await answer(b.id, { note: 'Warm' })).toBe(0);
  expect(await answer(b.id, { note: 'Warm', photos })).toBe(1);
  expect(await answer(b.id, { note: 'Warm and smoking', photos })).toBe(1);
  expect(await answer(a.id, { note: 'Warm and smoking', photos })).toBe(0);
});

test("a section's comment, a note on signing and a reason for skipping are listed", async () => {
  const { tablet, a, round, checklist, notes, supervise } = await story();
  const { id: sectionId, title } = checklist.sections[0] ?? {};
  await tablet.sync(
    newRequest(a.id, 'comment', { round, sectionId, text: 'Floor is wet' }, Date.now() - 2),
    newRequest(a.id, 'sign', { round, finishes: false }),
    newRequest(a.id, 'sign', { round, finishes: true, note: 'Door was open' }),
    newRequest(a.id, 'skip', { round: newRound(checklist), reason: 'Flooded' }),
  );
  await supervise('comment', { round, sectionId, text: "A supervisor's own words" });
  expect(await notes()).toMatchObject([
    { kind: 'note', text: 'Floor is wet', place: title, subject: round.id },
    { kind: 'note', text: 'Door was open' },
    { kind: 'skipped', text: 'Flooded' },
  ]);
});

test('each rejection is listed once, even of requests with no id or the same id', async () => {
  const { tablet, a, round, notes } = await story();
  const wrong = newConfirm(a.id, round, randomUUID(), { value: OK });
  const requests = ['junk', { kind: 1 }, wrong, { ...wrong, createdAtMs: 1 }];
  await tablet.sync(...requests);
  const { receipts } = await tablet.sync(...requests);
  expect((await notes()).map(({ seq }) => seq).sort()).toEqual(
    receipts.map(({ seq }) => seq).sort(),
  );
});

test('a conflict, work without a PIN and an amendment leave when they are put right', async () => {
  const { tablet, a, b, round, checkIds, reasons, supervise, console } = await story();
  const checkId = checkIds[0];
  const sides = [
    { ...newConfirm(a.id, round, checkId, { value: OK }), unverified: true },
    newConfirm(b.id, round, checkId, { value: { unavailable: 'not_running' } }),
  ];
  await tablet.sync(...sides);
  expect((await reasons()).sort()).toEqual(['conflict', 'round_unverified']);

  async function signOff() {
    const { changedSeq } = await console.call(getOversight, { params: { roundId: round.id } });
    await supervise('review', { round, throughSeq: changedSeq });
  }
  await supervise('vouch', { round, operatorId: a.id });
  await signOff();
  const seen = sides.map(({ requestId }) => requestId);
  await supervise('confirm', { round, checkId, value: OK, seen });
  expect(await reasons()).toEqual(['round_amended']);
  await signOff();
  expect(await reasons()).toEqual([]);
});

test('a round that went wrong stays until it is seen, or turns out to have been walked', async () => {
  const { console, checklist, checkIds, tablet, a, items, reasons, supervise, site } =
    await story();
  const midnightMs = Math.ceil(Date.now() / DAY_MS) * DAY_MS;
  const scheduleId = randomUUID();
  const repeat = { kind: 'hours', everyHours: 4, time: '00:00' } as const;
  const plan = { name: 'Four-hourly', repeat, dueMinutes: 120, graceMinutes: 60 };
  const save = (basedOn: number, status: 'active' | 'paused') =>
    console.call(putSchedule, {
      params: { scheduleId },
      body: { basedOn, checklistId: checklist.id, plan, status },
    });
  async function at(hours: number) {
    server.clock.nowMs = midnightMs + hours * HOUR_MS;
    await missedRoundsWork.run(server.deps, new AbortController().signal);
    return reasons();
  }
  function walk(opens: number, finishes: number) {
    const window = { scheduleId, opensAtMs: midnightMs + opens * HOUR_MS };
    const round = { ...newRound(checklist), id: scheduledRoundId(window), window };
    const requests = [
      ...checkIds.map((id) => newConfirm(a.id, round, id, { value: OK })),
      newRequest(a.id, 'sign', { round, finishes: true }),
    ];
    const createdAtMs = midnightMs + finishes * HOUR_MS;
    return tablet.sync(...requests.map((request) => ({ ...request, createdAtMs })));
  }
  server.clock.nowMs = midnightMs;
  await save(0, 'active');

  expect(await at(1)).toEqual([]);
  expect(await at(3)).toEqual(['round_overdue']);
  expect(await at(4.5)).toEqual(['round_no_record']);
  expect(await at(5)).toEqual(['round_missed']);
  await save(1, 'paused');
  expect(await at(24 * 20)).toEqual(['round_missed', 'round_missed']);

  await walk(0, 1);
  await walk(4, 7);
  expect(await reasons()).toEqual(['round_late']);
  await at(24 * 21);
  expect(await unseenNotices(server.deps.db, site.id)).toHaveLength(1);
  await supervise('notice.see', { noticeId: (await items())[0]?.noticeId });
  expect(await at(24 * 22)).toEqual([]);
});

test('a silent tablet is worse if it holds work, and leaves when it is heard', async () => {
  const { enrol, items } = await story();
  const tablet = await enrol('Roof');
  await tablet.sync();
  server.clock.nowMs += 9 * HOUR_MS;
  expect(await items()).toMatchObject([{ reason: 'tablet_silent', urgency: 'low' }]);
  await tablet.call(sync, { body: { cursor: null, requests: [], unsent: 3 } });
  expect(await items()).toEqual([]);
  server.clock.nowMs += 9 * HOUR_MS;
  expect(await items()).toMatchObject([{ urgency: 'medium', tablet: { name: 'Roof' } }]);
});
