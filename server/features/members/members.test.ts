import { eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { checkSetupLink, getSession, signIn } from '../../../shared/access/api.ts';
import type { Role } from '../../../shared/api/endpoint.ts';
import { createApiToken, listApiTokens } from '../../../shared/api-tokens/api.ts';
import * as members from '../../../shared/members/api.ts';
import { addOperator, listOperators } from '../../../shared/operators/api.ts';
import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { ADMIN } from '../../testing/admin.ts';
import { type ApiClient, apiClient } from '../../testing/client.ts';
import { faultsIn } from '../../testing/faults.ts';
import { addMember } from '../../testing/members.ts';
import { testServer } from '../../testing/server.ts';
import { accounts } from '../access/tables.ts';
import { setRole } from './members.ts';

const server = await testServer();
const { db } = server.deps;
const stranger = () => apiClient(server.fetch);
const refusal = (code: string) => expect.objectContaining({ code });
const tokenOf = (link: string | null) => link?.split('#')[1] ?? '';

async function works(link: string | null) {
  const body = { token: tokenOf(link) };
  return (await stranger().call(members.checkPasswordLink, { body })).works;
}

async function linkFor(admin: ApiClient, userId: string) {
  return (await admin.call(members.issuePasswordLink, { params: { userId } })).link;
}

function give(admin: ApiClient, userId: string, role: Role | null, keepTokens?: boolean) {
  return admin.call(members.changeRole, { params: { userId }, body: { role, keepTokens } });
}

test.each(['now', 'by 0.1.0, which took only the role'])(
  'an address that was removed %s starts afresh when it is added again',
  async (when) => {
    const { console, site } = await server.plant();
    const old = await addMember(console, 'supervisor');
    const oldLink = await linkFor(console, old.id);
    await db.insert(accounts).values({ userId: old.id, accountId: old.id, providerId: 'oidc' });
    if (when === 'now') {
      await give(console, old.id, null);
      await expect(old.call(getSession)).rejects.toEqual(refusal('signed_out'));
    } else await writeSite(server.deps, site.id, SYSTEM, (write) => setRole(write, old.id, null));

    const body = { name: 'Successor', email: old.email.toUpperCase(), role: 'viewer' } as const;
    const { link } = await console.call(members.addMember, { body });
    expect([await works(oldLink), await works(link)]).toEqual([false, true]);
    await expect(old.call(getSession)).rejects.toEqual(refusal('signed_out'));
    expect(await db.$count(accounts, eq(accounts.userId, old.id))).toBe(0);

    const successor = stranger();
    await successor.call(members.redeemPasswordLink, {
      body: { token: tokenOf(link), password: 'another long password' },
    });
    expect((await successor.call(getSession)).user.name).toBe('Successor');
    expect(await works(link)).toBe(false);
    expect(await faultsIn(db, site.id)).toEqual([]);
  },
);

test('someone who is removed from one site keeps their session and password for another', async () => {
  const [north, south] = [await server.plant(), await server.plant()];
  const user = await addMember(north.console, 'viewer');
  const body = { name: 'Same', email: user.email, role: 'viewer' } as const;
  await south.console.call(members.addMember, { body });
  await give(north.console, user.id, null);
  expect((await user.call(getSession)).sites).toMatchObject([{ id: south.site.id }]);
  await stranger().call(signIn, { body: { email: user.email, password: ADMIN.password } });
});

test('a link that a demoted admin made does not come back with their role', async () => {
  const { console } = await server.plant();
  const [maker, user] = [await addMember(console, 'admin'), await addMember(console, 'viewer')];
  const link = await linkFor(maker, user.id);
  expect(await works(link)).toBe(true);
  await give(console, maker.id, 'viewer');
  await give(console, maker.id, 'admin');
  expect(await works(link)).toBe(false);
});

test.each([
  [null, undefined, 401],
  ['supervisor', undefined, 401],
  [null, true, 200],
  ['admin', undefined, 200],
] as const)(
  'with the role %s and keepTokens %s, their token gets %i',
  async (role, keep, status) => {
    const { console } = await server.plant();
    const maker = await addMember(console, 'admin');
    const tokens = [];
    for (const admin of [maker, console])
      tokens.push(await admin.call(createApiToken, { body: { name: 'BMS', scope: 'read' } }));
    await give(console, maker.id, role, keep);

    const answers = tokens.map(({ token }) =>
      console.send(listOperators, { headers: { authorization: `Bearer ${token}` } }),
    );
    expect((await Promise.all(answers)).map((each) => each.status)).toEqual([status, 200]);
    const makers = (await console.call(listApiTokens)).map((each) => each.maker.name);
    expect(makers).toEqual(['Test admin', ADMIN.name]);
  },
);

test('a name is corrected at every site, amid other writes, and each log still verifies', async () => {
  const plants = [await server.plant(), await server.plant()] as const;
  const [north, south] = plants;
  const user = await addMember(north.console, 'viewer');
  const localAdmin = await addMember(north.console, 'admin');
  await south.console.call(members.addMember, {
    body: { name: 'Same', email: user.email, role: 'viewer' },
  });
  const input = { params: { userId: user.id }, body: { name: ' Łucja Nowak ' } };
  await expect(localAdmin.call(members.renameMember, input)).rejects.toEqual(refusal('forbidden'));

  await Promise.all(
    plants.flatMap(({ console }) => [
      console.call(members.renameMember, input),
      console.call(addOperator, { body: { name: 'Operator C', pin: '3333' } }),
    ]),
  );
  expect((await user.call(getSession)).user.name).toBe('Łucja Nowak');
  for (const { site } of plants) expect(await faultsIn(db, site.id)).toEqual([]);
});

test('a set-up link is said not to work once there is an admin', async () => {
  expect(await stranger().call(checkSetupLink, { body: { token: 'x' } })).toEqual({ works: false });
});
