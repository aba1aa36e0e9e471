import * as z from 'zod';
import { endpoint } from '../../api/endpoint.ts';
import { keptImportSchema } from './kept.ts';

const keptSampleSchema = keptImportSchema
  .pick({ sample: true })
  .extend({ checklistId: z.string() });
export type KeptSample = z.infer<typeof keptSampleSchema>;

export const listKeptImports = endpoint({
  method: 'get',
  path: '/sites/{siteId}/imports',
  summary: 'List the checklists that keep a mapping, each with the hashes that tell its file',
  access: 'supervisor',
  response: z.array(keptSampleSchema),
});

export const getKeptImport = endpoint({
  method: 'get',
  path: '/sites/{siteId}/checklists/{checklistId}/import',
  summary: 'Get what a checklist keeps of its last import: the mapping, and what the sheet gave',
  access: 'supervisor',
  response: keptImportSchema,
});

export const exportMapping = endpoint({
  method: 'get',
  path: '/sites/{siteId}/checklists/{checklistId}/import/mapping',
  summary:
    "Download a checklist's mapping and answers, as a file for `shiftcheck import --mapping`",
  access: 'supervisor',
  response: 'application/json',
});
