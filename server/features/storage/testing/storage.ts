import { type CopyStatus, GB, type Storage } from '../../../../shared/storage/status.ts';

/** A database of 1 GB with a copy that is up to date, but for what is given. */
export function healthyStorage(
  nowMs: number,
  copy: Partial<CopyStatus> = {},
  freeBytes = 50 * GB,
): Storage {
  const space = { freeBytes: 50 * GB, totalBytes: 100 * GB };
  return {
    checkedAtMs: nowMs,
    databaseBytes: GB,
    dataFolder: {
      dir: '/srv/data',
      space: { ...space, freeBytes },
      dumpBytes: 0,
      dumpAtMs: null,
      dumpFailure: null,
    },
    copy: {
      ...{ kind: 'continuous', dir: '/mnt/backup', mountPoint: '/mnt/backup', onMainDisk: false },
      ...{ copiedAtMs: nowMs, earliestMs: nowMs, dumpAtMs: nowMs, bytes: 2 * GB, space },
      ...{ fault: null, dumpFailure: null, test: { outcome: 'restored', atMs: nowMs } },
      ...{ gaps: [], begunAgainAtMs: null },
      ...copy,
    },
  };
}
