import * as z from 'zod';
import { endpoint } from '../api/endpoint.ts';
import { calendarDate } from '../calendar-date.ts';
import { filledText } from '../text.ts';
import { LANGUAGES } from '../words/languages.ts';
import { crewsSchema } from './crews.ts';
import { pinSchema } from './pin.ts';

export const operatorSchema = z.object({
  id: z.string(),
  name: z.string(),
  disabled: z.boolean(),
  /** Tablets change to it when the operator signs in. */
  language: z.enum(LANGUAGES).optional(),
  crews: crewsSchema.optional(),
  /** A contractor's last day, in the site's time zone. After it they count as disabled. */
  endDate: calendarDate.optional(),
  /**
   * The tablets that gave this operator back after a restore. They may have been disabled just before
   * it, so they count as disabled everywhere else until a supervisor enables them (R2).
   */
  onlyOn: z.array(z.string()).optional(),
  /** They were taken in on an admin's word at this time. Their earlier work is marked (R5). */
  unprovedUntilMs: z.number().optional(),
  /** They came back by file, which holds no PIN. */
  lacksPin: z.boolean().optional(),
});
export type Operator = z.infer<typeof operatorSchema>;

type Access = { disabled: boolean; onlyOn?: string[] | null };

export function isDisabledEverywhere({ disabled, onlyOn }: Access): boolean {
  return disabled && !onlyOn;
}

export function isDisabledOn({ disabled, onlyOn }: Access, tabletId: string | undefined): boolean {
  return disabled && !onlyOn?.some((id) => id === tabletId);
}

const newOperatorSchema = z.object({
  name: filledText(100),
  pin: pinSchema,
  crews: crewsSchema.optional(),
  endDate: calendarDate.nullable().optional(),
});
export type NewOperator = z.infer<typeof newOperatorSchema>;

const operatorChangeSchema = newOperatorSchema
  .extend({ disabled: z.boolean(), language: z.enum(LANGUAGES).nullable() })
  .partial();
export type OperatorChange = z.infer<typeof operatorChangeSchema>;

export const listOperators = endpoint({
  method: 'get',
  path: '/sites/{siteId}/operators',
  summary: "List a site's operators",
  access: 'viewer',
  response: z.array(operatorSchema),
});

export const addOperator = endpoint({
  method: 'post',
  path: '/sites/{siteId}/operators',
  summary: 'Add an operator',
  access: 'supervisor',
  body: newOperatorSchema,
  response: operatorSchema,
});

export const updateOperator = endpoint({
  method: 'put',
  path: '/sites/{siteId}/operators/{operatorId}',
  summary:
    'Rename an operator, reset their PIN, set their language, crews or end date, or disable them',
  access: 'supervisor',
  body: operatorChangeSchema,
  response: operatorSchema,
});
