import * as z from 'zod';
import { endpoint } from '../../api/endpoint.ts';
import { operatorSchema } from '../../operators/api.ts';
import { exportChecklistXlsx, importSheet } from '../api.ts';
import { refusalSchema } from '../refusal.ts';
import { operatorFaultSchema } from './table.ts';

/** An operator whom the table adds or changes, as they will be. */
const changedSchema = operatorSchema.omit({ id: true }).extend({ isNew: z.boolean() });
export type ChangedOperator = z.infer<typeof changedSchema>;

const previewSchema = z.object({
  outcome: z.literal('previewed'),
  changes: z.array(changedSchema),
  /** With any of these, nothing can be saved. */
  faults: z.array(operatorFaultSchema),
  unused: z.array(z.string()),
});
export type OperatorPreview = z.infer<typeof previewSchema>;

export const previewOperatorTable = endpoint({
  ...importSheet,
  path: '/sites/{siteId}/operators/table/preview',
  summary: 'Say what an XLSX, XLS, ODS or CSV table of operators would change; nothing is stored',
  response: z.discriminatedUnion('outcome', [previewSchema, refusalSchema]),
});

export const saveOperatorTable = endpoint({
  ...importSheet,
  path: '/sites/{siteId}/operators/table',
  summary: 'Add and change operators from a table, all or none',
  response: previewSchema.pick({ changes: true }),
});

export const exportOperatorsCsv = endpoint({
  method: 'get',
  path: '/sites/{siteId}/operators/export.csv',
  summary: 'Export the operators, with their crews and end dates and no PIN, as CSV',
  access: 'viewer',
  response: 'text/csv',
});

export const exportOperatorsXlsx = endpoint({
  ...exportOperatorsCsv,
  path: '/sites/{siteId}/operators/export.xlsx',
  summary: 'Export the operators, with their crews and end dates and no PIN, as XLSX',
  response: exportChecklistXlsx.response,
});
