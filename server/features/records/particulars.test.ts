import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { exportTrail, listTrail } from '../../../shared/records/api.ts';
import { listSchedules, putSchedule } from '../../../shared/schedules/api.ts';
import { found } from '../../core/api/route.ts';
import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { busySite } from '../../testing/busy-site.ts';
import { apiClient, newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { csvRows } from './testing/files.ts';

const server = await testServer();
const siteId = await busySite(server);
const console = apiClient(server.fetch, { siteId }, server.admin.headers);

async function latest(type: string) {
  const { items } = await console.call(listTrail, { query: { limit: 50 } });
  return items.find((entry) => entry.type === type)?.about;
}

test.each([
  ['site.updated', /^Name: .+ → Busy plant · .*Idle minutes: 15 → 5$/],
  ['checklist.published', /^Version 2 · Title: .+ → Renamed · Changed 1$/],
  ['operator.updated', /^Disabled: no → yes · PIN reset$/],
  ['tablet.updated', /^Name: Test tablet → Spare · Parked as a spare: no → yes$/],
  ['member.updated', /^Role: Viewer → Supervisor$/],
  ['member.removed', /^Role: Supervisor → not set$/],
  ['api_token.created', /^May read$/],
  ['schedule.changed', /^Status: Active → Paused · .+$/],
  ['alert_channel.changed', /^Language: English → 简体中文 · Password or address changed$/],
])('the audit trail says what %s changed', async (type, about) => {
  expect(await latest(type)).toMatch(about);
});

test('it says which limit a new version moved', async () => {
  const plant = await server.plant();
  const check = { id: randomUUID(), kind: 'reading', label: 'Steam' };
  const section = { id: randomUUID(), title: 'Boiler' };
  const upTo = (max: number) => ({
    title: 'Night',
    sections: [{ ...section, checks: [{ ...check, normal: { min: 90, max } }] }],
  });
  const { id } = await plant.publish(upTo(120));
  await plant.publish(upTo(130), id, 1);
  const { items } = await plant.console.call(listTrail, { query: { limit: 1 } });
  expect(items[0]?.about).toBe('Version 2 · Changed 1 · Steam: Normal limits: 90 – 120 → 90 – 130');
});

test('it words codes, lists and shifts', async () => {
  const { id, checklistId, version, status, plan } = found((await console.call(listSchedules))[0]);
  const shifts = [{ name: 'Day', from: '06:00', to: '18:00' }];
  const repeats = [
    { kind: 'daily', time: '08:00' } as const,
    { kind: 'shifts' as const, shifts, weekdays: [1, 2] },
  ];
  for (const [index, repeat] of repeats.entries()) {
    const body = { checklistId, basedOn: version + index, status, plan: { ...plan, repeat } };
    await console.call(putSchedule, { params: { scheduleId: id }, body });
  }
  expect((await latest('schedule.changed'))?.split(' · ')).toEqual([
    'Repeats: Daily → Each shift',
    'Opens at: 08:00 → not set',
    'Shifts: not set → Day 06:00–18:00',
    'Days of the week: not set → Mon, Tue',
    plan.name,
  ]);
});

test("it says how a finding's severity and assignee changed", async () => {
  const report = newRequest(null, 'finding.report', { title: 'Leak', severity: 'high' });
  const finding = { id: report.requestId, title: 'Leak', severity: 'high' };
  const requests = [
    report,
    newRequest(null, 'finding.rate', { finding, severity: 'low' }),
    newRequest(null, 'finding.assign', { finding, assignee: 'Fitter' }),
  ];
  await console.call(submitRequests, { body: { requests } });
  expect(await latest('finding.rated')).toBe('Severity: High → Low');
  expect(await latest('finding.assigned')).toBe('Owner: not set → Fitter');
});

test('it tells a corrected logbook entry from a new one', async () => {
  const first = newRequest(null, 'logbook.write', { note: 'Boiler 1', photos: [] });
  const revises = { id: first.requestId, number: 1 };
  const second = newRequest(null, 'logbook.write', { note: 'Boiler 2', photos: [], revises });
  await console.call(submitRequests, { body: { requests: [first, second] } });
  expect(await latest('request.logbook.write')).toBe('Corrected · Boiler 2');
});

test("the CSV says the same, in the reader's language", async () => {
  const response = await console.call(exportTrail, { query: { kind: 'people', lang: 'zh-CN' } });
  expect(csvRows(Buffer.from(await response.arrayBuffer()))).toContainEqual(
    expect.objectContaining({ 内容: '角色：查看者 → 主管' }),
  );
});

test('an event as 0.1.0 wrote it, with no changes listed, gives the new value', async () => {
  await writeSite(server.deps, siteId, SYSTEM, async ({ append }) => {
    append({ type: 'operator.updated', data: { disabled: true } });
    append({ type: 'member.updated', data: { name: 'Ann', role: 'admin' } });
  });
  expect(await latest('operator.updated')).toBe('Operator disabled');
  expect(await latest('member.updated')).toBe('Admin');
});

test('it says what an answer was before, and who was vouched for', async () => {
  const plant = await server.plant();
  const [round, checkId] = [newRound(plant.checklist), plant.checkIds[0]];
  const first = newConfirm(plant.a.id, round, checkId, { value: { status: 'fail' } });
  const seen = [first.requestId];
  const second = newConfirm(plant.a.id, round, checkId, { value: { status: 'ok' }, seen });
  await (await plant.enrol()).sync(first, second);
  const requests = [newRequest(null, 'vouch', { round, operatorId: plant.a.id })];
  await plant.console.call(submitRequests, { body: { requests } });
  const { items } = await plant.console.call(listTrail, { query: { subject: round.id } });
  expect(items.map(({ about }) => about)).toEqual([
    'Operator A',
    expect.stringMatching(/: Fail → OK$/),
    expect.stringMatching(/: Fail$/),
  ]);
});

test('every event of a task, an outage or a notice names it', async () => {
  const { items } = await console.call(listTrail, { query: { limit: 500 } });
  const events = items.filter(({ type }) => /^(task|outage|notice)\.|^ORDER/.test(type));
  expect(events.length).toBeGreaterThan(8);
  expect(events.filter(({ subjectName }) => !subjectName)).toEqual([]);
});
