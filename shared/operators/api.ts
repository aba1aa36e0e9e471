import * as z from 'zod';
import { endpoint } from '../api/endpoint.ts';
import { filledText } from '../text.ts';
import { LANGUAGES } from '../words/languages.ts';
import { pinSchema } from './pin.ts';

export const operatorSchema = z.object({
  id: z.string(),
  name: z.string(),
  disabled: z.boolean(),
  /** Tablets change to it when the operator signs in. */
  language: z.enum(LANGUAGES).optional(),
});
export type Operator = z.infer<typeof operatorSchema>;

const newOperatorSchema = z.object({ name: filledText(100), pin: pinSchema });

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
  summary: 'Rename an operator, reset their PIN, set their language, or disable them',
  access: 'supervisor',
  body: newOperatorSchema
    .extend({ disabled: z.boolean(), language: z.enum(LANGUAGES).nullable() })
    .partial(),
  response: operatorSchema,
});
