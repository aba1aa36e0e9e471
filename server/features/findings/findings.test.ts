import { randomUUID } from 'node:crypto';
import { and, eq, inArray } from 'drizzle-orm';
import { beforeEach, expect, test } from 'vitest';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import {
  type FindingFilter,
  getFinding,
  getRaisedFindings,
  listFindingEntries,
  listFindings,
} from '../../../shared/findings/api.ts';
import type { FindingNews } from '../../../shared/findings/finding.ts';
import { MAX_BATCH_REQUESTS, submitRequests } from '../../../shared/protocol/api.ts';
import { HOUR_MS } from '../../../shared/time.ts';
import { chillerPlantSample } from '../../app/sample/checklists.ts';
import { log } from '../../core/log/tables.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();
const START_MS = Date.UTC(2040, 0, 1);
const hour = (hours: number) => START_MS + hours * HOUR_MS;
beforeEach(() => {
  server.clock.nowMs = undefined;
});

/** A site whose oil pressure is normal from 44 to 57. Its requests are made at a given hour. */
async function oilPlant() {
  const plant = await server.plant();
  const checklist = await plant.publish(chillerPlantSample(randomUUID));
  const checkId = checksOf(checklist)[2]?.id ?? '';
  const tablet = await plant.enrol();
  server.clock.nowMs = hour(10_000);

  const read = (reading: number, at: number, seen: string[] = [], round = newRound(checklist)) => ({
    ...newConfirm(plant.a.id, round, checkId, { value: { reading }, seen }),
    createdAtMs: hour(at),
    round,
  });
  const refTo = (id: string) => ({
    ...{ id, title: 'Oil pressure', severity: 'medium' },
    check: { checklistId: checklist.id, checkId },
  });
  return {
    plant,
    tablet,
    read,
    correct: (wrong: ReturnType<typeof read>, reading: number, at: number) =>
      read(reading, at, [wrong.requestId], wrong.round),
    act: (kind: string, id: string, at: number, body: object = { note: kind }) =>
      newRequest(plant.a.id, `finding.${kind}`, { finding: refTo(id), ...body }, hour(at)),
    supervise: (kind: string, id: string, body: object = {}) =>
      plant.console.call(submitRequests, {
        body: {
          requests: [
            newRequest(null, `finding.${kind}`, { finding: refTo(id), ...body }, hour(10_000)),
          ],
        },
      }),
    list: async (query: FindingFilter = {}) =>
      (await plant.console.call(listFindings, { query })).items,
    get: (findingId: string) => plant.console.call(getFinding, { params: { findingId } }),
    async news() {
      const types = inArray(log.type, ['finding.opened', 'finding.worsened']);
      const events = await server.deps.db
        .select()
        .from(log)
        .where(and(eq(log.siteId, plant.site.id), types))
        .orderBy(log.seq);
      return events.map(({ data }) => JSON.parse(data) as FindingNews);
    },
  };
}

test('S7 abnormal answers share one finding, which is raised again only when clearly worse', async () => {
  const { tablet, read, list, news, get, supervise } = await oilPlant();
  const first = read(61, 2);
  await tablet.sync(read(50, 1), first);
  await supervise('acknowledge', first.requestId);
  await tablet.sync(read(61.5, 3), read(50, 4));
  expect(await list({ status: 'raised' })).toEqual([]);

  const worse = read(70, 5);
  await tablet.sync(worse, read(30, 6), read(70, 7), read(30, 8), worse);
  expect(await list()).toMatchObject([
    { id: first.requestId, timesSeen: 6, attention: 'worsened' },
  ]);
  expect((await get(worse.requestId)).id).toBe(first.requestId);
  expect(await list({ roundId: worse.round.id })).toHaveLength(1);
  expect(await news()).toMatchObject([
    {
      cause: 'opened',
      title: 'Oil pressure',
      place: 'Chiller',
      entry: { value: { reading: 61 }, unit: 'psi', normal: { max: 57 } },
    },
    { cause: 'reading', entry: { value: { reading: 70 }, stamp: { by: { name: 'Operator A' } } } },
    { cause: 'reading', entry: { abnormal: 'low' } },
  ]);
});

