import * as z from 'zod';
import { endpoint, pageOf, pageQuery } from '../api/endpoint.ts';
import type { EventType } from '../events/catalogue.ts';
import { findingFilterSchema } from '../findings/api.ts';
import { EVENT_GROUPS } from '../log/groups.ts';
import { logbookFilterSchema } from '../logbook/api.ts';
import { assessmentSchema } from '../rounds/assess.ts';
import { cancelledSchema } from '../rounds/skips.ts';
import { outcomeSchema } from '../sync/receipt.ts';
import { text, uuid } from '../text.ts';
import { LANGUAGES } from '../words/languages.ts';
import { RESULTS, tallySchema } from './compliance.ts';

export const MAX_PERIOD_DAYS = 366;
export const MAX_EXPORTS_AT_ONCE = 3;
export const MAX_SHEET_CELLS = 200_000;
export const MAX_SHEET_ROUNDS = 10_000;
export const MAX_SHEET_FINDINGS = 8000;
export const MAX_REPORT_WINDOWS = 50_000;
export const MAX_AUDIT_EVENTS = 2_000_000;
export const MAX_AUDIT_PHOTOS = 10_000;
export const MAX_AUDIT_PHOTO_MEGABYTES = 2000;
export const MAX_SHEET_TASKS = 5000;
export const LISTED_SHORTFALLS = 100;

const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

const day = z.iso.date('is not a day as YYYY-MM-DD');
const inLanguage = z.object({ lang: z.enum(LANGUAGES).default('en') });
/** Days in the site's zone, with both ends included. */
const inPeriod = inLanguage.extend({ from: day, to: day });
const inAnyPeriod = inLanguage.extend({ from: day.optional(), to: day.optional() });

export const exportRound = endpoint({
  method: 'get',
  path: '/sites/{siteId}/rounds/{roundId}/record.pdf',
  summary: "Get a round's whole record as a PDF",
  access: 'viewer',
  query: inLanguage,
  response: 'application/pdf',
});

export const exportLogSheet = endpoint({
  method: 'get',
  path: '/sites/{siteId}/checklists/{checklistId}/log-sheet.xlsx',
  summary: "Get a checklist's log sheet for a period, with its rounds across or down",
  access: 'viewer',
  query: inPeriod.extend({ rounds: z.enum(['across', 'down']).default('across') }),
  response: XLSX,
});

export const exportOrderSheet = endpoint({
  method: 'get',
  path: '/sites/{siteId}/orders.xlsx',
  summary: 'Get the orders for purchasing as a workbook, with those that were withdrawn',
  access: 'viewer',
  query: inLanguage,
  response: XLSX,
});

export const exportAnswers = endpoint({
  method: 'get',
  path: '/sites/{siteId}/answers.csv',
  summary: "Stream every answer, or a period's, as CSV",
  access: 'viewer',
  query: inAnyPeriod.extend({ checklistId: uuid.optional() }),
  response: 'text/csv',
});

export const exportLogbook = endpoint({
  method: 'get',
  path: '/sites/{siteId}/logbook.csv',
  summary: 'Stream the entries that a search of the logbook finds, with every correction, as CSV',
  access: 'viewer',
  query: inLanguage.extend(logbookFilterSchema.shape),
  response: 'text/csv',
});

const ofFindings = inLanguage.extend(findingFilterSchema.shape);

export const exportFindings = endpoint({
  method: 'get',
  path: '/sites/{siteId}/findings.csv',
  summary: 'Stream the findings that a filter finds as CSV, the worst first',
  access: 'viewer',
  query: ofFindings,
  response: 'text/csv',
});

export const exportFindingsSheet = endpoint({
  method: 'get',
  path: '/sites/{siteId}/findings.xlsx',
  summary: 'Get the findings that a filter finds as a workbook, the worst first',
  access: 'viewer',
  query: ofFindings,
  response: XLSX,
});

