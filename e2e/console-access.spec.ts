import { ADMIN } from '../server/testing/admin.ts';
import { freshDatabase } from '../server/testing/postgres.ts';
import { expectAccessible } from './support/accessibility.ts';
import { accountButton, controls } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';
import { runShiftCheck } from './support/server-process.ts';

test('a newcomer sets up by the one-time link, changes the settings and signs in again', async ({
  page,
}) => {
  const server = await runShiftCheck(['start', '--port', '0'], {
    DATABASE_URL: await freshDatabase(),
  });
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  try {
    await page.goto(/\S+setup#\S+/.exec(server.output)?.[0] ?? '');
    await page.getByLabel('Your name').fill(ADMIN.name);
    await page.getByLabel('Email').fill(ADMIN.email);
    await page.getByLabel('Password').fill(ADMIN.password);
    await page.getByLabel('Site name').fill('North plant');
    await page.getByLabel('Add sample rounds').uncheck();
    await expectAccessible(page);
    await button('Create site').click();

    await expect(page.getByText('To do')).toHaveCount(3);
    await expectAccessible(page);
    const { menu, visit } = controls(page);
    for (const [name, empty] of Object.entries({
      Rounds: 'No rounds yet',
      '/conflicts': 'No open conflicts',
      '/rejected': 'Nothing has been rejected',
      Operators: 'No operators yet',
      Tablets: 'No tablets yet',
    })) {
      await (name.startsWith('/') ? visit(name) : menu(name));
      await expect(page.getByRole('heading', { name: empty })).toBeVisible();
    }

    await menu('Site settings');
    await page.getByLabel('Time zone').selectOption('Asia/Shanghai');
    await page.getByLabel('Number to call').fill('555 0100');
    await page.getByLabel('Idle minutes').fill('30');
    await page.keyboard.press('Enter');
    await expect(page.getByText('Saved.')).toBeVisible();
    await expectAccessible(page);

    const hasDraft = () => page.evaluate(() => 'checklist-draft:a:b' in localStorage);
    await page.evaluate(() => localStorage.setItem('checklist-draft:a:b', '{}'));
    await accountButton(page).click();
    await expectAccessible(page);
    await button('Sign out').click();
    await page.context().setOffline(true);
    await button('Discard and sign out').click();
    await expect(page.getByRole('dialog', { name: 'Sign out' })).toContainText(
      'You are still signed in.',
    );
    expect(await hasDraft()).toBe(true);
    await page.context().setOffline(false);
    await button('Discard and sign out').click();
    await expect(button('Sign in')).toBeVisible();
    expect(await hasDraft()).toBe(false);
    await page.getByLabel('Email').fill(ADMIN.email);
    await page.getByLabel('Password').fill('not the password');
    await button('Sign in').click();
    await expect(page.getByRole('alert')).toHaveText('The email or the password is wrong.');
    await expectAccessible(page);
    await page.getByLabel('Password').fill(ADMIN.password);
    await button('Sign in').click();

    await menu('Site settings');
    await expect(page.getByLabel('Time zone')).toHaveValue('Asia/Shanghai');
    await expect(page.getByLabel('Number to call')).toHaveValue('555 0100');
    await expect(page.getByLabel('Idle minutes')).toHaveValue('30');
    await button('Add another site').click();
    await page.getByRole('dialog').getByLabel('Site name').fill('South plant');
    await expectAccessible(page);
    await button('Create site').click();
    await expect(page.getByLabel('Site', { exact: true }).locator(':checked')).toHaveText(
      'South plant',
    );
  } finally {
    await server.stop();
  }
});
