import { createHash } from 'node:crypto';
import type { Sql } from 'postgres';
import { UserError } from '../../platform/user-error.ts';
import { waitFor } from '../../platform/wait-for.ts';
import { checkBackupFile } from './checksum.ts';
import { connected, contentsOf, databaseName, maintenanceUrl, urlFor } from './database.ts';
import { keptName } from './kept.ts';
import { loadDump } from './load-dump.ts';

// PostgreSQL lists a connection for a moment after its client has closed it.
const DISCONNECT_GRACE_MS = 1000;
const INSUFFICIENT_PRIVILEGE = '42501';
const OBJECT_IN_USE = '55006';

/**
 * Runs on the restored copy before the swap; throwing refuses the restore. `replacedUrl` is given
 * when the database to be replaced can be read as ShiftCheck's. Close all connections to both.
 */
export type Prepare = (restoredUrl: string, replacedUrl: string | undefined) => Promise<void>;

/** `keptAs` is the new name of the database that was replaced, if it held anything. */
export type Restored = { keptAs: string | undefined };

/** Loads a backup into a fresh database, checks it there, and swaps it in with one commit. */
export async function restore(url: string, file: string, prepare: Prepare): Promise<Restored> {
  const name = databaseName(url);
  await checkBackupFile(file);
  try {
    return await connected(maintenanceUrl(url), (admin) =>
      restoreThrough(admin, url, file, prepare),
    );
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === OBJECT_IN_USE) throw inUse(name);
    if (code !== INSUFFICIENT_PRIVILEGE) throw error;
    throw new UserError(
      `A restore needs a database user that owns "${name}" and may create databases: ${message}.`,
    );
  }
}

async function restoreThrough(
  admin: Sql,
  url: string,
  file: string,
  prepare: Prepare,
): Promise<Restored> {
  const name = databaseName(url);
  // The same name each time, so that the next restore clears up after one that crashed.
  const staging = `shiftcheck_restoring_${createHash('sha256').update(name).digest('hex').slice(0, 12)}`;
  const stagingUrl = urlFor(url, staging);
  const dropStaging = () => admin`drop database if exists ${admin(staging)} with (force)`;

  const [lock] = await admin`select pg_try_advisory_lock(hashtext(${staging})) as taken`;
  if (!lock?.taken) throw new UserError(`Another restore of "${name}" is under way.`);
  if (!(await waitFor(() => unused(admin, name), DISCONNECT_GRACE_MS))) throw inUse(name);
  const exists = (await admin`select from pg_database where datname = ${name}`).length > 0;
  // Being unreadable is a reason to restore, not an obstacle.
  const contents = exists ? await contentsOf(url).catch(() => 'damaged') : 'empty';
  if (contents === 'foreign') {
    throw new UserError(
      `The database "${name}" holds another program's tables. It was left alone.`,
    );
  }

  await dropStaging();
  await admin`create database ${admin(staging)} template template0 encoding 'UTF8'`;
  try {
    await loadDump(stagingUrl, file);
    if ((await contentsOf(stagingUrl)) !== 'shiftcheck') {
      throw new UserError(`${file} does not hold a ShiftCheck database.`);
    }
    await prepare(stagingUrl, contents === 'shiftcheck' ? url : undefined);

    const keptAs = exists ? keptName(name, Date.now()) : undefined;
    await admin.begin(async (swap) => {
      if (keptAs) await swap`alter database ${swap(name)} rename to ${swap(keptAs)}`;
      await swap`alter database ${swap(staging)} rename to ${swap(name)}`;
    });
    return { keptAs: contents === 'empty' ? undefined : keptAs };
  } catch (error) {
    // The first error is the one to report; a copy left behind goes with the next restore.
    await dropStaging().catch(() => {});
    throw error;
  }
}

async function unused(admin: Sql, name: string): Promise<true | undefined> {
  // Autovacuum has no user, and gives way to a rename by itself.
  const clients = await admin`
    select from pg_stat_activity where datname = ${name} and usesysid is not null`;
  return clients.length === 0 || undefined;
}

function inUse(name: string): UserError {
  return new UserError(
    `The database "${name}" is in use. Stop every ShiftCheck server that uses it, then restore again.`,
  );
}
