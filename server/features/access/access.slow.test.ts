import { expect, test } from 'vitest';
import {
  changePassword,
  getSession,
  setUp,
  signIn,
  signOut,
  startSso,
} from '../../../shared/access/api.ts';
import { Problem } from '../../../shared/api/problems.ts';
import { createApiToken, revokeApiToken } from '../../../shared/api-tokens/api.ts';
import { createEnrolCode } from '../../../shared/devices/api.ts';
import { followEvents } from '../../../shared/events/api.ts';
import * as members from '../../../shared/members/api.ts';
import { addOperator, listOperators } from '../../../shared/operators/api.ts';
import { sync } from '../../../shared/protocol/api.ts';
import { createApp } from '../../app/app.ts';
import { issueSetupToken } from '../../app/setup.ts';
import { resetPassword } from '../../cli/reset-password.ts';
import { connected } from '../../hosting/backup/database.ts';
import { ADMIN } from '../../testing/admin.ts';
import { apiClient } from '../../testing/client.ts';
import { addMember } from '../../testing/members.ts';
import { testServer } from '../../testing/server.ts';
import { createIdentity } from './identity.ts';

const server = await testServer();
const plant = await server.plant();
const stranger = () => apiClient(server.fetch, { siteId: plant.site.id });
const refusal = (code: string) => expect.objectContaining({ code });

test('once there is an admin, there is no set-up link and no second set-up', async () => {
  expect(await issueSetupToken(server.deps)).toBeUndefined();
  const body = {
    ...ADMIN,
    email: 'b@plant.example',
    token: '',
    site: plant.site,
    sampleRounds: false,
  };
  await expect(stranger().call(setUp, { body })).rejects.toEqual(refusal('wrong_link'));
});

test('signing in takes the email as typed, and signing out ends the session on the server', async () => {
  const user = stranger();
  await user.call(signIn, {
    body: { email: ` ${ADMIN.email.toUpperCase()} `, password: ADMIN.password },
  });
  const copied = apiClient(server.fetch, {}, { ...user.headers });
  expect((await copied.call(getSession)).user.email).toBe(ADMIN.email);
  await user.call(signOut);
  await expect(copied.call(getSession)).rejects.toEqual(refusal('signed_out'));
});

test('the cookie is hidden from scripts, and Secure at an https origin', async () => {
  const identity = await createIdentity(server.deps, 'https://rounds.plant.example');
  const cookie = (await identity.signIn(ADMIN.email, ADMIN.password)).get('set-cookie');
  expect(cookie?.split('; ')).toEqual(
    expect.arrayContaining(['HttpOnly', 'Secure', 'SameSite=Lax']),
  );
});

test('ten wrong passwords lock an account for a while, and no other', async () => {
  const { email } = await addMember(plant.console, 'viewer');
  const attempt = (body: { email: string; password: string }) => stranger().send(signIn, { body });
  const guesses = await Promise.all(
    Array.from({ length: 12 }, () => attempt({ email, password: 'a wrong guess' })),
  );
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), 429, 429]);
  const locked = await attempt({ email, password: ADMIN.password });
  expect(locked.status).toBe(429);
  const secondsLeft = Number(/\d+/.exec((await locked.json()).detail));
  expect(Number(locked.headers.get('retry-after'))).toBeGreaterThanOrEqual(secondsLeft);
  expect((await attempt(ADMIN)).status).toBe(200);
});

test('a password link works once, and a new password ends the other sessions', async () => {
  const user = await addMember(plant.console, 'supervisor');
  const password = 'another long password';
  await expect(
    stranger().call(members.redeemPasswordLink, { body: { token: user.linkToken, password } }),
  ).rejects.toEqual(refusal('wrong_link'));

  const elsewhere = apiClient(server.fetch, {}, { ...user.headers });
  await expect(user.call(changePassword, { body: { current: 'wrong', password } })).rejects.toEqual(
    refusal('wrong_password'),
  );
  await user.call(changePassword, { body: { current: ADMIN.password, password } });
  expect((await user.call(getSession)).sites).toMatchObject([
    { id: plant.site.id, role: 'supervisor' },
  ]);
  await expect(elsewhere.call(getSession)).rejects.toEqual(refusal('signed_out'));
});

