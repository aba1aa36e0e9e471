import * as z from 'zod';
import { endpoint, pageOf, pageQuery } from '../api/endpoint.ts';
import { equipmentIdSchema } from '../equipment/equipment.ts';
import { stampSchema } from '../sync/stamp.ts';
import { epochMs, text, uuid } from '../text.ts';
import { keepsSchema, type LogbookEntry } from './kinds.ts';

export const MAX_SEARCH_LENGTH = 100;

const entrySchema: z.ZodType<LogbookEntry> = z.object({
  id: uuid,
  equipmentId: equipmentIdSchema.optional(),
  place: z.string().optional(),
  revisions: z.array(
    z.object({
      number: z.int(),
      note: z.string(),
      photos: z.array(z.string()),
      happenedAtMs: z.number(),
      struck: z.boolean().optional(),
      keeps: keepsSchema.optional(),
      stamp: stampSchema,
    }),
  ),
});

const instant = z.coerce.number().pipe(epochMs);

export const logbookFilterSchema = z.object({
  /** Words that the entry or its corrections must all contain, case and accents aside. A number matches only whole. */
  search: text(MAX_SEARCH_LENGTH).optional(),
  /** Part of the name, then or now, of someone who wrote or corrected it. */
  who: text(MAX_SEARCH_LENGTH).optional(),
  /** It happened from `fromMs` up to `toMs`. */
  fromMs: instant.optional(),
  toMs: instant.optional(),
  /** It was on this handover's sheet. */
  handoverId: uuid.optional(),
  /** It is about this equipment. Merges are followed. */
  equipmentId: equipmentIdSchema.optional(),
});
export type LogbookFilter = z.infer<typeof logbookFilterSchema>;

export const listLogbook = endpoint({
  method: 'get',
  path: '/sites/{siteId}/logbook',
  summary: 'Search the logbook, the last to happen first. The last revision of an entry stands',
  access: 'viewer',
  query: pageQuery.extend(logbookFilterSchema.shape),
  response: pageOf(entrySchema),
});
