import * as z from 'zod';
import { replacementSchema } from '../checks/meter.ts';
import { stampSchema } from '../sync/stamp.ts';
import { epochMs, text, uuid } from '../text.ts';
import { WINDOW_STATES } from '../windows/window.ts';
import { findingLineSchema } from './finding-line.ts';
import { line, wordSchema } from './line.ts';

export const MAX_NOTE_LENGTH = 4000;
/** With these and the length of a line, a sheet with no tasks, repeats or people's words always fits in one request. */
export const MAX_LINES = 30;
export const MAX_LOGBOOK_IDS = 250;
export const MAX_NEW_METERS = 5;
export const MAX_METER_NAME_LENGTH = 80;
/** For one with any of those. It leaves room for the longest note for the next operator. */
export const MAX_SHEET_BYTES = 85_000;

/** What an unfinished task waits for. */
export const TASK_STEPS = ['untaken', 'choosing', 'decision', 'undelivered', 'unchecked'] as const;

export function fitsRequest(sheet: object): boolean {
  return new TextEncoder().encode(JSON.stringify(sheet)).length <= MAX_SHEET_BYTES;
}

/** The most pressing lines, and how many there were in all. */
function listOf<Item extends z.ZodType>(
  item: Item,
  max = MAX_LINES,
): z.ZodObject<{ items: z.ZodArray<Item>; total: z.ZodInt }> {
  return z.object({ items: z.array(item).max(max), total: z.int().min(0) });
}

/** Names entries by the requests that last wrote them, so that their length costs the sheet nothing. */
const logbookSchema = z
  .object({
    ids: z.array(uuid),
    /** Any that `ids` has no room for go on the next sheet. */
    total: z.int().min(0),
    /** Those that earlier sheets showed, since tablets carry entries for longer than handovers. */
    earlierIds: z.array(uuid),
  })
  .refine(
    ({ ids, earlierIds }) => ids.length + earlierIds.length <= MAX_LOGBOOK_IDS,
    'is too long',
  );

const partsSchema = z.object({
  sinceMs: epochMs,
  /** When the tablet last heard from the server. It knows nothing of others' work since. */
  heardAtMs: epochMs.optional(),
  rounds: listOf(
    z.object({
      id: uuid,
      title: line,
      atMs: epochMs,
      state: z.enum(WINDOW_STATES),
      overdue: z.boolean().optional(),
      byName: line.optional(),
    }),
  ),
  findings: listOf(findingLineSchema),
  /** The findings that were closed, each with its closer's note. Left out like `tasks`. */
  closed: listOf(wordSchema.extend({ id: uuid, title: line, atMs: epochMs })).optional(),
  outages: listOf(z.object({ id: uuid, title: line, reason: line, untilMs: epochMs })),
  /** Meters that were replaced, each by the id of a check that reads it. Left out if none was. */
  newMeters: listOf(
    z.object({
      id: uuid,
      title: text(MAX_METER_NAME_LENGTH),
      atMs: epochMs,
      replaced: replacementSchema,
    }),
    MAX_NEW_METERS,
  ).optional(),
  /** Left out if there are none, and by 0.1.0. */
  tasks: listOf(
    z.object({
      id: uuid,
      sku: line,
      quantity: z.int(),
      /** Its finding's. */
      title: line,
      findingClosed: z.literal(true).optional(),
      step: z.enum(TASK_STEPS),
      byName: line.optional(),
    }),
  ).optional(),
  /** On answers and on sections, each by the id of its request. Left out like `tasks`. */
  notes: listOf(wordSchema.extend({ id: uuid, title: line, atMs: epochMs })).optional(),
  /** 0.1.0 leaves it out. */
  logbook: logbookSchema.optional(),
  unsentCount: z.int().min(0),
});

function hasNoBound({ tasks, notes, closed, findings }: z.infer<typeof partsSchema>): boolean {
  return !!(tasks || notes || closed) || findings.items.some(({ word, repeat }) => word || repeat);
}

/** The state of the site as one tablet showed it. */
export const sheetSchema = partsSchema.refine(
  (sheet) => !hasNoBound(sheet) || fitsRequest(sheet),
  'is too long',
);
export type Sheet = z.infer<typeof sheetSchema>;

/** What the outgoing operator hands over. */
export const contentSchema = z.object({ note: text(MAX_NOTE_LENGTH), sheet: sheetSchema });

/** An acknowledgement carries all this, so it says what was acknowledged and can arrive first. */
export const handoverCopySchema = contentSchema.extend({
  /** The id of the request that gave it. */
  id: uuid,
  from: z.object({ id: uuid, name: text(200) }),
  atMs: epochMs,
});
export type HandoverCopy = z.infer<typeof handoverCopySchema>;

export const handoverSchema = handoverCopySchema.extend({
  /** Missing only while the acknowledgement alone has arrived. */
  given: stampSchema.optional(),
  acknowledged: stampSchema.optional(),
});
export type Handover = z.infer<typeof handoverSchema>;

export function copyOf({ id, from, atMs, note, sheet }: Handover): HandoverCopy {
  return { id, from, atMs, note, sheet };
}
