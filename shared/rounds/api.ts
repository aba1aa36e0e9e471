import * as z from 'zod';
import { answerSchema } from '../answers/answer.ts';
import { endpoint, pageOf, pageQuery } from '../api/endpoint.ts';
import { checklistVersionSchema } from '../checklists/checklist.ts';
import { outageSchema } from '../outages/outage.ts';
import { uuid } from '../text.ts';
import { assessmentSchema } from './assess.ts';
import { roundEntrySchema } from './kinds.ts';
import { oversightSchema } from './oversight.ts';
import { roundSchema } from './round.ts';

export const roundSummarySchema = roundSchema.extend({
  ...assessmentSchema.shape,
  title: z.string(),
  conflicts: z.int(),
  oversight: oversightSchema,
});
export type RoundSummary = z.infer<typeof roundSummarySchema>;

export const roundRecordSchema = z.object({
  round: roundSchema,
  oversight: oversightSchema,
  /** One for each of the round's `checklistVersions`. */
  checklists: z.array(checklistVersionSchema),
  answers: z.array(answerSchema),
  entries: z.array(roundEntrySchema),
  /** Those that excuse its checks. */
  outages: z.array(outageSchema),
  /** The one that its checks' hours and weekdays are in, whatever the site's is now. */
  timeZone: z.string(),
});
export type RoundRecord = z.infer<typeof roundRecordSchema>;

export const listRounds = endpoint({
  method: 'get',
  path: '/sites/{siteId}/rounds',
  summary: 'List rounds, the latest walked first, with how far each has got',
  access: 'viewer',
  query: pageQuery.extend({ checklistId: uuid.optional() }),
  response: pageOf(roundSummarySchema),
});

export const listUnvouchedRounds = endpoint({
  method: 'get',
  path: '/sites/{siteId}/unvouched-rounds',
  summary: 'List the rounds with work done without a PIN that nobody has vouched for',
  access: 'viewer',
  query: listRounds.query,
  response: pageOf(roundSummarySchema),
});

export const getOversight = endpoint({
  method: 'get',
  path: '/sites/{siteId}/rounds/{roundId}/oversight',
  summary: 'Say when a round last changed and who has signed it off; cheap to poll',
  access: 'viewer',
  response: oversightSchema,
});

export const getRound = endpoint({
  method: 'get',
  path: '/sites/{siteId}/rounds/{roundId}',
  summary: "Get a round's whole record",
  access: 'viewer',
  response: roundRecordSchema,
});