test('S7 an abnormal answer that is in conflict opens a finding', async () => {
  const { tablet, read, list } = await oilPlant();
  const normal = read(50, 1);
  const { receipts } = await tablet.sync(normal, read(61, 1, [], normal.round));
  expect(receipts[1]?.outcome).toBe('conflict');
  expect(await list({ status: 'open' })).toHaveLength(1);
});

test.each(['in order', 'reversed'])(
  'S7 a corrected reading leaves its finding open and marked, arriving %s',
  async (order) => {
    const { tablet, read, correct, list, news } = await oilPlant();
    const slip = read(500, 1);
    const requests = [slip, correct(slip, 50, 1.1)];
    for (const request of order === 'reversed' ? requests.reverse() : requests) {
      await tablet.sync(request);
    }
    expect(await list({ status: 'open' })).toMatchObject([
      { id: slip.requestId, corrected: { from: { reading: 500 }, to: { reading: 50 } } },
    ]);

    // The slip must not hide a real fault that is smaller than it.
    await tablet.sync(read(60, 5));
    expect((await list())[0]?.corrected).toBeUndefined();
    expect((await news()).map(({ cause }) => cause)).toEqual(['opened', 'reading']);
  },
);

test('a slip corrected to a smaller fault is not raised again, and sets the level', async () => {
  const { tablet, read, correct, news } = await oilPlant();
  const slip = read(600, 1);
  await tablet.sync(slip, correct(slip, 60, 1.1), read(60, 5));
  expect(await news()).toHaveLength(1);
  await tablet.sync(read(70, 9));
  expect(await news()).toHaveLength(2);
});

test('adding a note to an answer is no correction, no second sighting and no new finding', async () => {
  const { tablet, read, correct, act, list } = await oilPlant();
  const first = read(61, 1);
  await tablet.sync(first, act('close', first.requestId, 2), correct(first, 61, 3));
  const all = await list();
  expect(all).toMatchObject([{ timesSeen: 1, closed: { note: 'close' } }]);
  expect(all[0]?.corrected).toBeUndefined();
});

test('an answer from before the close joins the closed finding; a later one opens another', async () => {
  const { plant, tablet, read, act, list, news, get } = await oilPlant();
  const [first, late, again] = [read(61, 1), read(60, 2), read(61, 9)];
  await tablet.sync(first);
  const { changes } = await tablet.sync(act('close', first.requestId, 5), late);
  expect(changes.filter(({ type }) => type === 'finding')).toMatchObject([{ row: null }]);
  expect(await list()).toMatchObject([{ timesSeen: 2, closed: {} }]);
  expect(await news()).toHaveLength(1);

  const reopen = act('reopen', first.requestId, 10);
  await tablet.sync(again, reopen);
  expect(await list({ status: 'open' })).toMatchObject([{ id: again.requestId }]);
  expect((await get(reopen.requestId)).id).toBe(again.requestId);
  const fresh = await (await plant.enrol()).sync();
  expect(fresh.changes.filter(({ type }) => type === 'finding')).toMatchObject([
    { key: first.requestId, row: null },
    { key: again.requestId },
  ]);
});

test('what a tablet does without having heard of a close goes to the finding that is open', async () => {
  const { tablet, read, act, list } = await oilPlant();
  const [first, again] = [read(61, 1), read(61, 9)];
  const id = first.requestId;
  await tablet.sync(first, act('close', id, 5));
  await tablet.sync(again, act('comment', id, 2), act('rate', id, 10, { severity: 'high' }));
  expect(await list()).toMatchObject([
    { id: again.requestId, severity: 'high', actions: [{ kind: 'rate' }] },
    { id, actions: [{ kind: 'close' }, { kind: 'comment' }] },
  ]);
});

