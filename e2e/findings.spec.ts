import { newConfirm, newRound } from '../server/testing/client.ts';
import { updateSite } from '../shared/sites/api.ts';
import { expectAccessible, expectFitForGloves } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';
import { answer, checkOf, leaveRound } from './support/round.ts';
import { startRound, syncNow } from './support/tablet.ts';

const CHECK = 'Backup power';
const UNTOLD = 'Nobody has been told yet';
const PICTURE = 'web/public/icon-192.png';

test('S7 a finding goes from an offline tablet to the console, and back to later rounds', async ({
  plant,
  openTablet,
  openConsole,
}) => {
  const { name, timeZone } = plant.site;
  await plant.console.call(updateSite, { body: { name, timeZone, callNumber: '555 0100' } });
  const tablet = await openTablet();
  const button = (name: string) => tablet.getByRole('button', { name, exact: true });
  const onCheck = checkOf(tablet, CHECK).locator('.check-finding');
  const dialog = tablet.getByRole('dialog');

  await test.step('offline, a failed check says that nobody knows, and takes a comment', async () => {
    await tablet.context().setOffline(true);
    await startRound(tablet, plant.checklist.title);
    await answer(tablet, CHECK, 'Fail');
    await expect(onCheck).toContainText(UNTOLD);
    await expect(onCheck).toContainText('555 0100');
    await onCheck.click();
    await button('Add a comment').click();
    await dialog.getByLabel('Comment').fill('The UPS is beeping');
    await dialog.locator('input[type=file]').setInputFiles(PICTURE);
    await expect(dialog.getByRole('img', { name: 'Photo' })).toBeVisible();
    await expectAccessible(tablet);
    await expectFitForGloves(tablet);
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(dialog.getByRole('listitem').first()).toContainText('The UPS is beeping');
    await expect(dialog.getByRole('listitem').first()).toContainText('On this tablet');
  });

  await test.step("the server joins it to another tablet's finding, and no row moves", async () => {
    const other = await plant.enrol('Tablet 2');
    const fail = { value: { status: 'fail' } } as const;
    await other.sync(newConfirm(plant.b.id, newRound(plant.checklist), plant.checkIds[2], fail));
    const box = await checkOf(tablet, CHECK).boundingBox();
    await tablet.context().setOffline(false);
    await expect(dialog).toContainText('Found 2 times');
    await expect(dialog).toContainText('The UPS is beeping');
    await expect(dialog).not.toContainText(UNTOLD);
    await dialog.getByRole('button', { name: 'Close', exact: true }).click();
    await expect(onCheck).toContainText('Already reported');
    expect((await checkOf(tablet, CHECK).boundingBox())?.height).toBe(box?.height);
    await leaveRound(tablet);
  });

  await test.step('an operator reports by hand, and loses nothing by looking away', async () => {
    await tablet.getByRole('link', { name: /^Findings/ }).click();
    await tablet.getByRole('link', { name: 'Report a finding' }).click();
    await tablet.getByLabel('What is wrong?').fill('Water on the floor');
    await tablet.getByLabel('High').check();
    await tablet.goBack();
    await tablet.getByRole('link', { name: 'Report a finding' }).click();
    await expect(tablet.getByLabel('What is wrong?')).toHaveValue('Water on the floor');
    await expectAccessible(tablet);
    await expectFitForGloves(tablet);
    await button('Save').click();
    await expect(tablet.getByRole('main').getByText('Confirmed')).toBeVisible();
    await expectAccessible(tablet);
    await expectFitForGloves(tablet);
    await tablet.getByRole('link', { name: 'Back', exact: true }).click();
    await expect(tablet.getByRole('listitem')).toContainText(['Water on the floor', CHECK]);
    await expectAccessible(tablet);
    await expectFitForGloves(tablet);
    await tablet.getByRole('link', { name: 'Back', exact: true }).click();
  });

  const desk = await openConsole('/findings?severity=medium');
  const press = (name: string) => desk.getByRole('button', { name, exact: true }).last().click();

  await test.step('a supervisor sees the comment and photo, and assigns it', async () => {
    await expect(desk.getByRole('row')).toContainText(['Finding', CHECK]);
    await expect(desk.getByRole('row')).toHaveCount(2);
    await desk.getByLabel('Severity').selectOption('');
    await expect(desk.getByRole('row')).toHaveCount(3);
    await expect(desk).not.toHaveURL(/severity/);
    await expectAccessible(desk);
    await desk.getByRole('link', { name: CHECK }).click();
    await expect(desk.getByText('The UPS is beeping')).toBeVisible();
    await expect(desk.getByRole('img', { name: 'Photo' })).toHaveJSProperty('naturalWidth', 192);
    await expectAccessible(desk);
    await press('Acknowledge and assign');
    await desk.getByLabel('Or a team').fill('Electrician');
    await expectAccessible(desk);
    await press('Assign to Electrician');
    await expect(desk.getByRole('listitem').getByText('Assigned to Electrician')).toBeVisible();
    await expect(desk.getByRole('button', { name: 'Mark as seen' })).toBeHidden();
  });

  await test.step('a later round shows it until it is closed, and again once reopened', async () => {
    await startRound(tablet, plant.checklist.title);
    await expect(onCheck).toContainText('Already reported');
    await press('Close the finding');
    await desk.getByLabel('What was done?').fill('Battery replaced');
    await desk.getByLabel('Photos').setInputFiles(PICTURE);
    await expectAccessible(desk);
    await press('Close the finding');
    await expect(desk.getByRole('img', { name: 'Photo' })).toHaveCount(2);
    await syncNow(tablet);
    await expect(onCheck).toContainText(/Closed by .+Battery replaced/);

    await onCheck.click();
    await button('Reopen').click();
    await dialog.getByLabel('Why is it not over?').fill('Still beeping');
    await button('Reopen').click();
    await expect(desk.getByText('Worsened')).toBeVisible();
    await expect(onCheck).toContainText('Already reported');
    await press('Mark as seen');
    await expect(desk.getByText('Worsened')).toBeHidden();
  });

  await test.step('a supervisor reports by hand', async () => {
    await desk.getByRole('link', { name: 'Findings', exact: true }).click();
    await press('Report a finding');
    await desk.getByLabel('What is wrong?').fill('Exit sign is dark');
    await expectAccessible(desk);
    await press('Save');
    await expect(desk.getByRole('heading', { name: 'Exit sign is dark' })).toBeVisible();
  });
});
