import { expect, test } from 'vitest';
import { idOfCode } from '../../../shared/equipment/equipment.ts';
import { listHandovers } from '../../../shared/handover/api.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { SEARCH_GROUPS, searchSite } from '../../../shared/search/api.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { pumpSite } from '../register/testing/pump-site.ts';
import { search } from './search.ts';

const server = await testServer();
const plant = await pumpSite(server);
const { a, b, daily, weekly } = plant;
await plant.merge(weekly.sectionId, daily.sectionId);
const house = await plant.add('Sala de máquinas');
await plant.edit(idOfCode('B-1'), { parentId: house });

const round = newRound(daily);
const none = { items: [], total: 0 };
const sheet = { sinceMs: 0, rounds: none, findings: none, outages: none, unsentCount: 0 };
const happenedAtMs = Date.UTC(2024, 2, 9, 12);
const note = newConfirm(a.id, round, daily.seal, {
  value: { status: 'ok' },
  note: 'Burning SMELL',
});
const comment = newRequest(b.id, 'comment', {
  round,
  sectionId: daily.sectionId,
  text: 'Se cerró la VÁLVULA 2',
});
const handover = newRequest(a.id, 'handover.give', { note: '已切换至２号锅炉', sheet });
const entry = newRequest(a.id, 'logbook.write', {
  note: 'НАСОС at 50% after the smell',
  photos: [],
  happenedAtMs,
});
const high = newConfirm(a.id, round, daily.pressure, { value: { reading: 12 } });
const tablet = await plant.enrol();
const equipment = { id: idOfCode('B-1'), name: 'Boiler' };
const tag = newRequest(a.id, 'tag.attach', { tag: 'QR-7781', equipment, ifTaken: 'Tag taken' });
await tablet.sync(tag, note, comment, handover, entry, high);

const finding = { id: high.requestId, title: 'Pressure', severity: 'medium' };
const act = (kind: string, body: object) =>
  newRequest(null, `finding.${kind}`, { finding, ...body });
await plant.console.call(submitRequests, {
  body: {
    requests: [
      act('comment', { note: 'Relief valve sticks' }),
      act('link', { workOrder: { number: 'WO-4471' } }),
      ...Array.from({ length: 30 }, () => act('comment', { note: 'Still waiting' })),
      act('close', { note: 'Replaced it', evidenceId: high.requestId }),
    ],
  },
});

const find = (q: string, more = {}) => plant.console.call(searchSite, { query: { q, ...more } });
const paths = {
  boiler: `/equipment/${idOfCode('B-1')}`,
  finding: `/findings/${high.requestId}`,
  note: `/rounds/${round.id}?check=${daily.seal}`,
  comment: `/rounds/${round.id}#entry-${comment.requestId}`,
  handover: `/handovers?id=${handover.requestId}`,
  entry: `/logbook?from=2024-03-09&to=2024-03-09#entry-${entry.requestId}`,
};

test.each([
  ['maquinas', [`/equipment/${house}`]],
  ['b1', [paths.boiler, expect.stringContaining(`${paths.boiler}#check-`)]],
  ['qr-7781', [paths.boiler, expect.stringContaining(`${paths.boiler}#check-`)]],
  ['relief STICKS', [paths.finding]],
  ['wo-4471', [paths.finding]],
  ['4471', [paths.finding]],
  ['447', []],
  ['smell', [paths.note, paths.entry]],
  ['pump smell', [paths.note]],
  ['valvula  CERRO', [paths.comment]],
  ['2号锅', [paths.handover]],
  ['насос', [paths.entry]],
  ['%', [paths.entry]],
  ['004471', [paths.finding]],
  ['wo-04471', [paths.finding]],
  ['.* \\ ( \' "', []],
  ['  ', []],
])('“%s” leads to its places', async (q, expected) => {
  const results = await find(q);
  const hits = SEARCH_GROUPS.flatMap((group) => results[group].hits);
  expect(hits.map(({ path }) => path)).toEqual(expected);
});

test.each([
  ['smells', 'smell', [paths.note, paths.entry]],
  ['that note about a smell?', 'smell', [paths.note, paths.entry]],
  ['sticking valves', 'stick valv', [paths.finding, paths.comment]],
  ['burned smells', 'burn smell', [paths.note]],
  ['切换的备注', '切换', [paths.handover]],
  ['maquinas xyzzy', 'maquina xyzzy', [`/equipment/${house}`]],
  ['smell', undefined, [paths.note, paths.entry]],
  ['xyzzy', undefined, []],
])('“%s” falls back, if it must, to what has most of “%s”', async (q, closest, expected) => {
  const results = await find(q);
  expect(results.closest).toBe(closest);
  const hits = SEARCH_GROUPS.flatMap((group) => results[group].hits);
  expect(hits.map(({ path }) => path)).toEqual(expected);
});

test('a check that two lists ask is one result, and a note is not found by its place alone', async () => {
  expect(await find('pump seal')).toMatchObject({
    checks: { total: 1, hits: [{ title: 'Seal', place: 'Feed pump' }] },
    notes: { total: 0 },
  });
});

test('a result says what it is, whose it is and what matched', async () => {
  expect((await find('boiler')).machines.hits).toMatchObject([
    { title: 'Boiler (B-1)', place: 'Sala de máquinas' },
  ]);
  expect((await find('relief')).findings.hits).toMatchObject([
    { kind: 'closed_finding', title: 'Pressure', excerpt: 'Relief valve sticks' },
  ]);
  expect((await find('smell', { limit: 1 })).notes).toMatchObject({
    total: 2,
    hits: [{ title: 'Seal', place: 'Feed pump', excerpt: 'Burning SMELL', byName: a.name }],
  });
});

test('a handover has an address of its own', async () => {
  await tablet.sync(newRequest(b.id, 'handover.give', { note: '', sheet }));
  const { items } = await plant.console.call(listHandovers, { query: { id: handover.requestId } });
  expect(items.map(({ id }) => id)).toEqual([handover.requestId]);
});

test('another site finds none of it', async () => {
  const other = await server.plant();
  for (const q of ['boiler', 'relief', 'smell', 'valvula', '锅炉']) {
    const results = await other.console.call(searchSite, { query: { q } });
    expect(SEARCH_GROUPS.map((group) => results[group].total)).toEqual([0, 0, 0, 0]);
  }
});

test('a long history is searched in stretches, which miss and repeat nothing', async () => {
  const busy = await server.plant();
  const texts = Array.from({ length: 11 }, (_, n) => `drip ${n}`);
  const write = (note: string, n: number) =>
    n % 3 === 0
      ? newRequest(busy.a.id, 'logbook.write', { note, photos: [], happenedAtMs })
      : newConfirm(busy.a.id, newRound(busy.checklist), busy.checkIds[0], {
          value: { status: 'ok' },
          note,
        });
  await (await busy.enrol()).sync(...texts.map(write));

  const stretches: (string | undefined)[][] = [];
  let before: number | undefined;
  do {
    const { notes, older } = await search(server.deps.db, busy.site.id, { q: 'drip', before }, 3);
    stretches.push(notes.hits.map(({ excerpt }) => excerpt));
    before = older?.seq;
  } while (before);
  expect(stretches.length).toBeGreaterThan(2);
  expect(stretches.flat().sort()).toEqual(texts.sort());
});
