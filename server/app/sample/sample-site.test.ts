import { expect, test } from 'vitest';
import { listConflicts } from '../../../shared/answers/api.ts';
import { listChecklists } from '../../../shared/checklists/api.ts';
import { limitsTextAt } from '../../../shared/checklists/formulas/text.ts';
import { listDocuments } from '../../../shared/documents/api.ts';
import { listFindings } from '../../../shared/findings/api.ts';
import { listHandovers } from '../../../shared/handover/api.ts';
import { getInbox } from '../../../shared/inbox/api.ts';
import { listOperators } from '../../../shared/operators/api.ts';
import { listOutages } from '../../../shared/outages/api.ts';
import { usesOf } from '../../../shared/readings/use.ts';
import { listEquipment } from '../../../shared/register/api.ts';
import { findEquipment, listPoints } from '../../../shared/register/machine-api.ts';
import { listRounds } from '../../../shared/rounds/api.ts';
import { listTasks } from '../../../shared/tasks/api.ts';
import { DAY_MS, wallDate } from '../../../shared/time.ts';
import { found } from '../../core/api/route.ts';
import { log } from '../../core/log/tables.ts';
import { wordsIn } from '../../core/words.ts';
import { users } from '../../features/access/tables.ts';
import { devicesOf } from '../../features/devices/devices.ts';
import { searchLogbook } from '../../features/logbook/search.ts';
import { windowsBetween } from '../../features/windows/windows.ts';
import { apiClient } from '../../testing/client.ts';
import { faultsIn } from '../../testing/faults.ts';
import { testServer } from '../../testing/server.ts';
import { addSampleSite } from './sample-site.ts';

const { deps, clock, admin } = await testServer();

async function sampleAt(time: string, timeZone: string, options = {}) {
  const nowMs = Date.parse(time);
  clock.nowMs = nowMs;
  const { id, name } = found((await deps.db.select().from(users))[0]);
  const site = await addSampleSite(deps, { kind: 'user', id, name }, timeZone, options);
  return { nowMs, site, console: apiClient(admin.fetch, { siteId: site.id }, admin.headers) };
}

const { nowMs, site, console } = await sampleAt('2026-03-09T10:00:01Z', 'America/New_York');

async function pointOf(code: string, label: string) {
  const { id } = found((await console.call(findEquipment, { query: { code } })).entry);
  const { items } = await console.call(listPoints, { query: { id } });
  return found(items.find(({ checks }) => checks[0]?.check.label === label));
}

test('the sample site has two weeks with one of everything, across a change of the clocks', async () => {
  const windows = await windowsBetween(deps.db, site.id, nowMs - 15 * DAY_MS, nowMs, nowMs);
  const unusual = windows.filter(({ state }) => state !== 'done');
  expect(unusual.map(({ state }) => state)).toEqual([
    'skipped',
    'incomplete',
    'missed',
    'late',
    'due',
    'due',
  ]);
  expect(unusual[2]?.waitingFor).toEqual([]);
  expect(await devicesOf(deps.db, site.id)).toEqual([]);

  const { items } = await console.call(listRounds, { query: { limit: 500 } });
  expect(items.length).toBeGreaterThan(35);
  expect(new Set(items.map(({ title }) => title))).toEqual(
    new Set(['Chiller plant sample', 'Boiler house sample', 'Feed pumps sample']),
  );
  expect(items.filter(({ conflicts }) => conflicts > 0)).toHaveLength(1);
  // Oil and the bearing three times each, the drip, the supply temperature and the pH.
  expect(items.filter(({ abnormal }) => abnormal > 0)).toHaveLength(9);
  expect(items.flatMap(({ started }) => started.flags ?? [])).toEqual(['unverified']);
  const reasons = (await console.call(getInbox)).counts.map(({ reason }) => reason);
  expect(reasons).toEqual(expect.arrayContaining(['task_decision', 'note', 'round_missed']));
  expect((await console.call(listHandovers)).items).toMatchObject([
    { acknowledged: { by: { name: 'Operator B' } }, sheet: { outages: { total: 1 } } },
  ]);
  expect(await console.call(listOutages)).toHaveLength(1);
  const checklists = await console.call(listChecklists);
  expect(checklists.filter(({ latestVersion }) => latestVersion > 1)).toHaveLength(1);
  expect(checklists.at(-1)).toMatchObject({ title: 'Server room sample', checkCount: 3 });

  const events = (await deps.db.select().from(log).orderBy(log.seq)).filter(
    (event) => event.siteId === site.id,
  );
  const timesMs = events.map(({ atMs }) => atMs);
  expect(timesMs).toEqual(timesMs.toSorted((a, b) => a - b));
  expect(timesMs.at(-1)).toBeLessThanOrEqual(nowMs);
});

