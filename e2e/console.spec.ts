import { randomUUID } from 'node:crypto';
import postgres from 'postgres';
import { newConfirm, newRequest, newRound } from '../server/testing/client.ts';
import { getRound } from '../shared/rounds/api.ts';
import { expectAccessible } from './support/accessibility.ts';
import { controls, FAIL, OK } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';

test('a supervisor settles conflicts (S6), an admin takes in waiting work (R5), and a viewer does neither', async ({
  openConsole,
  plant,
  server,
}) => {
  const { a, b, checkIds, checklist } = plant;
  const tablet = await plant.enrol();
  const [round, other] = [newRound(checklist), newRound(checklist)];
  const onLostVersion = { ...other, checklistVersion: 2 };
  const waiting = [
    newConfirm(a.id, onLostVersion, checkIds[0], OK),
    newConfirm(randomUUID(), other, checkIds[1], FAIL),
  ];
  await tablet.sync(
    ...checkIds.map((checkId) => newConfirm(a.id, round, checkId, OK)),
    ...checkIds.map((checkId) => ({ ...newConfirm(b.id, round, checkId, FAIL), unverified: true })),
    ...waiting,
    newRequest(a.id, 'scan', { levitating: true }),
  );
  const valuesIn = async (roundId: string) => {
    const { answers } = await plant.console.call(getRound, { params: { roundId } });
    return checkIds.map((id) => ({ value: answers.find(({ checkId }) => checkId === id)?.value }));
  };
  const sql = postgres(server.databaseUrl, { max: 1, idle_timeout: 1 });
  const become = (role: string) =>
    sql`update memberships set role = ${role} where site_id = ${plant.site.id}`;

  await become('viewer');
  const page = await openConsole('/conflicts');
  const { dialog, button, visit, submit } = controls(page);
  const main = page.getByRole('main');
  const item = (text: string) => main.getByRole('listitem').filter({ hasText: text });
  await main.getByRole('listitem').getByRole('link').first().click();
  await expect(dialog.getByRole('listitem')).toHaveCount(2);
  await expect(page.getByRole('button', { name: /Correct|Vouch|Sign off/ })).toHaveCount(0);
  await page.keyboard.press('Escape');
  for (const [path, name, shown] of [
    ['/conflicts', 'Conflicts', 'Backup power'],
    ['/rejected', 'Rejected requests', 'An operator whom no tablet has given back'],
    ['/operators', 'Operators', a.name],
    ['/tablets', 'Tablets', tablet.name],
  ]) {
    await visit(path);
    await expect(main.getByRole('heading', { level: 1 })).toHaveText(name);
    await expect(main).toContainText(shown);
    await expect(main.locator('button:visible, input')).toHaveCount(0);
  }

  await become('supervisor');
  await visit('/conflicts');
  await expect(item('Backup power')).toContainText(/OK.*Operator A.*Fail.*Operator B/);
  await expectAccessible(page);
  await item('Backup power').getByRole('button', { name: 'Use this' }).click();
  await expectAccessible(page);
  await submit();
  await page.getByLabel('Select all 2').check();
  await button('Keep the answers on record').click();
  await submit();
  await expect(page.getByText('No open conflicts')).toBeVisible();
  expect(await valuesIn(round.id)).toEqual([OK, OK, FAIL]);

  await visit('/rejected');
  await item('could not read it').getByText('The whole request').click();
  await expect(page.getByText('"levitating":true')).toBeVisible();
  await expect(main).toContainText('Only an admin can decide.');
  await expect(main.locator('button:visible, input')).toHaveCount(0);

  await become('admin');
  await page.reload();
  await expect(item('An operator whom')).toBeVisible();
  await expectAccessible(page);
  await item('A checklist version that').getByRole('button', { name: 'Take in' }).click();
  await submit();
  await item('An operator whom').getByRole('button', { name: 'Refuse' }).click();
  await submit();
  await tablet.sync(...waiting);
  await expect(item('does not know this operator')).toContainText('Fail');
  await item('An operator whom').getByRole('button', { name: 'Take in' }).click();
  await dialog.getByLabel('Who did this work?').fill('Operator C');
  await expectAccessible(page);
  await submit();
  await expect(item('does not know this operator')).toContainText('Applied since');
  const { answers } = await plant.console.call(getRound, { params: { roundId: other.id } });
  expect(answers.flatMap(({ standing }) => standing).sort((x, y) => x.seq - y.seq)).toMatchObject([
    { ...OK, by: { name: a.name }, flags: ['unproved'] },
    { ...FAIL, by: { name: 'Operator C' }, flags: ['unproved'] },
  ]);
});
