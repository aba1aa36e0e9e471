import { eq } from 'drizzle-orm';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { listLogbook } from '../../../shared/logbook/api.ts';
import { standing } from '../../../shared/logbook/kinds.ts';
import { loadPhoto } from '../../../shared/photos/api.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { exportAudit, exportLogbook, listTrail } from '../../../shared/records/api.ts';
import { DAY_MS, HOUR_MS } from '../../../shared/time.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { newRequest } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { operators } from '../operators/tables.ts';

const server = await testServer();
const plant = await server.plant();
const nowMs = Date.now();
const jpeg = new Uint8Array([0xff, 0xd8, 0xff, 1, 2, 3]);
const [sent, unsent] = [sha256Sync(jpeg), 'ab'.repeat(32)];

function write(by: { id: string } | null, note: string, hoursAgo: number, rest = {}) {
  const body = { note, photos: [], happenedAtMs: nowMs - hoursAgo * HOUR_MS, ...rest };
  return newRequest(by?.id ?? null, 'logbook.write', body);
}

const VALVE = 'Se cerró la VÁLVULA 2';
const BOILER = '已切换至２号锅炉';
const LEVEL = 'Tank at 50% on line_3';
const DOSED = '=25 L dosed';
const dosed = write(plant.a, '20 L dosed', 5, { photos: [sent, unsent] });
const corrected = write(plant.b, DOSED, 1, { revises: { id: dosed.requestId, number: 1 } });
const boiler = write(plant.a, BOILER, 3);
const tablet = await plant.enrol();
await tablet.sync(write(plant.a, VALVE, 3), dosed, boiler, corrected);
await plant.console.call(submitRequests, { body: { requests: [write(null, LEVEL, 100)] } });
await plant.console.call(loadPhoto, { params: { sha256: sent }, body: jpeg });

async function found(query = {}) {
  const { items } = await plant.console.call(listLogbook, { query });
  return items.map((entry) => standing(entry).note);
}

test.each([
  [{}, [DOSED, BOILER, VALVE, LEVEL]],
  [{ search: 'valvula  CERRO' }, [VALVE]],
  [{ search: 'válvula tank' }, []],
  [{ search: '2号锅' }, [BOILER]],
  [{ search: '%' }, [LEVEL]],
  [{ search: '_' }, [LEVEL]],
  [{ search: '\\ \' "' }, []],
  [{ search: '20' }, [DOSED]],
  [{ search: '2' }, [BOILER, VALVE]],
  [{ search: '5' }, []],
  [{ search: '50%' }, [LEVEL]],
  [{ search: '(2' }, []],
  [{ search: '"20"' }, [DOSED]],
  [{ who: 'operator b' }, [DOSED]],
  [{ who: 'Operator A', search: 'la' }, [VALVE]],
  [{ fromMs: nowMs - 3 * HOUR_MS, toMs: nowMs - HOUR_MS }, [BOILER, VALVE]],
])('a search for %j finds %j', async (query, notes) => {
  expect(await found(query)).toEqual(notes);
});

test.each(['2:10', '02:10', '6.5', '6,5'])('%s is found however it was written', async (search) => {
  const other = await server.plant();
  const notes = ['02:10 at 6,5 bar', '2:10 at 6.5 bar', '12:10 at 16.5 bar'];
  await (await other.enrol()).sync(...notes.map((note, index) => write(other.a, note, index + 1)));
  const { items } = await other.console.call(listLogbook, { query: { search } });
  expect(items.map((entry) => standing(entry).note)).toEqual(notes.slice(0, 2));
});

test('a renamed operator is found by either name', async () => {
  const other = await server.plant();
  await (await other.enrol()).sync(write(other.a, VALVE, 1), write(other.b, LEVEL, 1));
  await server.deps.db
    .update(operators)
    .set({ name: 'Michael' })
    .where(eq(operators.id, other.a.id));
  for (const who of ['michael', other.a.name]) {
    const { items } = await other.console.call(listLogbook, { query: { who } });
    expect(items.map((entry) => standing(entry).note)).toEqual([VALVE]);
  }
});

test('pages go by when entries happened, and lose none that share a time', async () => {
  const notes: string[] = [];
  let query: Record<string, number> | undefined = { limit: 1 };
  while (query) {
    const { items, next } = await plant.console.call(listLogbook, { query });
    notes.push(...items.map((entry) => standing(entry).note));
    query = next ? { limit: 1, before: next } : undefined;
  }
  expect(notes).toEqual([DOSED, BOILER, VALVE, LEVEL]);
});

test("another site's logbook has none of them", async () => {
  expect((await (await server.plant()).console.call(listLogbook)).items).toEqual([]);
});

test("a handover's entries are found, also one that has been corrected since", async () => {
  const none = { items: [], total: 0 };
  const logbook = { ids: [dosed.requestId, boiler.requestId], total: 2, earlierIds: [] };
  const sheet = { sinceMs: 0, rounds: none, findings: none, outages: none, unsentCount: 0 };
  const [give, older] = [{ ...sheet, logbook }, sheet].map((each) =>
    newRequest(plant.a.id, 'handover.give', { note: '', sheet: each }),
  );
  await tablet.sync(give, older);
  expect(await found({ handoverId: give?.requestId })).toEqual([DOSED, BOILER]);
  expect(await found({ handoverId: older?.requestId })).toEqual([]);
});

test('the CSV and the audit trail have every revision, under its own author', async () => {
  const csv = await plant.console.call(exportLogbook, { query: { search: 'dosed' } });
  const rows = (await csv.text()).trim().split('\r\n');
  const time = (atMs: number) => new Date(atMs).toISOString().slice(0, 19).replace('T', ' ');
  expect(rows.map((row) => row.split(',').slice(0, 4))).toEqual([
    ['When', 'What happened', 'State', 'Who'],
    [time(nowMs - 5 * HOUR_MS), '20 L dosed', 'Replaced', plant.a.name],
    [time(nowMs - HOUR_MS), `'${DOSED}`, 'Current', plant.b.name],
  ]);

  const trail = await plant.console.call(listTrail, { query: { subject: dosed.requestId } });
  expect(trail.items).toMatchObject([
    { who: plant.b.name, about: `Corrected · ${DOSED}`, group: 'handovers' },
    { who: plant.a.name, about: '20 L dosed' },
  ]);
});

test("the download for an audit holds the period's entries, and the photos that have arrived", async () => {
  const day = (atMs: number) => new Date(atMs).toISOString().slice(0, 10);
  const query = { from: day(nowMs - DAY_MS), to: day(nowMs) };
  const zip = await plant.console.call(exportAudit, { query });
  const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
  const text = (name: string) => new TextDecoder().decode(files[name]);
  expect(text('logbook.csv')).toContain(VALVE);
  expect(text('logbook.csv')).not.toContain(LEVEL);
  const photo = `logbook-photos/${sent}.jpg`;
  expect(Object.keys(files).filter((name) => name.endsWith('.jpg'))).toEqual([photo]);
  expect(JSON.parse(text('manifest.json')).files).toContainEqual({ name: photo, sha256: sent });
});
