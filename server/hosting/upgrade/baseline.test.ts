import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { readEvents } from '../../core/log/read-events.ts';
import { PAGE_ROWS } from '../../platform/cursor-pages.ts';
import { faultsIn } from '../../testing/faults.ts';
import { testServer } from '../../testing/server.ts';
import { logBaseline } from './baseline.ts';

const server = await testServer();
const { db } = server.deps;

async function baselineSizes(siteId: string) {
  return (await readEvents(db, siteId, ['site.baselined'])).map(({ data }) => data.rows);
}

test("a big site's baseline comes in events of a bounded size, and still names each row", async () => {
  const [{ site }, untouched] = [await server.plant(), await server.plant()];
  await db.execute(sql`
    insert into returns (site_id, type, key, seq)
    select ${site.id}, 'round', n, 1 from generate_series(1, ${PAGE_ROWS + 7}::int) as n`);
  await db.transaction((tx) => logBaseline(tx));
  expect(await baselineSizes(site.id)).toEqual([PAGE_ROWS, 7]);
  expect(await baselineSizes(untouched.site.id)).toEqual([]);
  expect(await faultsIn(db, site.id)).toEqual([]);

  await db.execute(sql`update returns set seq = 2 where key = '42'`);
  expect(await faultsIn(db, site.id)).toEqual([
    expect.stringMatching('^returns/round/42 was altered'),
  ]);
});

test('a later baseline covers rewritten and deleted rows, and excuses no other table', async () => {
  const { site, a, checklist } = await server.plant();
  await db.execute(sql`update operators set name = upper(name) where site_id = ${site.id}`);
  await db.execute(sql`delete from operators where id = ${a.id}`);
  await db.execute(sql`update checklists set retired = true where site_id = ${site.id}`);
  await db.transaction((tx) => logBaseline(tx, ['operators']));
  expect(await baselineSizes(site.id)).toEqual([2]);
  expect(await faultsIn(db, site.id)).toEqual([
    expect.stringMatching(`^checklists/${checklist.id} was altered`),
  ]);
});
