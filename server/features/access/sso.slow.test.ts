import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pino } from 'pino';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { getSession, startSso } from '../../../shared/access/api.ts';
import { addMember } from '../../../shared/members/api.ts';
import { HOUR_MS, MINUTE_MS } from '../../../shared/time.ts';
import { createApp } from '../../app/app.ts';
import { createAppDeps } from '../../app/deps.ts';
import type { OidcSettings } from '../../core/api/identity.ts';
import { apiClient } from '../../testing/client.ts';
import { behindProxy } from '../../testing/proxy.ts';
import { testServer } from '../../testing/server.ts';
import { CLIENT, providerAt, type Visitor } from './testing/provider.ts';

const ORIGIN = 'http://localhost';
const server = await testServer();
const plant = await server.plant();
let visitor: Visitor;
let brokenPath: string | undefined;

async function startProvider(userinfo: boolean) {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const issuer = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  const provider = providerAt(issuer, ORIGIN, () => visitor, userinfo);
  listener.on('request', (request, response) =>
    request.url === brokenPath ? response.writeHead(500).end() : provider(request, response),
  );
  afterAll(() => listener.close().closeAllConnections());
  return issuer;
}
const [issuer, adfs] = [await startProvider(true), await startProvider(false)];

async function addedEmail() {
  const email = `${randomUUID()}@plant.example`;
  await plant.console.call(addMember, { body: { name: 'Owner', email, role: 'viewer' } });
  return email;
}

async function browserOn(settings: Partial<OidcSettings>) {
  const logged: string[] = [];
  const logger = pino({}, { write: (line) => void logged.push(line) });
  const oidc = { issuer, ...CLIENT, emailClaim: 'email', sessionHours: 12, ...settings };
  const app = createApp(await createAppDeps(server.deps.db, logger, ORIGIN, oidc));
  return { logged, ...apiClient((path, init) => app.request(path, init)) };
}

/** Goes to the provider and back, and gives where the browser ends up. */
async function signIn(
  claims: Visitor['claims'],
  settings: Partial<OidcSettings> = {},
  onTheWayBack = (_headers: Record<string, string>) => {},
  to?: string,
) {
  visitor = { sub: randomUUID(), claims };
  const browser = await browserOn(settings);
  const jar = new Map<string, string>();
  let { url } = await browser.call(startSso, { query: to ? { to } : {} });
  while (!url.startsWith(ORIGIN)) {
    const headers = { cookie: [...jar.values()].join('; ') };
    const response = await fetch(url, { headers, redirect: 'manual' });
    for (const [cookie] of response.headers.getSetCookie().map((each) => each.split(';')))
      jar.set(cookie.split('=')[0], cookie);
    url = new URL(response.headers.get('location') ?? '', url).href;
  }
  onTheWayBack(browser.headers);
  const { headers } = await browser.fetch(url, { headers: browser.headers });
  browser.headers.cookie = headers
    .getSetCookie()
    .map((each) => each.split(';')[0])
    .join('; ');
  return { ...browser, page: headers.get('location') };
}

async function expectFailure(attempt: ReturnType<typeof signIn>, cause: string, inTheLog: string) {
  const { page, logged, call } = await attempt;
  expect(page).toBe(`/console/sign-in?sso=${cause}`);
  await expect(call(getSession)).rejects.toMatchObject({ code: 'signed_out' });
  expect(logged.map((line) => JSON.parse(line))).toMatchObject([{ level: 40, cause }]);
  expect(logged[0]).toContain(inTheLog);
  expect(logged[0]).not.toMatch(/eyJ|test secret|old secret/);
}

function moveClock(byMs: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + byMs });
  onTestFinished(() => void vi.useRealTimers());
}

