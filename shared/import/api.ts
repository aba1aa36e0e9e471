import * as z from 'zod';
import { endpoint } from '../api/endpoint.ts';
import { versionQuery } from '../checklists/api.ts';
import { text } from '../text.ts';
import { importResultSchema, MAX_FILE_MB } from './refusal.ts';

export const importSheet = endpoint({
  method: 'post',
  path: '/sites/{siteId}/imports',
  summary: `Read an XLSX, XLS, ODS or CSV file, or a pasted table, of up to ${MAX_FILE_MB} MB into a draft; nothing is stored`,
  access: 'supervisor',
  query: z.object({ fileName: text(300), sheet: text(300).optional() }),
  body: 'bytes',
  maxBodyBytes: MAX_FILE_MB * 2 ** 20,
  response: importResultSchema,
});

export const exportChecklistCsv = endpoint({
  method: 'get',
  path: '/sites/{siteId}/checklists/{checklistId}/export.csv',
  summary: 'Export a version of a checklist as CSV; by default the latest',
  access: 'viewer',
  query: versionQuery,
  response: 'text/csv',
});

export const exportChecklistXlsx = endpoint({
  ...exportChecklistCsv,
  path: '/sites/{siteId}/checklists/{checklistId}/export.xlsx',
  summary: 'Export a version of a checklist as XLSX; by default the latest',
  response: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
});
