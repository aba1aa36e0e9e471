// The server's side of the copy. It starts the keeper and hears from it, and never opens the folder.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { CopyStatus } from '../../../shared/storage/status.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { waitFor } from '../../platform/wait-for.ts';
import { connected } from '../backup/database.ts';
import type { KeeperSettings } from './keeper.ts';
import { readPosition, releaseSlot } from './slot.ts';

const SILENT_MS = 15_000;
const HUNG_MS = 5 * MINUTE_MS;
const LONGEST_PAUSE_MS = 10_000;
/** A folder that vanishes from a disk that is still there may be on its way back. */
const VANISHED_MS = 30_000;
const FIRST_TEST_MS = MINUTE_MS;
const LAST_WAL_MS = 3000;

// Kills the keeper and its programs when the pipe from the server closes, however the server ends.
const TETHER = 'exec 5<&0; (read _ <&5; kill -KILL 0) 3<&- >&- 2>&- & exec "$@" </dev/null 5<&-';

export type CopySettings = Pick<
  KeeperSettings,
  'dir' | 'dataDir' | 'url' | 'adminUrl' | 'installation'
>;

export interface RunningCopy {
  status(): CopyStatus;
  stop(): Promise<void>;
}

function spawnKeeper(): ChildProcess {
  const fromSource = import.meta.url.endsWith('.ts');
  const entry = fileURLToPath(new URL(fromSource ? 'keeper.ts' : 'keeper.js', import.meta.url));
  const args = [...(fromSource ? ['--import', 'tsx'] : []), entry];
  // Windows ends a process's children by itself.
  const tethered = process.platform !== 'win32';
  return spawn(
    tethered ? '/bin/sh' : process.execPath,
    tethered ? ['-c', TETHER, 'keeper', process.execPath, ...args] : args,
    { detached: tethered, stdio: ['pipe', 'ignore', 'pipe', 'ipc'] },
  );
}

function end(keeper: ChildProcess): void {
  keeper.stdin?.destroy();
  keeper.kill('SIGKILL');
}

function initialStatus({ dir, adminUrl }: CopySettings, last: CopyStatus | null): CopyStatus {
  const kind = adminUrl ? 'continuous' : 'daily';
  if (last?.dir === dir && last.kind === kind) return { ...last, fault: null, space: null };
  const unknown = {
    mountPoint: null,
    copiedAtMs: null,
    earliestMs: null,
    begunAgainAtMs: null,
    dumpAtMs: null,
    space: null,
  };
  return {
    ...unknown,
    kind,
    dir,
    onMainDisk: false,
    gaps: [],
    bytes: 0,
    fault: null,
    dumpFailure: null,
    test: null,
  };
}

/** Gives the copy a moment to take the last commits. */
function drain(adminUrl: string): Promise<unknown> {
  return connected(adminUrl, (admin) =>
    waitFor(async () => {
      const { writtenLsn, copiedLsn = 0, streaming } = await readPosition(admin);
      return !streaming || copiedLsn >= writtenLsn || undefined;
    }, LAST_WAL_MS),
  );
}

/** Keeps the copy until stopped. `last` is how it stood when a server last looked. */
export function runCopy(settings: CopySettings, last: CopyStatus | null): RunningCopy {
  const stopping = new AbortController();
  const { signal } = stopping;
  const testAfterMs = Date.now() + FIRST_TEST_MS;
  let status = initialStatus(settings, last);
  let heardAtMs = performance.now();
  let beginAgainAfterMs = 0;
  let keeper: ChildProcess | undefined;

  async function runKeeper(): Promise<void> {
    const child = spawnKeeper();
    keeper = child;
    heardAtMs = performance.now();
    // A stop cuts the pipe off.
    const complaint = child.stderr && text(child.stderr).catch(() => '');
    const hung = setTimeout(() => end(child), HUNG_MS);
    child.on('message', (news: Partial<CopyStatus>) => {
      status = { ...status, ...news };
      heardAtMs = performance.now();
      if (news.space) beginAgainAfterMs = Date.now() + VANISHED_MS;
      hung.refresh();
    });
    const { mountPoint } = status;
    const hadCopy = status.copiedAtMs !== null;
    child.send(
      { ...settings, mountPoint, hadCopy, beginAgainAfterMs, testAfterMs } satisfies KeeperSettings,
      () => {},
    );
    // The next keeper waits for this one's end, so that a hung share cannot pile them up.
    await once(child, 'exit', { signal }).finally(() => {
      clearTimeout(hung);
      child.stdin?.destroy();
    });
    throw new Error((await complaint) || 'The process that keeps the copy was ended.');
  }

  async function supervise(): Promise<void> {
    for (let pauseMs = 0; !signal.aborted; ) {
      const startedAtMs = performance.now();
      await runKeeper().catch(({ message }: Error) => {
        if (!signal.aborted)
          status = { ...status, fault: status.fault ?? { kind: 'failed', detail: message } };
      });
      const lasted = performance.now() - startedAtMs > LONGEST_PAUSE_MS;
      pauseMs = lasted ? 250 : Math.min(2 * pauseMs + 250, LONGEST_PAUSE_MS);
      await sleep(pauseMs, undefined, { signal }).catch(() => {});
    }
  }

  const supervised = supervise();
  return {
    status() {
      if (performance.now() - heardAtMs < SILENT_MS) return status;
      return { ...status, fault: { kind: 'slow', detail: `${settings.dir} does not answer.` } };
    },
    async stop() {
      const { adminUrl } = settings;
      // A database that is down has nothing more to send.
      if (adminUrl) await drain(adminUrl).catch(() => {});
      stopping.abort();
      if (keeper) {
        end(keeper);
        // One that hangs in the kernel must not keep the server from ending.
        keeper.stderr?.destroy();
        keeper.channel?.unref();
        keeper.unref();
      }
      await supervised;
      if (adminUrl) await connected(adminUrl, releaseSlot).catch(() => {});
    },
  };
}
