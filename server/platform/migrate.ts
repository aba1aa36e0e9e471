import { sql } from 'drizzle-orm';
import type { Db } from './database.ts';
import { type Migration, readMigrations, tablesMadeBy } from './migration-files.ts';
import { UserError } from './user-error.ts';

export interface MigrationState {
  appliedCount: number;
  pending: Migration[];
}

/** Work on rows that goes with a migration's number. It runs last, on the tables as they are today. */
export interface RowStep {
  withMigration: number;
  run(tx: Db): Promise<void>;
}

/** Refuses a database that this build does not fully know, so no downgrade drops a record (S13). */
export async function migrationState(db: Db): Promise<MigrationState> {
  const known = readMigrations();
  const [table] = await db.execute(sql`select to_regclass('drizzle.__drizzle_migrations') as name`);
  const applied = table?.name
    ? await db.execute(sql`select hash from drizzle.__drizzle_migrations order by id`)
    : [];
  const isKnown = ({ hash }: Record<string, unknown>, index: number): boolean =>
    hash === known[index]?.hash || hash === known[index]?.crlfHash;
  if (!applied.every(isKnown)) {
    throw new UserError(
      'This database was written by a newer or different ShiftCheck. Run that version, or a later one.',
    );
  }
  return { appliedCount: applied.length, pending: known.slice(applied.length) };
}

/**
 * Supabase grants each new table to the roles of its web API, one of which needs no sign-in.
 * Another program's tables in the same schema keep their grants.
 */
async function closeToWebRoles(tx: Db): Promise<void> {
  const revokes = await tx.execute<{ statement: string }>(sql`
    select distinct format('revoke all on %s from %I', made.oid::regclass, rolname) as statement
    from pg_class made, aclexplode(relacl) granted, pg_roles role
    where role.oid = grantee and rolname in ('anon', 'authenticated') and grantee <> relowner
      and relname in ${tablesMadeBy(readMigrations())} and pg_table_is_visible(made.oid)`);
  for (const { statement } of revokes) await tx.execute(sql.raw(statement));
}

/**
 * Drizzle's own migrator fails when two processes start together and accepts a newer database, so
 * its files are applied here: in one transaction, under a lock that PgBouncer also honours.
 */
export async function migrate(db: Db, rowSteps: RowStep[] = []): Promise<void> {
  await db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('shiftcheck migrations'))`);
    const { appliedCount, pending } = await migrationState(tx);
    if (appliedCount === 0) {
      await tx.execute(sql`create schema if not exists drizzle`);
      await tx.execute(sql`
        create table if not exists drizzle.__drizzle_migrations
          (id serial primary key, hash text not null, created_at bigint)`);
    }
    for (const migration of pending) {
      for (const statement of migration.statements) await tx.execute(sql.raw(statement));
      await tx.execute(sql`
        insert into drizzle.__drizzle_migrations (hash, created_at)
        values (${migration.hash}, ${migration.madeAtMs})`);
    }
    await closeToWebRoles(tx);
    for (const { withMigration, run } of rowSteps) if (appliedCount <= withMigration) await run(tx);
  });
}
