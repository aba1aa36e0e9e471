import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import type { Role } from '../../shared/api/endpoint.ts';
import { createApiToken, type Scope } from '../../shared/api-tokens/api.ts';
import { addMember } from '../testing/members.ts';
import { testServer } from '../testing/server.ts';

const server = await testServer();
const [plant, other] = [await server.plant(), await server.plant()];

// Written out here, not read from the endpoints, so that loosening one fails this test.
const PUBLIC = [
  'get /healthz',
  'get /openapi.json',
  'post /setup',
  'post /setup/check',
  'post /session',
  'post /password',
  'post /password/check',
  'post /devices/enrol',
  'get /sign-in-ways',
  'post /sso',
  'get /sso/callback/oidc',
];
const ANY_USER = ['get /session', 'delete /session', 'put /password', 'post /sites'];
const ADMIN_ONLY =
  /^put \/sites\/\{siteId\}$|\/(hidden|members|api-tokens|storage|needs\/\w+|alert-channels)\b/;

function whoMay(route: string) {
  const users = ['viewer', 'supervisor', 'admin'];
  if (PUBLIC.includes(route)) return Object.keys(callers);
  if (ANY_USER.includes(route)) return [...users, "another site's admin"];
  if (!route.includes(' /sites/{siteId}')) return ['tablet'];
  if (ADMIN_ONLY.test(route)) return ['admin'];
  if (!route.startsWith('get ') || /\/(alert-subscription|imports?|mapping)$/.test(route))
    return ['supervisor', 'admin', 'write token'];
  return [
    ...users,
    ...(route.endsWith('}/events') ? ['events token'] : []),
    'read token',
    'write token',
  ];
}

const member = async (role: Role, site = plant) => (await addMember(site.console, role)).headers;
async function token(scope: Scope, site = plant) {
  const { token } = await site.console.call(createApiToken, { body: { name: scope, scope } });
  return { authorization: `Bearer ${token}` };
}

const callers: Record<string, Record<string, string>> = {
  nobody: {},
  tablet: (await plant.enrol()).headers,
  viewer: await member('viewer'),
  supervisor: await member('supervisor'),
  admin: await member('admin'),
  "another site's admin": await member('admin', other),
  'events token': await token('events'),
  'read token': await token('read'),
  'write token': await token('write'),
  "another site's token": await token('write', other),
};

const description = await (await server.fetch('/api/v1/openapi.json')).json();
const routes = Object.entries<object>(description.paths)
  .flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method} ${path.replace('/api/v1', '')}`),
  )
  // Signing out ends the sessions that the others need.
  .sort((a, b) => Number(a === 'delete /session') - Number(b === 'delete /session'));

function send(route: string, headers: Record<string, string>) {
  const [method = '', path = ''] = route.split(' ');
  const filled = path
    .replace('{siteId}', plant.site.id)
    .replace('{sha256}', '0'.repeat(64))
    .replaceAll(/\{\w+\}/g, () => randomUUID());
  return server.fetch(path in description.paths ? path : `/api/v1${filled}`, {
    method: method.toUpperCase(),
    headers,
    body: method === 'get' ? undefined : '{}',
  });
}

test('the description lists the routes', () => {
  expect(routes).toEqual(
    expect.arrayContaining([...PUBLIC, ...ANY_USER, 'post /sync', 'get /sites/{siteId}/rounds']),
  );
});

test("no change is taken from another website's page, whoever is signed in", async () => {
  const changes = routes.filter(
    (route) => !route.startsWith('get ') && whoMay(route).includes('admin'),
  );
  for (const route of changes) {
    for (const from of [
      { 'sec-fetch-site': 'same-site' },
      { origin: 'http://localhost:1' },
      { origin: 'null' },
    ]) {
      expect(await (await send(route, { ...callers.admin, ...from })).json(), route).toMatchObject({
        code: 'cross_origin',
      });
    }
  }
});

test.each(routes)('%s lets in just those whom it should', async (route) => {
  const letIn: string[] = [];
  for (const [name, headers] of Object.entries(callers)) {
    const response = await send(route, headers);
    const body = await response.text();
    expect(response.status, `${name}: ${body}`).toBeLessThan(500);
    const refused = [401, 403].includes(response.status) || body.includes('no role at such a site');
    if (!refused) letIn.push(name);
  }
  expect(letIn).toEqual(whoMay(route));
});
