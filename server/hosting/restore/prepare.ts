import { and, desc, eq, notInArray } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { log } from '../../core/log/tables.ts';
import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { type SiteRow, sites } from '../../core/sites/tables.ts';
import { readAccounts } from '../../features/access/identity.ts';
import { passwordLinks, sessions } from '../../features/access/tables.ts';
import { enrolCodes } from '../../features/devices/tables.ts';
import { type Carried, carriedByLastRestore } from '../../features/restores/carried.ts';
import { flagUnfinishedTasks } from '../../features/tasks/tasks.ts';
import type { Db } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { UserError } from '../../platform/user-error.ts';
import { upgrade } from '../upgrade/upgrade.ts';
import { siteChainFaults } from '../verify/check-log.ts';
import { carryOver, carryPasswords } from './carry-over.ts';
import { type Replaced, readReplaced } from './replaced.ts';

export interface Times {
  /** How far the copy or the dump reaches, if it says. */
  reachedMs?: number;
  /** The time that was asked for, if any. */
  wentBackToMs?: number;
}

function recordRestore(
  deps: Deps,
  site: SiteRow,
  replaced: Replaced | undefined,
  { reachedMs, wentBackToMs }: Times,
): Promise<void> {
  return writeSite(deps, site.id, SYSTEM, async (write) => {
    // A baseline or a notice may be from the upgrade just now, which says nothing of the backup's age.
    const [last] = await write.tx
      .select()
      .from(log)
      .where(
        and(eq(log.siteId, site.id), notInArray(log.type, ['site.baselined', 'notice.raised'])),
      )
      .orderBy(desc(log.seq))
      .limit(1);
    const data = {
      backupAtMs: reachedMs ?? last?.atMs ?? site.createdAtMs,
      loss: replaced?.loss ?? null,
      wentBackToMs,
      replacedLog: replaced?.log,
    };
    write.append({ type: 'site.restored', data });
    for (const data of replaced?.work ?? []) write.append({ type: 'work.lost', data });
    // A code that was used since the backup would work a second time.
    await write.tx.delete(enrolCodes).where(eq(enrolCodes.siteId, site.id));
    if (replaced) await carryOver(write, replaced);
    await flagUnfinishedTasks(write);
  });
}

async function rowsIn<Table extends PgTable>(
  replacedDb: Db | undefined,
  table: Table,
): Promise<Table['$inferSelect'][]> {
  const rows = replacedDb?.select().from(table as PgTable);
  return (await rows?.catch(() => undefined)) ?? [];
}

/** What whoever restores must be told, with sites by name. */
export interface Caveats {
  /** Their revocations could not be read from the database that is replaced. */
  uncarried: string[];
  /** They are in that database, and not in the backup. */
  absent: string[];
  carried: { site: string; changes: Carried[] }[];
  /** The emails of those whose later passwords were carried over. */
  passwords: string[];
}

/** Readies a restored copy before it is swapped in. */
export async function prepareRestored(
  deps: Deps,
  replacedDb: Db | undefined,
  times: Times = {},
): Promise<Caveats> {
  const { db } = deps;
  await upgrade(db);
  const uncarried: string[] = [];
  const carried: Caveats['carried'] = [];
  const restored = await db.select().from(sites);
  for (const site of restored) {
    const { value: fault } = await siteChainFaults(db, site).next();
    if (fault) {
      throw new UserError(
        `This backup is damaged: event ${fault.seq} of ${site.settings.name} ${fault.what}. Nothing was changed.`,
      );
    }
    // Being unreadable may be why that database is being replaced.
    const replaced =
      replacedDb && (await readReplaced(db, replacedDb, site).catch(() => undefined));
    if (!replaced) uncarried.push(site.settings.name);
    await recordRestore(deps, site, replaced, times);
    const changes = await carriedByLastRestore(db, site.id);
    if (changes.length > 0) carried.push({ site: site.settings.name, changes });
  }
  const later = replacedDb ? await readAccounts(replacedDb).catch(() => []) : [];
  const passwords = await carryPasswords(db, later);
  await db.delete(sessions);
  await db.delete(passwordLinks);
  const absent = (await rowsIn(replacedDb, sites))
    .filter((site) => !restored.some(({ id }) => id === site.id))
    .map((site) => site.settings.name);
  return { uncarried, absent, carried, passwords };
}
