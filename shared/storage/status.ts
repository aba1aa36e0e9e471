import * as z from 'zod';
import { HOUR_MS, MINUTE_MS } from '../time.ts';

export const GB = 1e9;

const spaceSchema = z.object({ freeBytes: z.number(), totalBytes: z.number() });
export type Space = z.infer<typeof spaceSchema>;

export const COPY_FAULTS = [
  'gone',
  'not_folder',
  'denied',
  'full',
  'slow',
  'foreign',
  'in_use',
  'exposed',
  'pooled',
  'failed',
] as const;

/** `detail` is in English, and can name a path on the server. */
const faultSchema = z.object({ kind: z.enum(COPY_FAULTS), detail: z.string() });
export type CopyFault = z.infer<typeof faultSchema>;

export const copyTestSchema = z.object({
  atMs: z.number(),
  /** `read` is a dump that was only read through, for want of a PostgreSQL to load it into. */
  outcome: z.enum(['restored', 'read', 'no_room', 'failed']),
  detail: z.string().optional(),
});
export type CopyTest = z.infer<typeof copyTestSchema>;

export const copySchema = z.object({
  /** A server that ShiftCheck does not run gets daily dumps only. */
  kind: z.enum(['continuous', 'daily']),
  dir: z.string(),
  /** The root of the disk or share that the copy was last found on. */
  mountPoint: z.string().nullable(),
  onMainDisk: z.boolean(),
  /** The copy holds all that was committed before this. */
  copiedAtMs: z.number().nullable(),
  /** The earliest time that a restore can go back to. */
  earliestMs: z.number().nullable(),
  /** The times since then that it cannot go back to. */
  gaps: z.array(z.object({ fromMs: z.number(), toMs: z.number() })),
  /** When its folder was last found to have lost what it held. */
  begunAgainAtMs: z.number().nullable(),
  dumpAtMs: z.number().nullable(),
  bytes: z.number(),
  space: spaceSchema.nullable(),
  fault: faultSchema.nullable(),
  /** Why the last try at a daily dump failed. */
  dumpFailure: z.string().nullable(),
  test: copyTestSchema.nullable(),
});
export type CopyStatus = z.infer<typeof copySchema>;

const RECENT_MS = { continuous: MINUTE_MS, daily: 26 * HOUR_MS };

export function isRecent({ kind, copiedAtMs }: CopyStatus, nowMs: number): boolean {
  return copiedAtMs !== null && nowMs - copiedAtMs <= RECENT_MS[kind];
}

export const storageSchema = z.object({
  checkedAtMs: z.number(),
  databaseBytes: z.number(),
  /** The database's disk and the dumps on it. Null with DATABASE_URL, where they cannot be seen. */
  dataFolder: z
    .object({
      dir: z.string(),
      space: spaceSchema,
      dumpBytes: z.number(),
      dumpAtMs: z.number().nullable(),
      dumpFailure: z.string().nullable(),
    })
    .nullable(),
  /** Null if the server was started with no place for one. */
  copy: copySchema.nullable(),
});
export type Storage = z.infer<typeof storageSchema>;

export function hasPassed({ outcome }: CopyTest): boolean {
  return outcome === 'restored' || outcome === 'read';
}

export function newestDumpMs({ copy, dataFolder }: Storage): number | null {
  return Math.max(copy?.dumpAtMs ?? 0, dataFolder?.dumpAtMs ?? 0) || null;
}
