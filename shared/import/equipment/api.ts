import * as z from 'zod';
import { endpoint } from '../../api/endpoint.ts';
import { problemSchema } from '../../api/problems.ts';
import { publishChecklist } from '../../checklists/api.ts';
import { checklistVersionSchema, MAX_CHECKS } from '../../checklists/checklist.ts';
import { text, uuid } from '../../text.ts';
import { keptImportSchema } from '../again/kept.ts';
import { exportChecklistXlsx, importSheet } from '../api.ts';
import { refusalSchema } from '../refusal.ts';
import { tableSchedulesSchema } from '../schedules/cells.ts';
import { entryChangeSchema } from './changes.ts';
import { joinSchema } from './joins.ts';
import { rowFaultSchema } from './register-table.ts';
import { machineSchema } from './row.ts';

export const MAX_PUBLISHED_AT_ONCE = 200;

const publicationSchema = z.object({
  versions: z
    .array(
      publishChecklist.body.extend({
        checklistId: uuid,
        schedules: tableSchedulesSchema.optional(),
        /** Saved also when the content has not changed. Without it, what is kept stays. */
        kept: keptImportSchema.optional(),
      }),
    )
    .min(1)
    .max(MAX_PUBLISHED_AT_ONCE),
  /** As an import's draft gives them. */
  equipment: z.array(machineSchema).max(MAX_CHECKS).optional(),
});
export type Publication = z.infer<typeof publicationSchema>;

export const publishTogether = endpoint({
  method: 'post',
  path: '/sites/{siteId}/checklists/versions',
  summary:
    'Publish the next versions of checklists and save their machines, schedules and mappings, all or none',
  access: 'supervisor',
  body: publicationSchema,
  maxBodyBytes: 12_000_000,
  response: z.array(checklistVersionSchema),
});

const outcome = {
  changes: z.array(entryChangeSchema),
  /** Why the register would refuse them. */
  problem: problemSchema.optional(),
};

const reviewSchema = z.object({ ...outcome, joins: z.array(joinSchema) });
export type Review = z.infer<typeof reviewSchema>;

export const reviewPublication = endpoint({
  ...publishTogether,
  path: '/sites/{siteId}/checklists/review',
  summary: 'Say what publishing would do to the register and to shared points; nothing is stored',
  response: reviewSchema,
});

const previewSchema = z.object({
  outcome: z.literal('previewed'),
  ...outcome,
  rowCount: z.int(),
  /** With any of these, nothing can be saved. */
  faults: z.array(rowFaultSchema),
  unused: z.array(z.string()),
  /** Of the changes. */
  digest: z.string(),
});
export type RegisterPreview = z.infer<typeof previewSchema>;

export const previewRegisterTable = endpoint({
  ...importSheet,
  path: '/sites/{siteId}/equipment/table/preview',
  summary: 'Say what an XLSX, XLS, ODS or CSV table of equipment would change; nothing is stored',
  response: z.discriminatedUnion('outcome', [previewSchema, refusalSchema]),
});

export const saveRegisterTable = endpoint({
  ...importSheet,
  path: '/sites/{siteId}/equipment/table',
  summary:
    "Save a table of equipment, all or none. With a preview's `digest`, only what it showed.",
  query: importSheet.query.extend({ digest: text(64).optional() }),
  response: z.object({ changes: outcome.changes }),
});

export const exportRegisterCsv = endpoint({
  method: 'get',
  path: '/sites/{siteId}/equipment/export.csv',
  summary: 'Export the equipment register as CSV',
  access: 'viewer',
  response: 'text/csv',
});

export const exportRegisterXlsx = endpoint({
  ...exportRegisterCsv,
  path: '/sites/{siteId}/equipment/export.xlsx',
  summary: 'Export the equipment register as XLSX',
  response: exportChecklistXlsx.response,
});
