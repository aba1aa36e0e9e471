import { GB, hasPassed, isRecent, type Storage } from './status.ts';

export const TROUBLES = [
  'disk_low',
  'copy_behind',
  'copy_disk_low',
  'dump_failed',
  'test_failed',
] as const;
export type Trouble = (typeof TROUBLES)[number];

/** Room for the WAL and for a restore, which at a site's rate of growth is also months of warning. */
export function wantedFreeBytes(databaseBytes: number): number {
  return 2 * GB + 2 * databaseBytes;
}

/** What is wrong now. Having no place for a copy is not among them: nothing has gone wrong. */
export function troublesOf({ databaseBytes, dataFolder, copy, checkedAtMs }: Storage): Trouble[] {
  const present: Record<Trouble, unknown> = {
    disk_low: dataFolder && dataFolder.space.freeBytes < wantedFreeBytes(databaseBytes),
    copy_behind: copy && !isRecent(copy, checkedAtMs),
    // It must have room for the next base backup or dump.
    copy_disk_low:
      copy?.space && !copy.onMainDisk && copy.space.freeBytes < GB + 1.2 * databaseBytes,
    dump_failed: dataFolder?.dumpFailure ?? copy?.dumpFailure,
    test_failed: copy?.test && !hasPassed(copy.test),
  };
  return TROUBLES.filter((trouble) => present[trouble]);
}