test('behind a proxy, every call to the provider goes through it', async () => {
  const asked = await behindProxy();
  const email = await addedEmail();
  const { call } = await signIn({ email, email_verified: true });
  expect((await call(getSession)).user.email).toBe(email);
  const calls = asked.map(({ line }) => line.replace(issuer, ''));
  for (const each of ['GET /.well-known/openid-configuration', 'POST /token', 'GET /me'])
    expect(calls).toContain(each);
});

test.each([
  ['AD FS, which sends only upn', adfs, 'upn'],
  ['Entra ID, for someone with no mail attribute', issuer, 'preferred_username'],
])('as %s: the log names the claim, and a setting takes it', async (_, issuer, emailClaim) => {
  const email = await addedEmail();
  const claims = { [emailClaim]: email.toUpperCase() };
  await expectFailure(signIn(claims, { issuer }), 'no_email', `"${emailClaim}"`);

  const { page, call, logged } = await signIn(claims, { issuer, emailClaim });
  expect([page, (await call(getSession)).user.email, logged]).toEqual(['/console', email, []]);
});

test("an alert's link outlasts single sign-on, even one that fails, and names no other site", async () => {
  const to = `/console/sites/${plant.site.id}/findings?search=presi%C3%B3n+alta&status=all`;
  expect((await signIn({ email: await addedEmail() }, {}, undefined, to)).page).toBe(to);

  const { page, call } = await signIn({ email: 'stranger@plant.example' }, {}, undefined, to);
  expect(page).toBe(`/console/sign-in?${new URLSearchParams({ sso: 'not_added', to })}`);
  for (const elsewhere of ['https://elsewhere.example/console', '//elsewhere.example', '/api/v1'])
    await expect(call(startSso, { query: { to: elsewhere } })).rejects.toMatchObject({
      code: 'invalid',
    });
});

test('with another claim set, an email signs nobody in', async () => {
  const claims = { email: await addedEmail(), upn: 'stranger@plant.example' };
  await expectFailure(signIn(claims, { emailClaim: 'upn' }), 'not_added', claims.upn);
});

test('an email that is marked unverified, as by Keycloak over LDAP, is refused as that', async () => {
  const email = await addedEmail();
  await expectFailure(signIn({ email, email_verified: false }), 'unverified', email);
  expect((await signIn({ email, email_verified: true })).page).toBe('/console');
});

test("a secret that has expired, and a provider's own refusal, are each named", async () => {
  const claims = { email: await addedEmail() };
  const stale = signIn(claims, { clientSecret: 'old secret' });
  await expectFailure(stale, 'client_refused', 'invalid_client');
  await expectFailure(signIn(undefined), 'denied', 'Not assigned to this application');
});

test('a browser that has lost its cookie on the way is told to begin again', async () => {
  const attempt = signIn({ email: await addedEmail() }, {}, (headers) => delete headers.cookie);
  await expectFailure(attempt, 'expired', 'state');
});

test.each([
  ['/token', 'provider_down', '"status":500'],
  ['/jwks', 'bad_token', 'failed verification'],
])('a provider that fails at %s gives %s', async (path, cause, inTheLog) => {
  brokenPath = path;
  onTestFinished(() => {
    brokenPath = undefined;
  });
  await expectFailure(signIn({ email: await addedEmail() }), cause, inTheLog);
});

test('a wrong issuer is logged with what it answered', async () => {
  const { call, logged } = await browserOn({ issuer: `${issuer}/wrong` });
  await expect(call(startSso)).rejects.toMatchObject({ code: 'provider_down' });
  expect(logged).toEqual([expect.stringContaining('openid-configuration gave status 404')]);
});

test("a session from the provider ends after its hours, however it is used, and a password's goes on", async () => {
  const { call } = await signIn({ email: await addedEmail() }, { sessionHours: 2 });
  moveClock(2 * HOUR_MS - 10 * MINUTE_MS);
  await call(getSession);
  moveClock(11 * MINUTE_MS);
  await expect(call(getSession)).rejects.toMatchObject({ code: 'signed_out' });
  await server.admin.call(getSession);
});
