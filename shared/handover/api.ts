import { endpoint, pageOf, pageQuery } from '../api/endpoint.ts';
import { uuid } from '../text.ts';
import { handoverSchema } from './handover.ts';

export const listHandovers = endpoint({
  method: 'get',
  path: '/sites/{siteId}/handovers',
  summary: 'List handovers with what they showed, the last to arrive first',
  access: 'viewer',
  query: pageQuery.extend({ id: uuid.optional() }),
  response: pageOf(handoverSchema),
});
