import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connected, urlFor } from '../hosting/backup/database.ts';
import { openCluster } from '../hosting/cluster/private-cluster.ts';
import { openDatabase } from '../hosting/database/open-database.ts';

const ADMIN_URL = 'SHIFTCHECK_TEST_POSTGRES';

/** Nothing in the shared cluster outlives the run. A test of a crash or a copy runs one of its own. */
const THROWAWAY = [
  '--fsync=off',
  '--full_page_writes=off',
  '--wal_compression=off',
  '--jit=off',
  // It would visit every finished test's database once a minute.
  '--autovacuum=off',
];

/** Global set-up for Vitest and Playwright. */
export default function startTestPostgres() {
  return startPostgres(THROWAWAY);
}

/** One real cluster, with a migrated database to copy. Gives the function that removes it. */
export async function startPostgres(settings: string[] = []) {
  const dataDir = await mkdtemp(join(tmpdir(), 'shiftcheck-test-'));
  const cluster = await openCluster(dataDir, settings);
  await (await openDatabase({ dataDir, databaseUrl: cluster.url })).close();
  process.env[ADMIN_URL] = urlFor(cluster.url, 'postgres');
  return async () => {
    await cluster.stop();
    await rm(dataDir, { recursive: true, force: true });
  };
}

/** The URL of a new database, with ShiftCheck's tables unless it is to be `empty`. */
export async function freshDatabase({ empty = false } = {}) {
  const adminUrl = process.env[ADMIN_URL] ?? '';
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const template = empty ? 'template0' : 'shiftcheck';
  await connected(adminUrl, (sql) => sql`create database ${sql(name)} template ${sql(template)}`);
  return urlFor(adminUrl, name);
}
