import { endpoint } from '../api/endpoint.ts';
import { storageSchema } from './status.ts';

export const getStorage = endpoint({
  method: 'get',
  path: '/sites/{siteId}/storage',
  summary: "Say how the server's disk and its copy stand; null until a server has looked",
  access: 'admin',
  response: storageSchema.nullable(),
});
