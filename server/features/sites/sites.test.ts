import { expect, test } from 'vitest';
import { getSession } from '../../../shared/access/api.ts';
import { hideSite, updateSite } from '../../../shared/sites/api.ts';
import { apiClient } from '../../testing/client.ts';
import { faultsIn } from '../../testing/faults.ts';
import { addMember } from '../../testing/members.ts';
import { testServer } from '../../testing/server.ts';
import { addSite } from '../members/add-site.ts';

const server = await testServer();
const { user } = await server.admin.call(getSession);
const caller = { kind: 'user', ...user } as const;

test('a hidden sample site is among nobody’s sites until an admin shows it again', async () => {
  const settings = { name: 'Sample', timeZone: 'UTC' };
  const { id } = await addSite(server.deps, caller, settings, true);
  const admin = apiClient(server.fetch, { siteId: id }, server.admin.headers);
  const viewer = await addMember(admin, 'viewer');

  await admin.call(hideSite, { body: { hidden: true } });
  await admin.call(updateSite, { body: settings });
  expect(await viewer.call(getSession)).toMatchObject({ sites: [], hiddenSites: [] });
  expect(await admin.call(getSession)).toMatchObject({
    sites: [{ name: 'First site' }],
    hiddenSites: [{ id }],
  });

  await admin.call(hideSite, { body: { hidden: false } });
  expect((await viewer.call(getSession)).sites).toMatchObject([{ id }]);
  expect(await faultsIn(server.deps.db, id)).toEqual([]);
});

test('a real site cannot be hidden', async () => {
  const { console } = await server.plant();
  expect((await console.send(hideSite, { body: { hidden: true } })).status).toBe(403);
});
