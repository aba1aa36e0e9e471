import { BOILER, contentOf } from './calculations/table.ts';
import { expectAccessible } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';
import {
  checkOf,
  dockOf,
  expectInHand,
  expectUsable,
  keepReading,
  syncedRecord,
  tapReading,
  typeAnswer,
} from './support/round.ts';
import { startRound } from './support/tablet.ts';

test('a formula from the editor is worked out offline, follows a correction, and is on the round page', async ({
  plant,
  openTablet,
  openConsole,
}) => {
  const checklist = await plant.publish({ ...contentOf(BOILER), title: 'Boiler house' });
  const desk = await openConsole(`/checklists/${checklist.id}/edit`);
  await desk.getByRole('button', { name: /^Ratio\b/ }).click();
  const formula = desk.getByLabel('Formula', { exact: true });
  await expect(formula).toHaveValue('[Flow] / [Delta T]');
  await formula.fill('[Ratio] + 1');
  await expect(desk.getByText('This is a loop').first()).toBeVisible();
  await formula.fill('[Flow] ÷ [Return] × 0,5');
  await desk
    .getByRole('group', { name: 'Normal limits' })
    .getByLabel('Highest')
    .fill('[Flow] / 10');
  await expectAccessible(desk);
  await desk.getByRole('button', { name: 'Review and publish' }).click();
  await expect(desk.getByRole('dialog')).toContainText(
    '[Flow] / [Delta T] → [Flow] / [Return] * 0.5',
  );
  await desk
    .getByRole('dialog')
    .getByRole('button', { name: /^Publish/ })
    .click();
  await expect(desk.getByRole('dialog')).toBeHidden();

  const page = await openTablet();
  await page.context().setOffline(true);
  await startRound(page, 'Boiler house');
  const delta = checkOf(page, 'Delta T');
  await tapReading(page, '85.3');
  await expect(delta).toContainText('Needs Return');
  await dockOf(page).getByRole('textbox').fill('40.1');
  await expect(dockOf(page)).toContainText('Delta T 45.2 K');
  await dockOf(page).getByRole('button', { name: 'Save', exact: true }).click();
  await expect(dockOf(page).getByRole('alert')).toContainText('Delta T is 45.2 K: Critical');
  await keepReading(page);
  await expect(page.getByRole('dialog')).toContainText('Delta T: 45.2 K');
  await page.getByRole('dialog').getByRole('button').last().click();
  await expectInHand(page, 'Flue');
  await expect(checkOf(page, 'Flue')).toContainText('Normal < 185.3');
  await expect(delta).toContainText('Critical');
  await expectUsable(page);

  await typeAnswer(page, 'Return', '70.1');
  await expect(delta.getByRole('status')).toHaveText('= 15.2 K');
  await expect(delta.locator('.check-state')).toBeEmpty();

  await page.context().setOffline(false);
  const { round } = await syncedRecord(page, plant.console);
  await desk.goto(desk.url().replace(/\/checklists.*/, `/rounds/${round.id}`));
  await expect(desk.getByRole('row', { name: /^Delta T/ })).toContainText('15.2 K');
  await desk.goto(desk.url().replace(/\/rounds.*/, `/rounds/paper?checklist=${checklist.id}`));
  await desk.getByLabel('Flow', { exact: true }).fill('80');
  await desk.getByLabel('Return', { exact: true }).fill('50');
  await expect(desk.getByRole('status', { name: 'Delta T' })).toHaveText('30 KToo high');
});
