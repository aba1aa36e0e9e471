import { attachCluster } from '../hosting/cluster/private-cluster.ts';
import { type DatabaseSettings, reach } from '../hosting/database/open-database.ts';
import { connect, type Db } from '../platform/database.ts';
import { createDeps, type Deps } from '../platform/deps.ts';
import { createLogger } from '../platform/logger.ts';
import { migrationState } from '../platform/migrate.ts';
import { UserError } from '../platform/user-error.ts';

export function depsOn(db: Db): Deps {
  return createDeps(db, createLogger('warn'));
}

/** By default it joins the private cluster of a running server, or runs it for the time being. */
export async function withDatabaseUrl<T>(
  { dataDir, databaseUrl }: DatabaseSettings,
  work: (url: string) => Promise<T>,
  cluster = attachCluster,
): Promise<T> {
  if (databaseUrl) return work(databaseUrl);
  const own = await cluster(dataDir);
  return work(own.url).finally(own.stop);
}

export function withConnection<T>(url: string, work: (db: Db) => Promise<T>): Promise<T> {
  const { db, close } = connect(url, 2);
  return work(db).finally(close);
}

/** For a command that may run beside a server, and so must not migrate under it. */
export function withDatabase<T>(
  settings: DatabaseSettings,
  work: (db: Db) => Promise<T>,
): Promise<T> {
  return withDatabaseUrl(settings, (url) =>
    withConnection(url, async (db) => {
      await reach(db);
      if ((await migrationState(db)).pending.length > 0) {
        throw new UserError(
          'This database is empty, or from an older ShiftCheck. Run "shiftcheck start" on it first.',
        );
      }
      return work(db);
    }),
  );
}
