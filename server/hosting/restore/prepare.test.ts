import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { changePassword, getSession, signIn } from '../../../shared/access/api.ts';
import { addChannel, listChannels, removeChannel } from '../../../shared/alerts/api.ts';
import type { ChannelInput } from '../../../shared/alerts/channel.ts';
import { createApiToken, revokeApiToken } from '../../../shared/api-tokens/api.ts';
import { revokeDevice } from '../../../shared/devices/api.ts';
import * as members from '../../../shared/members/api.ts';
import { changeRole, listMembers } from '../../../shared/members/api.ts';
import { listOperators, updateOperator } from '../../../shared/operators/api.ts';
import { pinMatches } from '../../../shared/operators/pin.ts';
import { loadRequests, submitRequests } from '../../../shared/protocol/api.ts';
import { getRecovery } from '../../../shared/restores/api.ts';
import { createSite } from '../../../shared/sites/api.ts';
import { describeRestore } from '../../cli/describe-restore.ts';
import { withConnection } from '../../cli/with-database.ts';
import { found } from '../../core/api/route.ts';
import { operators } from '../../features/operators/tables.ts';
import { connect, type Db } from '../../platform/database.ts';
import { ADMIN } from '../../testing/admin.ts';
import { appOn } from '../../testing/app.ts';
import { apiClient, newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { addMember } from '../../testing/members.ts';
import { freshDatabase } from '../../testing/postgres.ts';
import { testServer } from '../../testing/server.ts';
import { backUp } from '../backup/back-up.ts';
import { restore } from '../backup/restore.ts';
import { type Caveats, prepareRestored } from './prepare.ts';

const server = await testServer();
const CHANNEL: ChannelInput = {
  name: 'Contractor',
  kinds: ['round.missed'],
  language: 'en',
  target: { type: 'plain', url: 'http://127.0.0.1/never-called' },
};

/** Backs up now, and gives the function that restores that into a database of its own. */
async function backedUp(siteId: string) {
  const dir = await mkdtemp(join(tmpdir(), 'shiftcheck-restore-'));
  onTestFinished(() => rm(dir, { recursive: true }));
  const file = join(dir, 'backup.dump');
  await backUp(server.url, file);
  return async (replaced: Db | undefined) => {
    const url = await freshDatabase({ empty: true });
    let caveats: Caveats = { uncarried: [], absent: [], carried: [], passwords: [] };
    await restore(url, file, async (copy) => {
      caveats = await withConnection(copy, (db) =>
        prepareRestored({ ...server.deps, db }, replaced),
      );
    });
    const database = connect(url);
    onTestFinished(database.close);
    const { fetch } = await appOn(database.db);
    const client = (headers = {}) => apiClient(fetch, { siteId }, headers);
    const admin = client();
    await admin.call(signIn, { body: ADMIN });
    return { ...caveats, db: database.db, client, admin };
  };
}

test('a restore gives back no access that was taken away after the backup', async () => {
  const { site, console, a, b, enrol } = await server.plant();
  const tablet = await enrol('Boiler house');
  const [demoted, dismissed] = [
    await addMember(console, 'admin'),
    await addMember(console, 'viewer'),
  ];
  const apiToken = await console.call(createApiToken, {
    body: { name: 'Old system', scope: 'read' },
  });
  const channel = await console.call(addChannel, { body: CHANNEL });
  const restoreOver = await backedUp(site.id);

  const password = 'a password set since';
  await demoted.call(changePassword, { body: { current: ADMIN.password, password } });
  await console.call(changeRole, { params: { userId: demoted.id }, body: { role: 'viewer' } });
  await console.call(changeRole, { params: { userId: dismissed.id }, body: { role: null } });
  await console.call(revokeApiToken, { params: { tokenId: apiToken.id } });
  await console.call(removeChannel, { params: { channelId: channel.id } });
  await console.call(updateOperator, { params: { operatorId: a.id }, body: { disabled: true } });
  await console.call(updateOperator, {
    params: { operatorId: b.id },
    body: { pin: '8642', endDate: '2030-06-30' },
  });
  await console.call(revokeDevice, { params: { deviceId: tablet.deviceId } });

  const { uncarried, client, admin, ...caveats } = await restoreOver(server.deps.db);
  const outcome = { ...caveats, uncarried, source: 'it', keptAs: 'old' };
  const said = describeRestore(outcome, { dataDir: '/srv/my data', databaseUrl: undefined });
  for (const line of [
    'into the data folder /srv/my data.',
    'shiftcheck restore old --data "/srv/my data"',
    `${site.name}\n    Tablets revoked: Boiler house\n      Enrol one again`,
    `Operators disabled: ${a.name}\n`,
    `PINs reset: ${b.name}\n`,
    `End dates kept: ${b.name}\n`,
    `People removed: Test viewer\n`,
    `Roles changed: Test admin (viewer)\n`,
    'API tokens revoked: Old system\n',
    'Alert channels removed: Contractor\n',
    `New passwords: ${demoted.email}\n`,
  ]) {
    expect(said).toContain(line);
  }
  const sitesOf = async (email: string, typed: string) => {
    const user = client();
    await user.call(signIn, { body: { email, password: typed } });
    return (await user.call(getSession)).sites;
  };
  expect(uncarried).toEqual([]);
  await expect(sitesOf(demoted.email, ADMIN.password)).rejects.toMatchObject({
    code: 'wrong_password',
  });
  expect(await sitesOf(demoted.email, password)).toMatchObject([{ role: 'viewer' }]);
  expect(await sitesOf(dismissed.email, ADMIN.password)).toEqual([]);
  expect(
    (await client({ authorization: `Bearer ${apiToken.token}` }).send(listOperators)).status,
  ).toBe(401);
  expect(await admin.call(listChannels)).toEqual([]);
  expect(await admin.call(listOperators)).toContainEqual({
    id: a.id,
    name: a.name,
    disabled: true,
  });
});

test('an admin who was dismissed stays so although the backup has no other, and a later site is named', async () => {
  const { site, console } = await server.plant();
  const userId = (await console.call(getSession)).user.id;
  const restoreOver = await backedUp(site.id);
  const successor = await addMember(console, 'admin');
  await successor.call(changeRole, { params: { userId }, body: { role: null } });
  await successor.call(createSite, { body: { name: 'Later plant', timeZone: 'UTC' } });

  const { absent, client, admin } = await restoreOver(server.deps.db);
  expect(absent).toEqual(['Later plant']);
  await expect(admin.call(listOperators)).rejects.toMatchObject({ code: 'not_found' });
  const user = client();
  await user.call(signIn, { body: { email: successor.email, password: ADMIN.password } });
  expect(await user.call(listMembers)).toMatchObject([{ id: successor.id, role: 'admin' }]);
});

test('a password that is carried over brings along whose link set it', async () => {
  const { site, console } = await server.plant();
  const maker = await addMember(console, 'admin');
  const elsewhere = await server.plant();
  const localAdmin = await addMember(elsewhere.console, 'admin');
  const held = await addMember(console, 'viewer');
  const restoreOver = await backedUp(elsewhere.site.id);
  const params = { siteId: site.id, userId: held.id };
  const { link } = await maker.call(members.issuePasswordLink, { params });
  await maker.call(members.redeemPasswordLink, {
    body: { token: link.split('#')[1] ?? '', password: 'known to its maker' },
  });

  const user = (await restoreOver(server.deps.db)).client();
  await user.call(signIn, { body: { email: localAdmin.email, password: ADMIN.password } });
  const body = { name: 'Owner', email: held.email, role: 'viewer' } as const;
  await expect(user.call(members.addMember, { body })).rejects.toThrow('reset-password');
});

test('a backup that is newer than what it replaces loses no person, channel or password', async () => {
  const { site, console, a } = await server.plant();
  const early = await addMember(console, 'viewer');
  const setDisabled = (disabled: boolean) =>
    console.call(updateOperator, { params: { operatorId: a.id }, body: { disabled } });
  await setDisabled(true);
  const older = await (await backedUp(site.id))(undefined);

  const password = 'a password set since';
  await early.call(changePassword, { body: { current: ADMIN.password, password } });
  await console.call(changeRole, { params: { userId: early.id }, body: { role: 'supervisor' } });
  await addMember(console, 'admin');
  await console.call(addChannel, { body: CHANNEL });
  await setDisabled(false);

  const { client, admin } = await (await backedUp(site.id))(older.db);
  for (const list of [listMembers, listChannels, listOperators]) {
    expect(await admin.call(list)).toEqual(await console.call(list));
  }
  expect((await client().send(signIn, { body: { email: early.email, password } })).status).toBe(
    200,
  );
});

test('where the replaced database cannot be read, the restore goes ahead and says what it cannot know', async () => {
  const { site } = await server.plant();
  const restoreOver = await backedUp(site.id);
  const unreadable = connect(await freshDatabase({ empty: true }));
  onTestFinished(unreadable.close);

  const { uncarried, admin } = await restoreOver(unreadable.db);
  expect(uncarried).toContain(site.name);
  expect(await admin.call(getRecovery)).toMatchObject({ restore: { loss: null } });
});

test('R7 the notice counts by request id, and names the round of a tablet that never comes back', async () => {
  const { site, console, a, b, checklist, checkIds, enrol } = await server.plant();
  const [lost, carried] = [await enrol('Lost tablet'), { id: randomUUID(), name: 'By file' }];
  const restoreOver = await backedUp(site.id);
  const walk = (operatorId: string, round = newRound(checklist)) =>
    checkIds.map((id, index) =>
      newConfirm(operatorId, round, id, { value: { status: index > 0 ? 'ok' : 'fail' } }),
    );
  await lost.sync(...walk(a.id));
  const body = { tablet: carried, requests: walk(b.id) };
  await console.call(loadRequests, { body });

  const { admin } = await restoreOver(server.deps.db);
  expect(await admin.call(getRecovery)).toMatchObject({ recovered: 0, missing: 6 });
  // New work makes up for none of it.
  await admin.call(loadRequests, {
    body: { ...body, requests: [...body.requests, ...walk(b.id)] },
  });
  const round = {
    type: 'round',
    title: checklist.title,
    byName: a.name,
    tabletName: 'Lost tablet',
  };
  expect(await admin.call(getRecovery)).toMatchObject({
    restore: { loss: { tabletRequests: 6, toRedo: [] } },
    ...{
      recovered: 3,
      missing: 3,
      stillMissing: [
        { ...round, type: 'finding', title: 'Rack temperature control', count: 1 },
        { ...round, count: 2 },
      ],
    },
  });
});

test('a PIN that was reset stays so, and every other change in the console is named exactly', async () => {
  const { site, console, a, b, checklist, checkIds, enrol } = await server.plant();
  const [tablet, round] = [await enrol(), newRound(checklist)];
  const first = newConfirm(a.id, round, checkIds[0], { value: { status: 'ok' } });
  await tablet.sync(first);
  const restoreOver = await backedUp(site.id);
  await console.call(updateOperator, { params: { operatorId: a.id }, body: { pin: '8642' } });
  await console.call(updateOperator, { params: { operatorId: b.id }, body: { name: 'Renamed' } });
  const correction = {
    value: { status: 'fail' },
    seen: [first.requestId],
    reason: 'Misread',
  } as const;
  const requests = [
    newConfirm(null, round, checkIds[0], { ...correction, seen: [...correction.seen] }),
    newRequest(null, 'review', { round, throughSeq: 1 }),
  ];
  await console.call(submitRequests, { body: { requests } });

  const { db, admin } = await restoreOver(server.deps.db);
  const [stored] = await db.select().from(operators).where(eq(operators.id, a.id));
  expect(await pinMatches('8642', found(stored).pin)).toBe(true);
  const { loss, carriedOver } = found((await admin.call(getRecovery))?.restore ?? undefined);
  expect(carriedOver).toEqual([{ change: 'pin.reset', name: a.name }]);
  const toRedo = loss?.toRedo;
  expect(toRedo?.map(({ type, about, detail }) => [type, about, detail?.en])).toEqual([
    ['operator.updated', 'Renamed', expect.stringMatching(/Operator B.*Renamed/)],
    ['request.confirm', checklist.title, expect.stringMatching(/Rack temp.*Fail.*Misread/)],
    ['request.review', checklist.title, ''],
  ]);
});
