import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { CLIENT, providerAt } from '../server/features/access/testing/provider.ts';
import { ADMIN } from '../server/testing/admin.ts';
import { freshDatabase } from '../server/testing/postgres.ts';
import { getSession } from '../shared/access/api.ts';
import { addMember } from '../shared/members/api.ts';
import { expectAccessible } from './support/accessibility.ts';
import { setUpAdmin } from './support/admin.ts';
import { accountButton, controls } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';
import { runShiftCheck } from './support/server-process.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

test('an admin adds a viewer and an API token, and the reference needs no other origin', async ({
  openConsole,
  newPage,
  server,
  plant,
}) => {
  const admin = await openConsole('/people');
  await button(admin, 'Add a person').click();
  const name = admin.getByLabel('Name', { exact: true });
  await name.fill('  ');
  await admin.getByLabel('Email').fill('bob@plant');
  await button(admin, 'Save').click();
  await expect(name).toHaveJSProperty(
    'validationMessage',
    'Name: fill this in. Spaces alone do not count.',
  );
  await name.fill('Test auditor');
  await button(admin, 'Save').click();
  await expect(admin.getByRole('alert')).toContainText('Email: type a whole address');
  await admin.getByLabel('Email').fill(`${plant.site.id}@plant.example`);
  await expectAccessible(admin);
  await button(admin, 'Save').click();
  const link = await admin.getByRole('textbox', { name: 'Password link' }).inputValue();
  await button(admin, 'Close').click();
  const auditor = admin.getByRole('row').filter({ hasText: 'Test auditor' });
  await expect(auditor).toContainText('Viewer');
  await expectAccessible(admin);

  const viewer = await newPage();
  await viewer.goto(link);
  await viewer.getByLabel('New password').fill(ADMIN.password);
  await expectAccessible(viewer);
  await button(viewer, 'Sign in').click();
  await controls(viewer).menu('Set-up');
  await expect(viewer.getByRole('link', { name: 'Operators' })).toBeVisible();
  await expect(viewer.getByRole('link', { name: 'People' })).toBeHidden();

  // The open tab follows a removal by itself.
  await auditor.getByRole('button', { name: 'Change role' }).click();
  await admin.getByLabel('Role of Test auditor').selectOption('admin');
  await expect(auditor).toContainText('Viewer');
  await admin.getByRole('dialog').getByRole('button', { name: 'Change role' }).click();
  await expect(auditor).toContainText('Admin');
  await viewer.goto(`${server.url}/console/sites/${plant.site.id}/people`);
  await expect(button(viewer, 'Add a person')).toBeVisible();
  await auditor.getByRole('button', { name: 'Remove' }).click();
  await admin.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(button(viewer, 'Sign in')).toBeVisible();
  await viewer.goto(link);
  await expect(viewer.getByRole('alert')).toContainText('This link is wrong, used or expired');
  await expect(viewer.getByLabel('New password')).toBeHidden();

  await controls(admin).menu('API tokens');
  await button(admin, 'New token').click();
  await admin.getByLabel('Name', { exact: true }).fill('BMS');
  await button(admin, 'Save').click();
  const headers = {
    authorization: `Bearer ${await admin.getByRole('textbox', { name: 'Token' }).inputValue()}`,
  };
  const feedStatus = async () =>
    (await fetch(`${server.url}/api/v1/sites/${plant.site.id}/events`, { headers })).status;
  expect(await feedStatus()).toBe(200);
  await button(admin, 'Close').click();
  await expectAccessible(admin);
  await button(admin, 'Revoke').click();
  await admin.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(admin.getByText('Revoked', { exact: true })).toBeVisible();
  expect(await feedStatus()).toBe(401);

  const asked: string[] = [];
  admin.on('request', (request) => asked.push(new URL(request.url()).origin));
  await admin.getByRole('link', { name: 'API reference' }).click();
  // The reference digests a description of over 1 MB before it answers.
  const slow = { timeout: 120_000 };
  await admin.getByText("Send a tablet's requests").click(slow);
  await expect(admin.getByText('Access: tablet.')).toBeVisible(slow);
  expect(new Set(asked)).toEqual(new Set([server.url]));
});

test('single sign-on lets in those whom an admin added, and a hanging provider blocks no password', async ({
  newPage,
}) => {
  let answer: Parameters<typeof createServer>[1] = () => {};
  const listener = createServer((request, response) => answer?.(request, response));
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  const server = await runShiftCheck(
    ['start', '--port', '0', '--oidc-issuer', issuer, '--oidc-client-id', CLIENT.clientId],
    {
      DATABASE_URL: await freshDatabase(),
      SHIFTCHECK_OIDC_CLIENT_SECRET: CLIENT.clientSecret,
    },
  );
  const SSO = 'Sign in with your company account';

  try {
    const admin = await setUpAdmin(server);
    const params = { siteId: (await admin.call(getSession)).sites[0]?.id ?? '' };
    for (const name of ['supervisor', 'unverified']) {
      await admin.call(addMember, {
        params,
        body: { name: `Test ${name}`, email: `${name}@plant.example`, role: 'supervisor' },
      });
    }

    const page = await newPage();
    await page.goto(`${server.url}/console`);
    await Promise.all([once(listener, 'request'), button(page, SSO).click()]);
    await page.getByLabel('Email').fill(ADMIN.email);
    await page.getByLabel('Password').fill(ADMIN.password);
    await button(page, 'Sign in').click();
    await expect(accountButton(page)).toBeVisible();

    let login = '';
    answer = providerAt(issuer, server.url, () => ({
      sub: login,
      claims: { email: `${login}@plant.example`, email_verified: login !== 'unverified' },
    }));

    const shown: Record<string, string> = {
      stranger: 'its email has not been added here',
      unverified: 'marks your email as unverified',
      supervisor: 'Test supervisor',
    };
    for (login of Object.keys(shown)) {
      await page.context().clearCookies();
      await page.goto(`${server.url}/console`);
      await button(page, SSO).click();
      await expect(page.getByText(shown[login])).toBeVisible();
    }
  } finally {
    listener.close().closeAllConnections();
    await server.stop();
  }
});
