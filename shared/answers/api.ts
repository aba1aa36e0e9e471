import * as z from 'zod';
import { endpoint, pageOf, pageQuery } from '../api/endpoint.ts';
import { type Check, checkSchema } from '../checklists/checklist.ts';
import { receiptSchema } from '../sync/receipt.ts';
import { filledText, uuid } from '../text.ts';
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

export const MAX_FILINGS = 500;

const filingSchema = z.object({
  /** Of a confirm that was rejected for its checklist version or its operator. */
  requestId: uuid,
  /** The check that it answers, in this checklist's latest version. */
  checklistId: uuid,
  checkId: uuid,
  reason: filledText(500),
});
export type Filing = z.infer<typeof filingSchema>;

export const fileRejected = endpoint({
  method: 'post',
  path: '/sites/{siteId}/filings',
  summary: 'File confirms that a restore left rejected, in your own name and once each',
  access: 'supervisor',
  body: z.object({ filings: z.array(filingSchema).min(1).max(MAX_FILINGS) }),
  response: z.object({ receipts: z.array(receiptSchema) }),
});