const countedWindowSchema = z.object({
  roundId: z.string(),
  checklistId: z.string(),
  title: z.string(),
  schedule: z.string(),
  opensAtMs: z.number(),
  dueAtMs: z.number(),
  result: z.enum(RESULTS),
  finishedAtMs: z.number().optional(),
  /** Whoever finished, skipped or else started its round. Without this, it has no round. */
  by: z.string().optional(),
  reason: z.string().optional(),
  cancelled: cancelledSchema.optional(),
  assessment: assessmentSchema.optional(),
});
export type CountedWindow = z.infer<typeof countedWindowSchema>;

const complianceSchema = z.object({
  checklists: z.array(z.object({ id: z.string(), title: z.string(), tally: tallySchema })),
  total: tallySchema,
  /** The latest of the rounds that were due and not on time. */
  shortfalls: z.array(countedWindowSchema),
});
export type Compliance = z.infer<typeof complianceSchema>;

export const getCompliance = endpoint({
  method: 'get',
  path: '/sites/{siteId}/compliance',
  summary: "Count a period's scheduled rounds by checklist: due, on time, late, missed, skipped",
  access: 'viewer',
  query: inPeriod.omit({ lang: true }),
  response: complianceSchema,
});

export const exportCompliance = endpoint({
  method: 'get',
  path: '/sites/{siteId}/compliance.xlsx',
  summary: 'Get the compliance report as a workbook, with every round that it counts',
  access: 'viewer',
  query: inPeriod,
  response: XLSX,
});

const trailQuery = inAnyPeriod.extend({
  kind: z.enum(EVENT_GROUPS).optional(),
  /** Part of the name of a person or a tablet. */
  who: text(100).optional(),
  subject: uuid.optional(),
});
export type TrailQuery = z.infer<typeof trailQuery>;

const trailEntrySchema = z.object({
  seq: z.int(),
  atMs: z.number(),
  type: z.string<EventType>(),
  group: z.enum(EVENT_GROUPS),
  who: z.string(),
  tablet: z.string().optional(),
  /** For a request, when it was made or, from paper, observed. `atMs` is when it was received. */
  madeAtMs: z.number().optional(),
  subject: z.string().nullable(),
  /** What the subject is called, and the particulars, in words. */
  subjectName: z.string(),
  about: z.string(),
  outcome: outcomeSchema.nullable(),
  marks: z.array(z.string()),
  /** The event's data, as JSON. */
  data: z.string(),
  hash: z.string(),
});
export type TrailEntry = z.infer<typeof trailEntrySchema>;

export const listTrail = endpoint({
  method: 'get',
  path: '/sites/{siteId}/audit-trail',
  summary: "Search a site's log, newest first",
  access: 'viewer',
  query: trailQuery.extend(pageQuery.shape),
  response: pageOf(trailEntrySchema),
});

export const exportTrail = endpoint({
  method: 'get',
  path: '/sites/{siteId}/audit-trail.csv',
  summary: 'Stream the events that a search of the log finds, as CSV',
  access: 'viewer',
  query: trailQuery,
  response: 'text/csv',
});

export const exportAudit = endpoint({
  method: 'get',
  path: '/sites/{siteId}/audit.zip',
  summary: "Get a period's reports, doubts and log, signed, which `shiftcheck verify FILE` checks",
  access: 'viewer',
  query: inPeriod.extend({ photos: z.enum(['logbook', 'all']).optional() }),
  response: 'application/zip',
});

const auditKeySchema = z.object({
  /** Ed25519, in PEM. */
  publicKey: z.string(),
  /** The SHA-256 of its DER form, in hex. */
  fingerprint: z.string(),
});
export type AuditKey = z.infer<typeof auditKeySchema>;

export const getAuditKey = endpoint({
  method: 'get',
  path: '/sites/{siteId}/audit-key',
  summary: "Get the public key that checks a site's audit downloads, and its fingerprint",
  access: 'viewer',
  response: auditKeySchema,
});

export const exportAuditKey = endpoint({
  method: 'get',
  path: '/sites/{siteId}/audit-key.pem',
  summary: 'Get that key as a file, for `shiftcheck verify FILE --key KEY` or for OpenSSL',
  access: 'viewer',
  response: 'application/x-pem-file',
});