test('its machines are in a tree, with codes, types, a barcode, a note and a diagram', async () => {
  const entries = await console.call(listEquipment);
  const inside = (place: string) =>
    entries
      .filter(({ parentId }) => parentId === entries.find(({ name }) => name === place)?.id)
      .map(({ code, type, name }) => (code ? `${code} ${type}` : name))
      .sort();
  expect(inside('Chiller plant')).toEqual(['CH-1 Chiller', 'Pumps', 'SB-1 Switchboard']);
  expect(inside('Boiler house')).toEqual([
    ...['B-1 Steam boiler', 'B-2 Steam boiler'],
    ...['FP-1 Feed pump', 'FP-2 Feed pump', 'GM-1 Meter'],
  ]);

  const { entry } = await console.call(findEquipment, { query: { code: '2000000004211' } });
  expect(entry).toMatchObject({ code: 'FP-1' });
  const { items } = await searchLogbook(deps.db, site.id, {});
  expect(items.flatMap(({ equipmentId }) => equipmentId ?? [])).toEqual([entry?.id]);
  expect(entries.filter(({ documents }) => documents)).toMatchObject([
    { name: 'Boiler house', documents: ['Valve diagram'] },
  ]);
  expect(await console.call(listDocuments)).toMatchObject([{ title: 'Valve diagram' }]);
});

test('a critical pH kept its instruction and its number, and was dealt with', async () => {
  const { items } = await console.call(listFindings, { query: { status: 'closed' } });
  expect(items).toMatchObject([{ title: 'Boiler water pH', place: 'Boiler 1', severity: 'high' }]);
  expect(items[0]?.actions.map(({ kind }) => kind)).toEqual(['acknowledge', 'comment', 'close']);
  expect(JSON.stringify(items)).toContain('Test a fresh sample.');
  expect(JSON.stringify(items)).toContain('555 0142');
});

test('delta T is worked out, and the flue has a limit that follows the feed water', async () => {
  const last = async (label: string) =>
    found((await pointOf('B-2', label)).readings.at(-1)).reading;
  const inlet = await last('Economiser water in');
  expect(await last('Economiser delta T')).toBe((await last('Economiser water out')) - inlet);
  const flue = await pointOf('B-2', 'Flue temperature');
  expect(flue.latest?.check).toMatchObject({ normal: { max: inlet + 70 } });
  const { check, section } = found(flue.checks[0]);
  expect(limitsTextAt({ check, section: found(section) })).toBe('≤ [Economiser water in] + 70 °C');
});

test('the gas meter was replaced with no gap in its use, and the burners count hours', async () => {
  const gas = usesOf((await pointOf('GM-1', 'Gas reading')).readings).slice(1);
  expect(gas.flatMap(({ across }) => across ?? [])).toHaveLength(1);
  expect(gas.filter(({ perDay = 0 }) => perDay < 2000 || perDay > 3000)).toEqual([]);
  const hours = usesOf((await pointOf('B-1', 'Burner run hours')).readings).slice(1);
  expect(hours.length).toBeGreaterThan(10);
  expect(hours.filter(({ perDay = 0 }) => perDay < 15 || perDay > 24)).toEqual([]);
});

test('the duty feed pump has one trend and one finding, from two lists', async () => {
  const { checks, readings } = await pointOf('FP-1', 'Bearing temperature');
  expect(checks.map(({ title }) => title)).toEqual(['Boiler house sample', 'Feed pumps sample']);
  expect(readings.filter(({ reading }) => reading > 75)).toHaveLength(3);
  const { items } = await console.call(listFindings, { query: { status: 'open' } });
  expect(items.filter(({ title }) => title === 'Bearing temperature')).toMatchObject([
    { actions: [{ kind: 'acknowledge' }] },
  ]);
});

test('the boiler crew has a contractor, who stays until the quarterly test has closed', async () => {
  expect(await console.call(listOperators)).toMatchObject([
    { name: 'Contractor A', crews: ['Boiler crew'], endDate: '2026-05-18' },
    { name: 'Operator A' },
    { name: 'Operator B', crews: ['Boiler crew'] },
  ]);
});

test('it agrees with its log', async () => {
  expect(await faultsIn(deps.db)).toEqual([]);
});

test.each([
  // As the weekly window closes; on a first Tuesday, five weeks from the next; after a leap day.
  ['en', '2026-03-09T03:00:00Z', 'Pacific/Kiritimati', '2026-04-07'],
  ['es', '2026-03-03T07:30:00Z', 'America/Mexico_City', '2026-04-07'],
  ['zh-CN', '2028-02-29T23:59:59Z', 'Asia/Kathmandu', '2028-03-07'],
] as const)('a demo in %s at %s in %s tells the same story', async (language, time, zone, test) => {
  const t = wordsIn(language);
  const { nowMs, site, console } = await sampleAt(time, zone, { isSettled: true, t });
  expect((await console.call(listConflicts)).items).toEqual([]);
  expect((await console.call(listChecklists)).map(({ title }) => title)).toEqual(
    expect.arrayContaining([t('sample.boiler.title'), t('sample.serverRoom.title')]),
  );
  expect((await console.call(listTasks)).items).toMatchObject([
    { task: { finding: { title: t('sample.chiller.noLeaks') } } },
  ]);
  const { items } = await console.call(listFindings, { query: { status: 'open' } });
  expect(items.map(({ title }) => title).sort()).toEqual(
    [
      ...[t('sample.chiller.noLeaks'), t('sample.chiller.oil'), t('sample.chiller.supply')],
      t('sample.feedPump.bearing'),
    ].sort(),
  );

  const inNotice = await windowsBetween(deps.db, site.id, nowMs, nowMs + 42 * DAY_MS, nowMs);
  const long = inNotice.filter(({ long }) => long);
  expect(long.map(({ opensAtMs }) => wallDate(opensAtMs, zone))).toEqual([test]);
  expect(long).toMatchObject([{ crew: t('sample.crew'), state: 'upcoming' }]);
});
