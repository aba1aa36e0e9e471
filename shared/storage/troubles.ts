import * as z from 'zod';
import { DAY_MS, MINUTE_MS } from '../time.ts';
import type { Language } from '../words/languages.ts';
import type { Words } from '../words/words.ts';
import { COPY_FAULTS, GB, hasPassed, isRecent, type Storage } from './status.ts';

export const TROUBLES = [
  'disk_low',
  'copy_behind',
  'copy_begun_again',
  'copy_disk_low',
  'dump_failed',
  'test_failed',
] as const;
export type Trouble = (typeof TROUBLES)[number];

/** It goes into sites' logs, which every member reads, so it names no path on the server. */
export const troubleReportSchema = z.object({
  trouble: z.enum(TROUBLES),
  freeBytes: z.number().optional(),
  fault: z.enum(COPY_FAULTS).optional(),
  copiedAtMs: z.number().optional(),
});
export type TroubleReport = z.infer<typeof troubleReportSchema>;

/** Room for the WAL and for a restore, which at a site's rate of growth is also months of warning. */
export function wantedFreeBytes(databaseBytes: number): number {
  return 2 * GB + 2 * databaseBytes;
}

/** What is wrong now. Having no place for a copy is not among them: nothing has gone wrong. */
export function troublesOf(storage: Storage): TroubleReport[] {
  const { databaseBytes, dataFolder, copy, checkedAtMs } = storage;
  const troubles: TroubleReport[] = [];
  if (dataFolder && dataFolder.space.freeBytes < wantedFreeBytes(databaseBytes)) {
    troubles.push({ trouble: 'disk_low', freeBytes: dataFolder.space.freeBytes });
  }
  if (copy && (copy.fault || !isRecent(copy, checkedAtMs))) {
    const copiedAtMs = copy.copiedAtMs ?? undefined;
    troubles.push({ trouble: 'copy_behind', fault: copy.fault?.kind, copiedAtMs });
  }
  // Nothing can put this right, so it is told for a day.
  if (copy?.begunAgainAtMs && checkedAtMs - copy.begunAgainAtMs < DAY_MS) {
    troubles.push({ trouble: 'copy_begun_again' });
  }
  // It must have room for the next base backup or dump.
  if (copy?.space && !copy.onMainDisk && copy.space.freeBytes < GB + 1.2 * databaseBytes) {
    troubles.push({ trouble: 'copy_disk_low', freeBytes: copy.space.freeBytes });
  }
  if (dataFolder?.dumpFailure ?? copy?.dumpFailure) troubles.push({ trouble: 'dump_failed' });
  if (copy?.test && !hasPassed(copy.test)) troubles.push({ trouble: 'test_failed' });
  return troubles;
}

/** A server measures at least every half minute, so older news is from one that has stopped. */
const STALE_MS = 2 * MINUTE_MS;

export function healthOf(storage: Storage, nowMs: number): 'healthy' | 'attention' | 'unknown' {
  const { copy, dataFolder, checkedAtMs } = storage;
  if (nowMs - checkedAtMs > STALE_MS) return 'unknown';
  if (troublesOf(storage).length > 0) return 'attention';
  if (copy) return 'healthy';
  // With DATABASE_URL, the database's provider may keep a copy.
  return dataFolder ? 'attention' : 'unknown';
}

export function bytesText(bytes: number, language: Language): string {
  const [unit, count] = bytes < GB ? ['megabyte', bytes / 1e6] : ['gigabyte', bytes / GB];
  const maximumFractionDigits = count < 10 ? 1 : 0;
  return count.toLocaleString(language, { style: 'unit', unit, maximumFractionDigits });
}

/** What the console and an alert say after a trouble's name. */
export function troubleDetails(
  { freeBytes, fault, copiedAtMs }: TroubleReport,
  t: Words,
  time: (atMs: number) => string,
): string[] {
  return [
    freeBytes !== undefined && t('storage.free', { size: bytesText(freeBytes, t.language) }),
    fault && t(`storage.fault.${fault}`),
    copiedAtMs !== undefined && t('storage.copiedUpTo', { time: time(copiedAtMs) }),
  ].filter((detail) => typeof detail === 'string');
}
