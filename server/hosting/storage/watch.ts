// Runs the copy and the daily dump beside a server, and keeps the news of them and of the disk.
import type { Storage } from '../../../shared/storage/status.ts';
import { troublesOf } from '../../../shared/storage/troubles.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../shared/time.ts';
import { readStorage, saveStorage } from '../../features/storage/status.ts';
import type { Deps } from '../../platform/deps.ts';
import { derivedKey } from '../../platform/secrets.ts';
import { startTimedWork } from '../../platform/timed-work.ts';
import { backUpIfDue, backupsDir } from '../backup/automatic.ts';
import { connected } from '../backup/database.ts';
import { dumpsIn, totalBytes } from '../backup/dumps.ts';
import { NoRoom, spaceAt, spareBytes } from '../cluster/disk.ts';
import { type RunningCopy, runCopy } from '../copy/run-copy.ts';
import { dropSlot, dropSlotIfBehind } from '../copy/slot.ts';

const LOOK_EVERY_MS = 5000;

export interface StorageSettings {
  dataDir: string;
  url: string;
  /** Given for the private cluster only. */
  adminUrl: string | undefined;
  copyTo: string | undefined;
}

export interface StorageWatch {
  /** Works while the database is down or full, with the size that it last had. */
  measure(): Promise<Storage>;
  stop(): Promise<void>;
}

async function startCopy(
  { db }: Deps,
  { copyTo, ...source }: StorageSettings,
): Promise<RunningCopy | undefined> {
  if (copyTo === undefined) {
    if (source.adminUrl) await connected(source.adminUrl, dropSlot);
    return undefined;
  }
  const installation = (await derivedKey(db, 'naming its copy')).toString('hex');
  const last = (await readStorage(db))?.copy ?? null;
  return runCopy({ ...source, dir: copyTo, installation }, last);
}

export async function watchStorage(deps: Deps, settings: StorageSettings): Promise<StorageWatch> {
  const { db, logger, now } = deps;
  const { dataDir, url, adminUrl } = settings;
  let databaseBytes = 0;
  let dumpFailure: string | null = null;
  let dumpAgainAtMs = 0;
  let loggedFault: string | undefined;
  let wasLow = false;
  const copy = await startCopy(deps, settings);

  async function measureDataFolder(): Promise<Storage['dataFolder']> {
    const dumps = await dumpsIn(backupsDir(dataDir)).catch(() => []);
    const dumpAtMs = dumps.at(-1)?.atMs ?? null;
    return {
      dir: dataDir,
      space: await spaceAt(dataDir),
      dumpBytes: totalBytes(dumps),
      dumpAtMs,
      dumpFailure,
    };
  }

  async function measure(): Promise<Storage> {
    const dataFolder = adminUrl ? await measureDataFolder() : null;
    return { checkedAtMs: now(), databaseBytes, dataFolder, copy: copy?.status() ?? null };
  }

  async function look(): Promise<void> {
    const [size] = await db.execute('select pg_database_size(current_database()) as bytes');
    databaseBytes = Number(size?.bytes);
    const status = await measure();
    const fault = status.copy?.fault ?? undefined;
    if (fault && fault.kind !== loggedFault) logger.error({ fault }, 'the copy is held up');
    if (!fault && loggedFault) logger.info('the copy goes on');
    loggedFault = fault?.kind;
    const low = troublesOf(status).find(({ trouble }) => trouble === 'disk_low');
    if (low && !wasLow)
      logger.warn({ freeBytes: low.freeBytes }, 'the disk is running out of room');
    wasLow = !!low;
    if (adminUrl && status.dataFolder && spareBytes(status.dataFolder.space) < 0) {
      await connected(adminUrl, dropSlotIfBehind);
    }
    await saveStorage(db, status);
  }

  async function dumpIfDue(_: Deps, stopping: AbortSignal): Promise<void> {
    const status = copy?.status();
    const isHeldUp =
      (status?.fault ?? status?.dumpFailure) && now() - (status?.dumpAtMs ?? 0) > DAY_MS;
    if (status && !isHeldUp) dumpFailure = null;
    else if (performance.now() >= dumpAgainAtMs) {
      try {
        const file = await backUpIfDue(
          { url, dataDir, copyBytes: status?.bytes },
          new Date(now()),
          stopping,
        );
        if (file) logger.info({ file }, 'backed up');
        dumpFailure = null;
      } catch (error) {
        dumpFailure = (error as Error).message;
        dumpAgainAtMs = performance.now() + (error instanceof NoRoom ? 10 * MINUTE_MS : HOUR_MS);
        throw error;
      }
    }
  }

  // A full disk must not stop a start: tablets can still be told to wait.
  await look().catch((err: unknown) => logger.error({ err }, 'cannot look at the disk'));
  const stopWork = startTimedWork(deps, [
    {
      name: 'disk and copy',
      everyMs: copy ? LOOK_EVERY_MS : 6 * LOOK_EVERY_MS,
      unlocked: true,
      run: look,
    },
    // The first waits a minute too, so that it does not compete with tablets reconnecting.
    ...(adminUrl
      ? [{ name: 'daily dump', everyMs: MINUTE_MS, unlocked: true, run: dumpIfDue }]
      : []),
  ]);
  return {
    measure,
    async stop() {
      await stopWork();
      await copy?.stop();
    },
  };
}
