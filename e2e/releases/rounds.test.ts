import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withConnection } from '../../server/cli/with-database.ts';
import { rounds } from '../../server/features/rounds/tables.ts';
import { restore } from '../../server/hosting/backup/restore.ts';
import { upgrade } from '../../server/hosting/upgrade/upgrade.ts';
import { freshDatabase } from '../../server/testing/postgres.ts';

test('of the rounds of 0.1.0, those that were only skipped are known as unwalked', async () => {
  const url = await freshDatabase({ empty: true });
  const dump = join(import.meta.dirname, '0.1.0', 'database.dump');
  await restore(url, dump, (copy) => withConnection(copy, upgrade));
  const all = (await withConnection(url, (db) => db.select().from(rounds))).map(
    ({ round }) => round,
  );
  const skipped = all.filter(({ skipped, started }) => skipped?.requestId === started.requestId);
  expect(skipped).not.toEqual([]);
  expect(all.filter(({ unwalked }) => unwalked)).toEqual(skipped);
});