test("roles are per site, and one site's admin cannot take over an account that reaches another", async () => {
  const user = await addMember(plant.console, 'supervisor');
  const localAdmin = await addMember((await server.plant()).console, 'admin');
  const params = { userId: user.id };
  const body = { name: 'Renamed', email: user.email, role: 'viewer' } as const;
  expect(await localAdmin.call(members.addMember, { body })).toEqual({ link: null });
  expect((await user.call(getSession)).sites.map(({ role }) => role)).toEqual([
    'supervisor',
    'viewer',
  ]);
  await expect(localAdmin.call(members.issuePasswordLink, { params })).rejects.toEqual(
    refusal('forbidden'),
  );

  await plant.console.call(members.changeRole, { params, body: { role: null } });
  await expect(user.call(listOperators)).rejects.toEqual(refusal('not_found'));
});

test.each([
  ['its maker is dismissed', 'dismissed'],
  ['the account gets a role at a site that its maker does not rule', 'spread'],
  ['the password has been changed', 'changed'],
])('a password link stops working once %s', async (_, change) => {
  const { console } = await server.plant();
  const [maker, user] = [await addMember(console, 'admin'), await addMember(console, 'viewer')];
  const { link } = await maker.call(members.issuePasswordLink, { params: { userId: user.id } });
  const password = 'another long password';
  if (change === 'dismissed') {
    await console.call(members.changeRole, { params: { userId: maker.id }, body: { role: null } });
  } else if (change === 'spread') {
    const body = { name: 'Same', email: user.email, role: 'viewer' } as const;
    await plant.console.call(members.addMember, { body });
  } else await user.call(changePassword, { body: { current: ADMIN.password, password } });

  const body = { token: link.split('#')[1] ?? '', password };
  await expect(stranger().call(members.redeemPasswordLink, { body })).rejects.toEqual(
    refusal('wrong_link'),
  );
});

test('tries at a single sign-on provider that is down use up none of those for passwords', async () => {
  const down = () => Promise.reject(new Problem('provider_down'));
  const identity = { ...server.deps.identity, sso: { start: down, finish: down } };
  const app = createApp({ ...server.deps, identity });
  const user = apiClient((path, init) => app.request(path, init, { address: '192.0.2.1' }));
  await Promise.all(Array.from({ length: 50 }, () => user.send(startSso)));
  expect((await user.send(startSso)).status).toBe(429);
  expect((await user.send(signIn, { body: ADMIN })).status).toBe(200);
});

test('a 401 says that a bearer token is wanted', async () => {
  const headers = { authorization: 'Bearer wrong' };
  const responses = [
    await stranger().send(followEvents),
    await stranger().send(followEvents, { headers }),
    await stranger().send(sync, { headers, body: { cursor: null, requests: [] } }),
  ];
  expect(responses.map((response) => response.headers.get('www-authenticate'))).toEqual([
    'Bearer',
    'Bearer error="invalid_token"',
    'Bearer error="invalid_token"',
  ]);
});

/** An account whose password one site's own admin has set, and another site with its own admin. */
async function accountFromElsewhere() {
  const maker = await addMember((await server.plant()).console, 'admin');
  const held = await addMember(maker, 'viewer');
  const here = await server.plant();
  const body = { name: 'Owner', email: held.email, role: 'supervisor' } as const;
  return { maker, held, here, body, localAdmin: await addMember(here.console, 'admin') };
}

test("an account whose password another site's admin may know is refused, until it is reset", async () => {
  const { held, here, body, localAdmin } = await accountFromElsewhere();
  await held.call(changePassword, {
    body: { current: ADMIN.password, password: 'another long password' },
  });
  await expect(localAdmin.call(members.addMember, { body })).rejects.toThrow('reset-password');
  const params = { siteId: here.site.id };
  await expect(held.call(listOperators, { params })).rejects.toEqual(refusal('not_found'));

  const password = await resetPassword(server.deps, held.email);
  expect(await localAdmin.call(members.addMember, { body })).toEqual({ link: null });
  const owner = stranger();
  await owner.call(signIn, { body: { email: held.email, password } });
  expect(await owner.call(listOperators, { params })).toHaveLength(2);
});

