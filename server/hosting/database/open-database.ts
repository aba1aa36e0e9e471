import { connect, type Database, type Db } from '../../platform/database.ts';
import { migrationState } from '../../platform/migrate.ts';
import { UserError } from '../../platform/user-error.ts';
import { backUpBeforeMigration } from '../backup/automatic.ts';
import { openCluster } from '../cluster/private-cluster.ts';
import { upgrade } from '../upgrade/upgrade.ts';

export interface DatabaseSettings {
  dataDir: string;
  /** Without it, the private cluster in `dataDir` is used. */
  databaseUrl: string | undefined;
}

export interface OpenDatabase extends Database {
  url: string;
  /** The superuser's, of the private cluster only. */
  adminUrl: string | undefined;
}

export async function reach(db: Db): Promise<void> {
  await db.execute('select 1').catch(({ cause }: Error) => {
    const { message, code } = cause as NodeJS.ErrnoException;
    throw new UserError(`Cannot reach the database: ${message || code}`);
  });
}

/** Any other encoding refuses some of what operators write, which would block their outboxes. */
async function requireUtf8(db: Db): Promise<void> {
  const [row] = await db.execute<{ server_encoding: string }>('show server_encoding');
  if (row?.server_encoding === 'UTF8') return;
  throw new UserError(
    `The database's encoding is ${row?.server_encoding}, and ShiftCheck needs UTF8. Point DATABASE_URL at one made with: createdb --encoding=UTF8 --template=template0 NAME`,
  );
}

/** Connects, and brings the tables up to date. */
export async function openDatabase({
  dataDir,
  databaseUrl,
}: DatabaseSettings): Promise<OpenDatabase> {
  const own = databaseUrl ? undefined : await openCluster(dataDir);
  const url = own?.url ?? databaseUrl ?? '';
  const database = connect(url);
  async function close(): Promise<void> {
    await database.close();
    await own?.stop();
  }

  try {
    await reach(database.db);
    await requireUtf8(database.db);
    const { appliedCount, pending } = await migrationState(database.db);
    if (own && appliedCount > 0 && pending.length > 0)
      await backUpBeforeMigration({ url, dataDir });
    await upgrade(database.db);
    return { db: database.db, url, adminUrl: own?.adminUrl, close };
  } catch (error) {
    await close();
    throw error;
  }
}
