import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { listHandovers } from '../../../shared/handover/api.ts';
import { fitted } from '../../../shared/handover/fit.ts';
import {
  MAX_LINES,
  MAX_LOGBOOK_IDS,
  MAX_METER_NAME_LENGTH,
  MAX_NEW_METERS,
  MAX_NOTE_LENGTH,
  type Sheet,
  sheetSchema,
} from '../../../shared/handover/handover.ts';
import { MAX_LINE_LENGTH, MAX_SHEET_NOTE_LENGTH } from '../../../shared/handover/line.ts';
import { getInbox } from '../../../shared/inbox/api.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { HOUR_MS, MINUTE_MS } from '../../../shared/time.ts';
import { newRequest } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();
const none = { items: [], total: 0 };
const SHEET: Sheet = { sinceMs: 0, rounds: none, findings: none, outages: none, unsentCount: 3 };

async function shiftChange(content = { note: 'Pump 2 is noisy', sheet: SHEET }) {
  const plant = await server.plant();
  const give = newRequest(plant.a.id, 'handover.give', content);
  const from = { id: plant.a.id, name: plant.a.name };
  const handover = { ...content, id: give.requestId, from, atMs: give.createdAtMs };
  return {
    plant,
    give,
    tablet: await plant.enrol(),
    acknowledge: (by: { id: string }) => newRequest(by.id, 'handover.acknowledge', { handover }),
    inbox: async () => (await plant.console.call(getInbox, { query: {} })).items,
    list: async () => (await plant.console.call(listHandovers)).items,
  };
}

test('another tablet pulls a handover, and anyone but its author acknowledges it there', async () => {
  const { plant, give, tablet, acknowledge, list } = await shiftChange();
  await tablet.sync(give);
  const other = await plant.enrol('Other');
  const pulled = (await other.sync()).changes.filter(({ type }) => type === 'handover');
  expect(pulled).toMatchObject([{ row: { note: 'Pump 2 is noisy', sheet: SHEET } }]);

  const first = acknowledge(plant.b);
  const { receipts } = await other.sync(acknowledge(plant.a), first, acknowledge(plant.b));
  expect(receipts.map(({ outcome }) => outcome)).toEqual(['rejected', 'accepted', 'accepted']);
  expect(await list()).toMatchObject([
    { from: { name: plant.a.name }, acknowledged: { requestId: first.requestId } },
  ]);
});

test('S12 an acknowledgement that arrives first says what was acknowledged', async () => {
  const { plant, give, tablet, acknowledge, list } = await shiftChange();
  await tablet.sync(acknowledge(plant.b));
  expect(await list()).toMatchObject([{ note: 'Pump 2 is noisy', sheet: SHEET }]);
  await tablet.sync(give);
  expect(await list()).toMatchObject([
    { given: { requestId: give.requestId }, acknowledged: { by: { name: plant.b.name } } },
  ]);
});

test('the fullest handover that the schema allows fits in a request', async () => {
  const line = '巡'.repeat(MAX_LINE_LENGTH);
  const full = <const Item>(item: Item) => ({
    items: Array.from({ length: MAX_LINES }, () => ({ ...item, id: randomUUID(), title: line })),
    total: 999,
  });
  const sheet: Sheet = {
    ...SHEET,
    rounds: full({ atMs: Date.now(), state: 'in_progress', overdue: true, byName: line }),
    findings: full({
      place: line,
      severity: 'medium',
      untold: true,
      critical: true,
      corrected: true,
    }),
    outages: full({ reason: line, untilMs: Date.now() }),
    newMeters: {
      items: Array.from({ length: MAX_NEW_METERS }, () => ({
        ...{ id: randomUUID(), title: line.slice(0, MAX_METER_NAME_LENGTH), atMs: Date.now() },
        replaced: { final: -Number.MAX_VALUE, start: -Number.MAX_VALUE },
      })),
      total: 999,
    },
    logbook: {
      ids: Array.from({ length: MAX_LOGBOOK_IDS }, () => randomUUID()),
      total: 999,
      earlierIds: [],
    },
  };
  const note = '巡'.repeat(MAX_NOTE_LENGTH);
  const { plant, give, tablet, acknowledge } = await shiftChange({ note, sheet });
  const { receipts } = await tablet.sync(give, acknowledge(plant.b));
  expect(receipts.map(({ outcome }) => outcome)).toEqual(['accepted', 'accepted']);

  const overfull: Sheet = {
    ...sheet,
    tasks: full({ sku: line, quantity: 9999, step: 'undelivered', byName: line }),
    notes: full({ text: '巡'.repeat(MAX_SHEET_NOTE_LENGTH), byName: line, atMs: Date.now() }),
  };
  expect(sheetSchema.safeParse(overfull).success).toBe(false);
  const cut = fitted(overfull);
  for (const list of [cut.rounds, cut.findings, cut.outages, cut.tasks])
    expect([(list?.items.length ?? 0) > MAX_LINES / 2, list?.total]).toEqual([true, 999]);
  expect(cut.notes).toEqual({ items: [], total: 999 });
  const next = await shiftChange({ note, sheet: cut });
  const sent = await next.tablet.sync(next.give, next.acknowledge(next.plant.b));
  expect(sent.receipts.map(({ outcome }) => outcome)).toEqual(['accepted', 'accepted']);
});

test('after an hour a handover is in the inbox, until it or a later one is acknowledged', async () => {
  const { plant, give, tablet, inbox } = await shiftChange();
  await tablet.sync(give);
  expect(await inbox()).toEqual([]);
  const atMs = Date.now() + HOUR_MS + MINUTE_MS;
  server.clock.nowMs = atMs;
  onTestFinished(() => {
    server.clock.nowMs = undefined;
  });
  const later = newRequest(plant.a.id, give.kind, give.body, atMs);
  await tablet.sync(later);
  // The later one, which nobody has taken either, does not hide it.
  expect(await inbox()).toMatchObject([{ handover: { id: give.requestId } }]);

  const from = { id: plant.a.id, name: plant.a.name };
  const handover = { ...give.body, id: later.requestId, from, atMs };
  await tablet.sync(newRequest(plant.b.id, 'handover.acknowledge', { handover }, atMs));
  expect(await inbox()).toEqual([]);
});

test('a handover that is taken without a PIN is put before a supervisor, once', async () => {
  const { plant, give, tablet, acknowledge, inbox } = await shiftChange();
  const withoutPin = () => ({ ...acknowledge(plant.b), unverified: true });
  await tablet.sync(give, withoutPin(), withoutPin());
  expect(await inbox()).toMatchObject([
    { reason: 'unverified_handover', notice: { subject: give.requestId, byName: plant.b.name } },
  ]);
});

test('S11 tablets carry the latest handovers; the console lists all and makes none', async () => {
  const { plant, give, tablet, list } = await shiftChange();
  await tablet.sync(give);
  const later = Array.from({ length: 6 }, () => newRequest(plant.b.id, give.kind, give.body));
  const { changes } = await tablet.sync(...later);
  expect(changes.filter(({ row }) => row === null)).toMatchObject([{ key: give.requestId }]);

  const requests = [newRequest(null, give.kind, give.body)];
  const { receipts } = await plant.console.call(submitRequests, { body: { requests } });
  expect(receipts).toMatchObject([{ reason: 'not_allowed' }]);
  expect(await list()).toHaveLength(7);
});
