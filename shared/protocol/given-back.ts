import * as z from 'zod';
import { epochMs, filledText, text, uuid } from '../text.ts';
import { DAY_MS } from '../time.ts';
import type { RowType } from './rows.ts';

/**
 * The rows that only the console makes, and that a tablet's work rests on. The server seals each as it
 * sends it, and tablets give them back after a restore, in this order (R1).
 */
export const SEALED_TYPES = [
  'operator',
  'checklistVersion',
  'checklist',
  'schedule',
  'outage',
  'document',
  // Last, since there may be more of these than an admin can be asked about.
  'equipment',
] as const satisfies RowType[];
export type SealedType = (typeof SEALED_TYPES)[number];

export function isSealed(type: string): type is SealedType {
  return (SEALED_TYPES as readonly string[]).includes(type);
}

export const MAX_GIVEN_BACK = 500;
export const MAX_HEARD_OF = 1000;

/** How far back a tablet can make good what a restored server has lost (T10). */
export const KEEP_SETTLED_MS = 35 * DAY_MS;

/** Another's requests about one thing, which a tablet had heard of. The server names those it lacks (R7). */
export const heardOfSchema = z.object({
  requestIds: z.array(uuid).max(MAX_HEARD_OF),
  atMs: epochMs,
  byName: filledText(200),
  tabletName: filledText(100).optional(),
  type: z.enum(['round', 'finding', 'handover', 'logbook']),
  title: text(600).optional(),
});
export type HeardOf = z.infer<typeof heardOfSchema>;

/** Each row is checked by itself, so that a damaged one holds up no other. */
export const givenRowSchema = z.object({
  type: z.string().max(40),
  row: z.unknown(),
  seal: z.string().max(100).optional(),
});
export type GivenRow = z.infer<typeof givenRowSchema>;

const versionStubSchema = z.object({ id: uuid, digest: text(64), publishedAtMs: epochMs });
export type VersionStub = z.infer<typeof versionStubSchema>;

export const givenBackSchema = z.object({
  rows: z.array(givenRowSchema).max(MAX_GIVEN_BACK),
  /** Checklist versions are large, so a tablet first asks which of them the server lacks. */
  versions: z.array(versionStubSchema).max(MAX_GIVEN_BACK).optional(),
  heardOf: z.array(heardOfSchema).max(MAX_HEARD_OF).optional(),
});
export type GivenBack = z.infer<typeof givenBackSchema>;
