import { OpenAPIHono, type RouteConfig } from '@hono/zod-openapi';
import * as z from 'zod';
import { type Access, API_ROOT, type Endpoint } from '../../shared/api/endpoint.ts';
import { problemSchema } from '../../shared/api/problems.ts';
import { paramSchema } from './dispatch.ts';

const BINARY = { schema: { type: 'string', format: 'binary' } } as const;
const ABOUT_THE_SERVER: [path: string, summary: string][] = [
  [
    '/healthz',
    'Say whether this server is ready: 503 while it cannot reach its database, or that is full',
  ],
  [`${API_ROOT}/openapi.json`, 'Get this description'],
];

function schemesFor(access: Access): string[] {
  if (access === 'public') return [];
  if (access === 'tablet') return ['tablet'];
  return access === 'viewer' || access === 'supervisor' ? ['session', 'apiToken'] : ['session'];
}

function describe(endpoint: Endpoint): RouteConfig {
  const { method, path, summary, access, query, headers, body, response, noContent } = endpoint;
  const names = [...path.matchAll(/\{(\w+)\}/g)].map(([, name = '']) => name);
  const content =
    body === 'bytes' ? { '*/*': BINARY } : body && { 'application/json': { schema: body } };
  return {
    method,
    path: API_ROOT + path,
    summary,
    description: `Access: ${access}.`,
    security: schemesFor(access).map((scheme) => ({ [scheme]: [] })),
    tags: [/^(?:\/sites\/\{siteId\})?\/([\w-]+)/.exec(path)?.[1] ?? 'sites'],
    request: {
      params: z.object(Object.fromEntries(names.map((name) => [name, paramSchema(name)]))),
      query,
      headers,
      body: content && { required: true, content },
    },
    responses: {
      200: {
        description: 'Done',
        content:
          typeof response === 'string'
            ? { [response]: BINARY }
            : { 'application/json': { schema: response } },
      },
      ...(noContent && { 204: { description: noContent } }),
      default: {
        description: 'Refused or failed',
        content: { 'application/problem+json': { schema: problemSchema } },
      },
    },
  };
}

export function openApiDocument(endpoints: Endpoint[]): object {
  const api = new OpenAPIHono();
  const registry = api.openAPIRegistry;
  registry.registerComponent('securitySchemes', 'tablet', { type: 'http', scheme: 'bearer' });
  registry.registerComponent('securitySchemes', 'apiToken', { type: 'http', scheme: 'bearer' });
  registry.registerComponent('securitySchemes', 'session', {
    type: 'apiKey',
    in: 'cookie',
    name: 'shiftcheck.session_token',
  });
  for (const endpoint of endpoints) registry.registerPath(describe(endpoint));
  for (const [path, summary] of ABOUT_THE_SERVER) {
    const responses = { 200: { description: 'Done' } };
    registry.registerPath({
      method: 'get',
      path,
      summary,
      security: [],
      tags: ['server'],
      responses,
    });
  }
  return api.getOpenAPI31Document({
    openapi: '3.1.0',
    info: { title: 'ShiftCheck', version: '1' },
  });
}
