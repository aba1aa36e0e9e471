// The process that does everything in the copy's folder, so that a share which hangs holds up only
// this process. At a failure it says why and ends, and the server starts another.
import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import postgres from 'postgres';
import type { CopyStatus } from '../../../shared/storage/status.ts';
import { NoRoom, spaceAt } from '../cluster/disk.ts';
import { readContents, SEGMENT_BYTES } from './contents.ts';
import { faultOf } from './fault.ts';
import { clusterBytes, followStream } from './follow.ts';
import { claimPlace, type Place } from './place.ts';
import { removeScratch } from './recover.ts';
import { openStream, receiveWal } from './stream.ts';
import {
  clearUnfinished,
  describe,
  type Keeping,
  keepUp,
  makeRoom,
  roomLeft,
  scratchDirIn,
} from './upkeep.ts';

const LOOK_EVERY_MS = 1000;

export interface KeeperSettings {
  dir: string;
  dataDir: string;
  url: string;
  /** Given for the private cluster only. */
  adminUrl: string | undefined;
  installation: string;
  mountPoint: string | null;
  /** Until then, a copy that has vanished is waited for and not begun again. */
  beginAgainAfterMs: number;
  /** The folder held something to restore when a server last looked. */
  hadCopy: boolean;
  testAfterMs: number;
}

function report(news: Partial<CopyStatus>): void {
  process.send?.(news);
}

async function waitForPlace(settings: KeeperSettings): Promise<Place> {
  for (;;) {
    try {
      return await claimPlace({
        ...settings,
        dataDir: settings.adminUrl && settings.dataDir,
        mayBeginAgain: Date.now() >= settings.beginAgainAfterMs,
      });
    } catch (error) {
      report({ fault: faultOf(error), space: null });
      await sleep(LOOK_EVERY_MS);
    }
  }
}

async function requireStreamRoom(
  keeping: Pick<Keeping, 'root' | 'onMainDisk'>,
  bytes: number,
): Promise<void> {
  const shortBytes = bytes - (await roomLeft(keeping));
  if (shortBytes > 0) throw new NoRoom('The copy', keeping.root, shortBytes);
}

async function keep(settings: KeeperSettings): Promise<void> {
  const { adminUrl, dataDir } = settings;
  const { root, mountPoint, device, confirm } = await waitForPlace(settings);
  const onMainDisk = !!adminUrl && (await stat(dataDir)).dev === device;
  report({ mountPoint, onMainDisk, space: await spaceAt(root) });
  const keeping: Keeping = { ...settings, root, onMainDisk, streaming: undefined, report, confirm };
  const found = await describe(keeping);
  if (settings.hadCopy && found.earliestMs === null) {
    report({ ...found, copiedAtMs: null, begunAgainAtMs: Date.now() });
  }
  await removeScratch(scratchDirIn(dataDir));
  await clearUnfinished(root);
  await makeRoom(keeping, 0);

  const jobs: Promise<never>[] = [];
  let follow: (() => Promise<number | undefined>) | undefined;
  if (adminUrl) {
    await requireStreamRoom(keeping, SEGMENT_BYTES);
    const admin = postgres(adminUrl, { max: 1, ssl: false });
    const dir = await openStream(admin, root, (await readContents(root)).streams.at(-1));
    const origin = { admin, adminUrl };
    keeping.streaming = { origin, dir, clusterBytes: () => clusterBytes(admin) };
    follow = await followStream(admin, dir);
    jobs.push(receiveWal(origin, dir));
  }

  async function watch(): Promise<never> {
    for (;;) {
      await confirm();
      if (onMainDisk) await requireStreamRoom(keeping, 0);
      const copiedAtMs = await follow?.();
      report({ space: await spaceAt(root), ...(copiedAtMs && { copiedAtMs }) });
      await sleep(LOOK_EVERY_MS);
    }
  }
  await Promise.race([...jobs, watch(), keepUp(keeping)]);
}

process.umask(0o077);
process.once('message', (settings: KeeperSettings) =>
  keep(settings).catch((error: unknown) => {
    process.send?.({ fault: faultOf(error) }, () => process.exit(1));
  }),
);
