import { expect, test } from 'vitest';
import {
  ENTRIES_KEPT,
  type LogbookEntry,
  MAX_CORRECTIONS,
  standing,
} from '../../../shared/logbook/kinds.ts';
import { sync } from '../../../shared/protocol/api.ts';
import { PROTOCOL } from '../../../shared/protocol/protocol.ts';
import { HOUR_MS, MINUTE_MS } from '../../../shared/time.ts';
import { newRequest } from '../../testing/client.ts';
import type { Plant } from '../../testing/plant.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();

function write(by: { id: string }, body: object, createdAtMs?: number) {
  return newRequest(by.id, 'logbook.write', { note: '', photos: [], ...body }, createdAtMs);
}

/** What a newly enrolled tablet is sent. */
async function carried(plant: Plant, protocol = PROTOCOL) {
  const tablet = await plant.enrol('Reader');
  const { changes } = await tablet.call(sync, { body: { cursor: null, requests: [], protocol } });
  return changes.flatMap(({ type, row }) => (type === 'logbook' ? (row as LogbookEntry) : []));
}

test('an entry reaches other tablets with its author, when it happened and when it was written', async () => {
  const plant = await server.plant();
  const nowMs = Date.now();
  const photos = ['ab'.repeat(32)];
  const earlier = write(
    plant.a,
    { note: 'Boiler 2', photos, happenedAtMs: nowMs - HOUR_MS },
    nowMs,
  );
  const tablet = await plant.enrol();
  await tablet.sync(earlier, write(plant.b, { note: 'Blowdown' }, nowMs));
  await tablet.sync(earlier);

  const stamp = { by: { name: plant.a.name }, atMs: nowMs };
  expect(await carried(plant)).toMatchObject([
    { revisions: [{ note: 'Boiler 2', photos, happenedAtMs: nowMs - HOUR_MS, stamp }] },
    { revisions: [{ note: 'Blowdown', happenedAtMs: nowMs }] },
  ]);
  expect(await carried(plant, 1)).toEqual([]);
});

test.each([
  ['0123', 'as they were made'],
  ['3210', 'backwards'],
  ['2031', 'shuffled'],
])('revisions that arrive in the order %s (%s) give the same entry', async (order) => {
  const plant = await server.plant();
  const nowMs = Date.now();
  const first = write(plant.a, { note: '20 L' }, nowMs);
  const id = first.requestId;
  const requests = [
    first,
    write(plant.a, { note: '25 L', revises: { id, number: 1 } }, nowMs + 1),
    write(plant.b, { note: '26 L', revises: { id, number: 1 } }, nowMs + 2),
    // Its writer saw both corrections, on a tablet whose clock is a little slow.
    write(plant.b, { revises: { id, number: 2, struck: true } }, nowMs - MINUTE_MS),
  ];
  const tablet = await plant.enrol();
  for (const index of order) await tablet.sync(requests[Number(index)]);
  expect(await carried(plant)).toMatchObject([
    { id, revisions: [{ note: '20 L' }, { note: '25 L' }, { note: '26 L' }, { struck: true }] },
  ]);
});

test.each(['012', '021', '120', '210'])(
  'one correction of the time and one of the words both stand, arriving as %s',
  async (order) => {
    const plant = await server.plant();
    const nowMs = Date.now();
    const seen = { note: '20 L', happenedAtMs: nowMs - MINUTE_MS };
    const first = write(plant.a, seen, nowMs);
    const keeping = (field: string) => ({ id: first.requestId, number: 1, keeps: [field] });
    const happenedAtMs = nowMs - HOUR_MS;
    const requests = [
      first,
      write(plant.a, { ...seen, happenedAtMs, revises: keeping('note') }, nowMs + 1),
      write(plant.b, { ...seen, note: '25 L', revises: keeping('happenedAtMs') }, nowMs + 2),
    ];
    const tablet = await plant.enrol();
    for (const index of order) await tablet.sync(requests[Number(index)]);
    expect((await carried(plant)).map(standing)).toMatchObject([{ note: '25 L', happenedAtMs }]);
  },
);

test('a correction past the limit is refused, and the original never is', async () => {
  const plant = await server.plant();
  const first = write(plant.a, { note: 'Original' });
  const corrections = Array.from({ length: MAX_CORRECTIONS + 1 }, (_, index) =>
    write(plant.a, { note: 'Again', revises: { id: first.requestId, number: index + 1 } }),
  );
  const { receipts } = await (await plant.enrol()).sync(...corrections, first);
  expect(receipts.filter(({ outcome }) => outcome === 'rejected')).toMatchObject([
    { requestId: corrections.at(-1)?.requestId, reason: 'not_allowed' },
  ]);
  expect((await carried(plant))[0]?.revisions).toHaveLength(MAX_CORRECTIONS + 1);
});

test('C2 an entry is at its true time whatever the clock said, and never in the future', async () => {
  const plant = await server.plant();
  const nowMs = Date.now();
  const slowMs = 3 * HOUR_MS;
  const chosen = { note: 'Chosen', happenedAtMs: nowMs - HOUR_MS };
  const tablet = await plant.enrol();
  await tablet.sync(
    { ...write(plant.a, { note: 'Slow clock' }, nowMs - slowMs), clockOffsetMs: -slowMs },
    { ...write(plant.a, chosen, nowMs - slowMs), clockOffsetMs: -slowMs },
    write(plant.a, { note: 'Tomorrow', happenedAtMs: nowMs + 24 * HOUR_MS }, nowMs),
    // A clock reset to 1970: ten minutes earlier by that clock, and a time copied from an entry.
    write(plant.a, { note: 'Reset', happenedAtMs: 50 * MINUTE_MS }, HOUR_MS),
    write(plant.a, chosen, HOUR_MS),
  );
  const revisions = (await carried(plant)).map(standing);
  const receivedAtMs = revisions[3]?.stamp.receivedAtMs ?? 0;
  expect(revisions.map(({ happenedAtMs }) => happenedAtMs)).toEqual([
    nowMs,
    nowMs - HOUR_MS,
    nowMs,
    receivedAtMs - 10 * MINUTE_MS,
    nowMs - HOUR_MS,
  ]);
});

test('an entry with neither words nor a photo is rejected', async () => {
  const plant = await server.plant();
  const { receipts } = await (await plant.enrol()).sync(write(plant.a, { note: ' ' }));
  expect(receipts).toMatchObject([{ outcome: 'rejected', reason: 'malformed' }]);
});

test('S11 tablets carry the entries that changed last, however far back they are dated', async () => {
  const plant = await server.plant();
  const tablet = await plant.enrol();
  const oldest = write(plant.a, { note: 'Oldest' });
  const rest = Array.from({ length: ENTRIES_KEPT - 1 }, () => write(plant.a, { note: 'Routine' }));
  const late = write(plant.b, { note: 'Late', happenedAtMs: Date.now() - 100 * HOUR_MS });
  await tablet.sync(oldest, ...rest, late);
  const ids = async () => (await carried(plant)).map(({ id }) => id);
  expect(await ids()).toEqual([...rest, late].map(({ requestId }) => requestId));

  await tablet.sync(
    write(plant.a, { note: 'Mended', revises: { id: oldest.requestId, number: 1 } }),
  );
  expect(await ids()).toEqual([...rest.slice(1), late, oldest].map(({ requestId }) => requestId));
});