test('a close that was made before the fault was seen again leaves the finding open', async () => {
  const { tablet, read, act, get } = await oilPlant();
  const [first, again] = [read(61, 1), read(61, 6)];
  const close = (evidenceId: string) =>
    act('close', first.requestId, 3, { note: 'Done', evidenceId });
  await tablet.sync(first, again, close(first.requestId));
  expect((await get(first.requestId)).closed).toBeUndefined();
  expect((await get(first.requestId)).actions).toMatchObject([{ note: 'Done', overtaken: true }]);

  // Whoever had seen the latest evidence closes it, whatever the clocks say.
  await tablet.sync(close((await get(first.requestId)).lastEvidence?.requestId ?? ''));
  expect((await get(first.requestId)).closed).toBeDefined();
});

test('a comment lands on the finding that its answer joined, even if it arrives first', async () => {
  const { tablet, read, act, list } = await oilPlant();
  const [theirs, mine, next] = [read(61, 1), read(61, 2), read(61, 3)];
  await tablet.sync(theirs, mine, act('comment', mine.requestId, 2));
  await tablet.sync(act('comment', next.requestId, 3), next);
  expect(await list()).toMatchObject([{ id: theirs.requestId, timesSeen: 3, actions: [{}, {}] }]);
});

test("S12 a finding's requests, sent again in reverse, give the same finding", async () => {
  const { tablet, read, act, list } = await oilPlant();
  const first = read(61, 1);
  const id = first.requestId;
  const close = act('close', id, 4, { note: 'Seal replaced', evidenceId: id });
  for (const request of [close, read(62, 3), act('comment', id, 2), first])
    await tablet.sync(request);
  expect(await list()).toMatchObject([
    { id, opened: { requestId: id }, timesSeen: 2, closed: { note: 'Seal replaced' } },
  ]);

  await tablet.sync(act('reopen', id, 6), act('close', id, 5));
  expect(await list({ status: 'raised' })).toMatchObject([{ id, attention: 'worsened' }]);
});

test('a tablet reports and raises; only the console assigns and lowers', async () => {
  const { plant, tablet, read, act, supervise, get, list } = await oilPlant();
  const body = { title: 'Door 100% stuck', severity: 'low' };
  const report = newRequest(plant.a.id, 'finding.report', body, hour(1));
  const id = report.requestId;
  const { receipts } = await tablet.sync(
    report,
    act('rate', id, 2, { severity: 'high' }),
    act('rate', id, 3, { severity: 'low' }),
    act('assign', id, 4, { assignee: 'Me' }),
    act('close', id, 5, { note: ' ' }),
    act('comment', id, 6, {}),
    read(61, 7),
  );
  expect(receipts.flatMap(({ reason }) => reason ?? [])).toEqual([
    'not_allowed',
    'malformed',
    'malformed',
  ]);
  expect(await plant.console.call(getRaisedFindings)).toMatchObject({
    count: 2,
    pressing: [{ id, severity: 'high' }, { severity: 'medium' }],
  });

  await supervise('assign', id, { assignee: 'Locksmith' });
  await supervise('rate', id, { severity: 'low' });
  expect(await get(id)).toMatchObject({ severity: 'low', assignee: 'Locksmith' });
  for (const filter of [{ search: 'locksm' }, { search: '%' }, { severity: 'low' as const }]) {
    expect(await list(filter)).toMatchObject([{ id }]);
  }
  const other = await server.plant();
  await expect(other.console.call(getFinding, { params: { findingId: id } })).rejects.toMatchObject(
    {
      code: 'not_found',
    },
  );
});

test('a year of four sightings a day keeps the row small, and the history whole', async () => {
  const { plant, tablet, read, list } = await oilPlant();
  const year = Array.from({ length: 1460 }, (_, index) => read(60 + (index % 7), index * 6));
  for (let start = 0; start < year.length; start += MAX_BATCH_REQUESTS) {
    await tablet.sync(...year.slice(start, start + MAX_BATCH_REQUESTS));
  }
  const [row] = await list();
  expect(row).toMatchObject({ timesSeen: 1460 });
  expect(JSON.stringify(row).length).toBeLessThan(6000);

  const params = { findingId: year[0]?.requestId ?? '' };
  let count = 0;
  for (let before: number | null = 2 ** 30; before; ) {
    const query: Record<string, number> = { before, limit: 500 };
    const page = await plant.console.call(listFindingEntries, { params, query });
    count += page.items.length;
    before = page.next;
  }
  expect(count).toBe(1460);
});
