import * as z from 'zod';
import { endpoint, pageOf, pageQuery } from '../api/endpoint.ts';
import { type Check, checkSchema } from '../checklists/checklist.ts';
import { receiptSchema } from '../sync/receipt.ts';
import { answerSchema, type Confirm, confirmSchema } from './answer.ts';
import { roundRefSchema } from './round-ref.ts';

export const getAnswerHistory = endpoint({
  method: 'get',
  path: '/sites/{siteId}/rounds/{roundId}/checks/{checkId}/history',
  summary: 'List every confirm of one check in one round, oldest first',
  access: 'viewer',
  response: z.array(z.object({ confirm: confirmSchema, receipt: receiptSchema })),
});

export const openConflictSchema = z.object({
  answer: answerSchema,
  /** What a confirm that settles it should name. */
  round: roundRefSchema,
  roundFinished: z.boolean(),
  checklistTitle: z.string(),
  sectionTitle: z.string(),
  check: checkSchema,
  /** By version, where an answer was made on another than `round` names. Its unit may differ. */
  otherChecks: z.record(z.string(), checkSchema),
});
export type OpenConflict = z.infer<typeof openConflictSchema>;

export function checkFor({ check, otherChecks }: OpenConflict, confirm: Confirm): Check {
  return otherChecks[confirm.checklistVersion] ?? check;
}

export const listConflicts = endpoint({
  method: 'get',
  path: '/sites/{siteId}/conflicts',
  summary: 'List the answers that have an open conflict',
  access: 'viewer',
  query: pageQuery,
  response: pageOf(openConflictSchema),
});
