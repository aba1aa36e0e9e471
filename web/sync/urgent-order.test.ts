import { expect, test } from 'vitest';
import type { Value } from '../../shared/checklists/value.ts';
import { checklistVersionKey } from '../../shared/checklists/version-row.ts';
import type { Intent } from '../../shared/protocol/request.ts';
import { enrolledTablet } from '../store/testing/stub-server.ts';

const id = () => crypto.randomUUID();
const [checklistId, sectionId, pump, fan, gauge, gas] = [id(), id(), id(), id(), id(), id()];
const checks = [
  { id: pump, kind: 'status', label: 'Pump' },
  { id: gas, kind: 'reading', label: 'Gas', meter: true },
  { id: fan, kind: 'status', label: 'Fan' },
  {
    id: gauge,
    kind: 'reading',
    label: 'Gauge',
    normal: { min: 40, max: 60 },
    critical: { max: 90 },
  },
];
const [monday, tuesday] = [id(), id()].map((id) => ({ id, checklistId, checklistVersion: 1 }));
const [OK, FAIL] = [{ status: 'ok' }, { status: 'fail' }] as const;

const confirm = (round: typeof monday, checkId: string, value: Value): Intent => ({
  kind: 'confirm',
  body: { round, checkId, value, seen: [] },
});
const close = (checkId: string): Intent => ({
  kind: 'finding.close',
  body: {
    finding: { id: id(), title: 'Fault', severity: 'low', check: { checklistId, checkId } },
    note: 'Mended',
  },
});

/** The names of these taps in the order that the server gets them, one request a call. */
async function arrivalOf(taps: Record<string, Intent>) {
  const { server, drain, record } = await enrolledTablet();
  const row = { id: checklistId, version: 1, sections: [{ id: sectionId, checks }] };
  const key = checklistVersionKey(checklistId, 1);
  server.changes = [{ type: 'checklistVersion', key, seq: 1, row }];
  await drain();

  const { entries } = await record({ operatorId: id() }, Object.values(taps));
  const names = new Map(entries.map((each, at) => [each.request.requestId, Object.keys(taps)[at]]));
  const arrived: string[] = [];
  await drain({ batchRequests: 1 }, async (path, init) => {
    arrived.push(...JSON.parse(init.body).requests.map(({ requestId }) => names.get(requestId)));
    return server.fetch(path, init);
  });
  return arrived.join(' ');
}

test('T7 alarms go first, the latest of them first, each behind the start of its round', async () => {
  const order = await arrivalOf({
    skip: { kind: 'skip', body: { round: monday, reason: 'Shut' } },
    start: confirm(monday, fan, OK),
    high: confirm(monday, gauge, { reading: 61 }),
    fine: confirm(monday, pump, OK),
    sign: { kind: 'sign', body: { round: monday, finishes: true } },
    normal: confirm(tuesday, gauge, { reading: 60 }),
    report: { kind: 'finding.report', body: { title: 'Leak', severity: 'low' } },
  });
  expect(order).toBe('report skip start high fine sign normal');
});

test('T7 a critical answer goes ahead of alarms that were made after it', async () => {
  const order = await arrivalOf({
    start: confirm(monday, fan, OK),
    critical: confirm(monday, gauge, { reading: 91 }),
    fail: confirm(monday, pump, FAIL),
    report: { kind: 'finding.report', body: { title: 'Leak', severity: 'high' } },
  });
  expect(order).toBe('start critical report fail');
});

test("T7 a meter's alarm takes along the readings that the server will judge it by", async () => {
  const drop = confirm(tuesday, gas, { reading: 90 });
  const order = await arrivalOf({
    start: confirm(monday, fan, OK),
    fine: confirm(monday, pump, OK),
    earlier: confirm(monday, gas, { reading: 100 }),
    drop: { ...drop, body: { ...drop.body, previousReading: 100 } },
  });
  expect(order).toBe('start earlier drop fine');
});

test('T7 an alarm keeps its place among the confirms of its check and the closing of its finding', async () => {
  const order = await arrivalOf({
    monday: confirm(monday, gauge, { reading: 50 }),
    slip: confirm(monday, pump, FAIL),
    undone: confirm(monday, pump, OK),
    otherClose: close(fan),
    close: close(pump),
    tuesday: confirm(tuesday, gauge, { reading: 50 }),
    fan: confirm(tuesday, fan, OK),
    ok: confirm(tuesday, pump, OK),
    fail: confirm(tuesday, pump, FAIL),
    corrected: confirm(tuesday, pump, null),
    laterClose: close(pump),
  });
  expect(order).toBe(
    'tuesday monday slip undone close ok fail corrected otherClose fan laterClose',
  );
});
