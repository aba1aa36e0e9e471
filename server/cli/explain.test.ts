import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { contentsOf } from '../hosting/backup/database.ts';
import { freePort } from '../hosting/cluster/postmaster.ts';
import { freshDatabase } from '../testing/postgres.ts';
import { explain } from './explain.ts';
import { withConnection } from './with-database.ts';

test("a database's refusal is one line, without the query's parameters", async () => {
  const url = await freshDatabase({ empty: true });
  const failing = withConnection(url, (db) => db.execute(sql`select ${'secret'} from sites`));
  expect(await failing.catch(explain)).toBe(
    'The database refused: relation "sites" does not exist',
  );
});

test('a database that is down is named without its password', async () => {
  const place = `127.0.0.1:${await freePort()}`;
  expect(await contentsOf(`postgres://me:secret@${place}/plant`).catch(explain)).toBe(
    `Cannot reach the database: connect ECONNREFUSED ${place}`,
  );
});

test("a fault of ShiftCheck's own is not explained away", () => {
  expect(explain(new TypeError('x is undefined'))).toBeUndefined();
});
