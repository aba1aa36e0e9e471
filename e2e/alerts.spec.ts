import { Webhook } from 'standardwebhooks';
import {
  MAIL_ACCOUNT,
  startMailServer,
  startReceiver,
} from '../server/features/alerts/testing/receivers.ts';
import { newConfirm, newRound } from '../server/testing/client.ts';
import { expectAccessible } from './support/accessibility.ts';
import { controls, FAIL } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';

test('an admin sets up a webhook and email, mends a failure, and a finding is told', async ({
  plant,
  openConsole,
}) => {
  const [receiver, mail] = [await startReceiver(), await startMailServer()];
  try {
    const page = await openConsole('/alerts');
    const { dialog, button, submit } = controls(page);
    const field = (label: string) => dialog.getByLabel(label, { exact: true });
    const card = (name: string) => page.getByRole('region', { name });
    const press = (cardName: string, name: string) =>
      card(cardName).getByRole('button', { name }).click();
    await expect(page.getByText('Nobody is alerted yet')).toBeVisible();

    await button('Add channel').click();
    await field('Name').fill('Work orders');
    await field('Send by').selectOption('Signed webhook');
    await field('Webhook address').fill(`${receiver.origin}/hidden-path`);
    await button('Save').click();
    const secret = await dialog.getByRole('textbox', { name: 'Signing secret' }).inputValue();
    await button('Close').click();
    // The alert gathers while the admin goes on.
    const tablet = await plant.enrol();
    await tablet.sync(newConfirm(plant.a.id, newRound(plant.checklist), plant.checkIds[0], FAIL));

    await button('Add channel').click();
    await field('Name').fill('Supervisors');
    await field('SMTP server').fill('127.0.0.1');
    await field('Security').selectOption('none');
    await expect(field('Port')).toHaveValue('25');
    await field('Port').fill(String(mail.port));
    await field('User').fill(MAIL_ACCOUNT.user);
    await field('Password').fill('a slip');
    await field('From').fill('rounds@plant.example');
    await field('Recipients').fill(
      '"Li, Wei" <li@plant.example>; day@plant.example，night@plant.example\n',
    );
    await expectAccessible(page);
    await submit();

    await press('Supervisors', 'Send a test');
    await expect(card('Supervisors').getByRole('alert')).toHaveText(
      'The mail server refused the user or the password. (code 535)',
    );
    await expectAccessible(page);
    await press('Supervisors', 'Edit');
    await field('Password').fill(MAIL_ACCOUNT.password);
    await submit();
    await press('Supervisors', 'Send a test');
    await expect(card('Supervisors')).toContainText('The test was accepted');
    expect(mail.mails).toMatchObject([
      { to: ['li@plant.example', 'day@plant.example', 'night@plant.example'] },
    ]);
    await press('Supervisors', 'Remove');
    await submit();
    await expect(card('Supervisors')).toBeHidden();
    await expect(card('Work orders')).not.toContainText('hidden-path');

    await expect.poll(() => receiver.posts.length, { timeout: 60_000 }).toBe(1);
    const { body = '', headers = {} } = receiver.posts[0] ?? {};
    const { data } = new Webhook(secret).verify(body, headers) as { data: { url: string } };
    await page.goto(data.url);
    await expect(page.getByRole('heading', { level: 1 })).toContainText('Rack temperature');
  } finally {
    await Promise.all([receiver.close(), mail.close()]);
  }
});