test('an admin of all its sites can add such an account, which ends that password', async () => {
  const { held, here, body } = await accountFromElsewhere();
  const { link } = await here.console.call(members.addMember, { body });
  await expect(held.call(getSession)).rejects.toEqual(refusal('signed_out'));
  await expect(
    held.call(signIn, { body: { email: held.email, password: ADMIN.password } }),
  ).rejects.toEqual(refusal('wrong_password'));

  const owner = stranger();
  await owner.call(members.redeemPasswordLink, {
    body: { token: link?.split('#')[1] ?? '', password: 'another long password' },
  });
  expect(await plant.console.call(members.addMember, { body })).toEqual({ link: null });
  expect((await owner.call(getSession)).sites).toHaveLength(3);
});

test('an account with no password, as under single sign-on, can be added by any admin', async () => {
  const { maker, localAdmin } = await accountFromElsewhere();
  const body = { name: 'Owner', email: 'sso@plant.example', role: 'viewer' } as const;
  await maker.call(members.addMember, { body });
  expect(await localAdmin.call(members.addMember, { body })).toEqual({ link: null });
});

test('a site keeps one admin', async () => {
  const params = { userId: (await plant.console.call(getSession)).user.id };
  await expect(
    plant.console.call(members.changeRole, { params, body: { role: 'viewer' } }),
  ).rejects.toEqual(refusal('last_admin'));
});

test('an API token acts under its own name, follows the feed page by page, and stops when revoked', async () => {
  const { console, site } = await server.plant();
  const { id, token } = await console.call(createApiToken, {
    body: { name: 'HR system', scope: 'write' },
  });
  const system = apiClient(server.fetch, { siteId: site.id }, { authorization: `Bearer ${token}` });
  const first = await system.call(followEvents, { query: { limit: 3 } });
  await system.call(addOperator, { body: { name: 'Operator C', pin: '3333' } });
  const rest = await system.call(followEvents, { query: { cursor: first.cursor } });

  expect([first.more, rest.more]).toEqual([true, false]);
  expect([...first.events, ...rest.events].map(({ seq }) => seq)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(rest.events.at(-1)).toMatchObject({
    type: 'operator.added',
    actor: { name: 'HR system (API)' },
  });
  expect(await system.call(followEvents, { query: { cursor: rest.cursor } })).toEqual({
    events: [],
    cursor: rest.cursor,
    more: false,
  });
  await expect(
    system.call(followEvents, { query: { cursor: `3.${'0'.repeat(64)}` } }),
  ).rejects.toEqual(refusal('stale'));

  await console.call(revokeApiToken, { params: { tokenId: id } });
  await expect(system.call(followEvents)).rejects.toEqual(refusal('unknown_token'));
});

test('a page of the feed is bounded in bytes, and the next goes on from it', async () => {
  const { console, enrol } = await server.plant();
  const tablets = { a: await enrol(), b: await enrol(), c: await enrol() };
  const { cursor } = await console.call(followEvents);
  for (const [letter, tablet] of Object.entries(tablets))
    await tablet.sync(letter.repeat(2_100_000));
  const first = await console.call(followEvents, { query: { cursor } });
  const rest = await console.call(followEvents, { query: { cursor: first.cursor } });
  expect(
    [first, rest].map(({ events, more }) => [
      events.flatMap(({ request }) => (request ? [String(request)[0]] : [])),
      more,
    ]),
  ).toEqual([
    [['a', 'b'], true],
    [['c'], false],
  ]);
});

test('no table holds a token, a code or a password as it was given', async () => {
  const { link } = await plant.console.call(members.addMember, {
    body: { name: 'New', email: 'new@plant.example', role: 'viewer' },
  });
  const secrets = [
    ADMIN.password,
    link?.split('#')[1],
    /=(\w+)\./.exec(server.admin.headers.cookie ?? '')?.[1],
    (await plant.enrol()).token,
    (await plant.console.call(createEnrolCode)).code,
    (await plant.console.call(createApiToken, { body: { name: 'BMS', scope: 'read' } })).token,
  ];
  const stored = await connected(server.url, async (sql) => {
    const [all] = await sql`select schema_to_xml('public', false, false, '') as text`;
    return all?.text;
  });
  expect(stored).toContain('new@plant.example');
  for (const secret of secrets) {
    expect(secret?.length).toBeGreaterThan(8);
    expect(stored.includes(secret), secret).toBe(false);
  }
});
