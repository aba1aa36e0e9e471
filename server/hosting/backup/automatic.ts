import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { backUp, PARTIAL_SUFFIX } from './back-up.ts';
import { contentsOf } from './database.ts';

const COPIES_KEPT = { daily: 14, 'before-migration': 5 };
// The first look waits, so that it does not compete with tablets reconnecting after a start.
const FIRST_LOOK_MS = 60_000;
const LOOK_EVERY_MS = 3_600_000;

type Series = keyof typeof COPIES_KEPT;

/** Where automatic backups come from and go to. */
export type Source = { url: string; dataDir: string };

/** Returns the file written, or undefined when a new database has nothing to lose yet. */
export async function backUpBeforeMigration(
  source: Source,
  now = new Date(),
): Promise<string | undefined> {
  if ((await contentsOf(source.url)) !== 'shiftcheck') return undefined;
  const stamp = now.toISOString().replaceAll(/:|\.\d+/g, '');
  return addToSeries(source, 'before-migration', stamp);
}

/** Returns the file written, or undefined when this day (in UTC) already has its backup. */
export async function backUpIfDue(
  source: Source,
  now: Date,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const day = now.toISOString().slice(0, 10);
  if (existsSync(fileFor(source, 'daily', day))) return undefined;
  return addToSeries(source, 'daily', day, signal);
}

/** Backs up once a day until stopped. A failure is reported, and tried again an hour later. */
export function startDailyBackups(
  source: Source,
  report: { onBackup(file: string): void; onError(error: unknown): void },
  firstLookMs = FIRST_LOOK_MS,
): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const { signal } = stopping;

  async function keepBackingUp(): Promise<void> {
    for (let pauseMs = firstLookMs; !signal.aborted; pauseMs = LOOK_EVERY_MS) {
      try {
        await sleep(pauseMs, undefined, { signal });
        const file = await backUpIfDue(source, new Date(), signal);
        if (file) report.onBackup(file);
      } catch (error) {
        if (!signal.aborted) report.onError(error);
      }
    }
  }

  const finished = keepBackingUp();
  return {
    stop: () => {
      stopping.abort();
      return finished;
    },
  };
}

function backupsDir({ dataDir }: Source): string {
  return join(dataDir, 'backups');
}

function fileFor(source: Source, series: Series, stamp: string): string {
  return join(backupsDir(source), `${series}-${stamp}.dump`);
}

/** Prunes only after a success, and by count, so no failure or wrong clock empties the folder. */
async function addToSeries(
  source: Source,
  series: Series,
  stamp: string,
  signal?: AbortSignal,
): Promise<string> {
  const dir = backupsDir(source);
  const file = fileFor(source, series, stamp);
  await mkdir(dir, { recursive: true, mode: 0o700 });
  await backUp(source.url, file, signal);

  const ourName = new RegExp(`^${series}-[\\dTZ-]+\\.dump(\\.\\w+\\${PARTIAL_SUFFIX})?$`);
  const others = (await readdir(dir))
    .filter((name) => ourName.test(name))
    .map((name) => join(dir, name))
    .filter((path) => path !== file);
  const kept = others
    .filter((path) => !path.endsWith(PARTIAL_SUFFIX))
    .sort()
    .slice(1 - COPIES_KEPT[series]);
  for (const path of others) if (!kept.includes(path)) await rm(path, { force: true });
  return file;
}
