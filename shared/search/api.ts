import * as z from 'zod';
import { endpoint } from '../api/endpoint.ts';
import { MAX_SEARCH_LENGTH } from '../logbook/api.ts';
import { text } from '../text.ts';
import { LANGUAGES } from '../words/languages.ts';

export const SEARCH_GROUPS = ['machines', 'checks', 'findings', 'notes'] as const;
export type SearchGroup = (typeof SEARCH_GROUPS)[number];

export const MAX_HITS = 200;

const hitSchema = z.object({
  kind: z.enum([
    'machine',
    'check',
    'finding',
    'closed_finding',
    'answer',
    'round',
    'handover',
    'logbook',
    'struck_entry',
  ]),
  /** Where the console shows it, below /console/sites/{siteId}. */
  path: z.string(),
  /** Handovers have none, nor have logbook entries that name no place. */
  title: z.string().optional(),
  place: z.string().optional(),
  /** The part of its text around the first match. */
  excerpt: z.string().optional(),
  byName: z.string().optional(),
  atMs: z.number().optional(),
});
export type Hit = z.infer<typeof hitSchema>;

const groupSchema = z.object({ total: z.int(), hits: z.array(hitSchema) });

export const searchSite = endpoint({
  method: 'get',
  path: '/sites/{siteId}/search',
  summary: 'Search equipment, checks, findings and notes, case and accents aside',
  access: 'viewer',
  query: z.object({
    /** Words that a result must all have, unless nothing has: see `closest`. */
    q: text(MAX_SEARCH_LENGTH),
    /** For each group; 20 by default. */
    limit: z.coerce.number().int().min(1).max(MAX_HITS).optional(),
    /** The `seq` of an earlier reply's `older`. Only findings and notes are then searched. */
    before: z.coerce.number().int().min(1).optional(),
    /** For checklists that have a second language. Both are searched. */
    lang: z.enum(LANGUAGES).optional(),
  }),
  response: z.object({
    machines: groupSchema,
    checks: groupSchema,
    findings: groupSchema,
    notes: groupSchema,
    /** Set if nothing had every word. Each group then has whatever has most of these words. */
    closest: z.string().optional(),
    /** Set if there was too much to read in one call. What arrived before this is still to search. */
    older: z.object({ seq: z.int(), atMs: z.number() }).optional(),
  }),
});
export type SearchResults = z.infer<typeof searchSite.response>;
