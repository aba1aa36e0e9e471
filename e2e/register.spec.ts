import { pumpSite } from '../server/features/register/testing/pump-site.ts';
import { newConfirm, newRound } from '../server/testing/client.ts';
import { expectAccessible } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';

test('a pump on two lists is merged, moved, read on its page and parted again', async ({
  openConsole,
  plant,
}) => {
  const { daily, weekly, add } = await pumpSite({ plant: async () => plant });
  await add('Boiler house');
  await (await plant.enrol()).sync(
    ...[daily, weekly].map((list) =>
      newConfirm(plant.a.id, newRound(list), list.pressure, {
        value: { reading: 9 },
        note: list.title,
      }),
    ),
  );
  const page = await openConsole('/equipment');
  const dialog = page.getByRole('dialog');
  const pumps = page.getByRole('link', { name: 'Feed pump' });
  await expect(pumps).toHaveCount(2);

  await page.getByRole('button', { name: 'Compare · Feed pump' }).click();
  await expect(dialog.getByRole('region', { name: '2 points will be shared' })).toContainText(
    'It has 2 open findings',
  );
  await expect(dialog.getByRole('region', { name: '2 points stay apart' })).toContainText(
    'another unit',
  );
  await dialog.getByRole('button', { name: 'Merge' }).click();
  await expect(pumps).toHaveCount(1);
  // A key, unlike a click, does not wait for the dialog to be out of the way.
  await expect(dialog).toBeHidden();

  await page.getByRole('checkbox', { name: 'Feed pump' }).press('Space');
  await page.getByRole('checkbox', { name: 'Boiler (B-1)' }).press('Space');
  await page.getByRole('button', { name: 'Move', exact: true }).press('Enter');
  await dialog.getByLabel('Place').selectOption('Boiler house');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('2 inside')).toBeVisible();
  await expectAccessible(page);

  await pumps.click();
  await expect(page.getByRole('link', { name: 'Boiler house' })).toBeVisible();
  await expect(page.getByRole('row', { name: /9 bar Too high.*Daily.*Weekly/ })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Notes on answers' })).toContainText(
    /Weekly.*Daily/,
  );
  await expectAccessible(page);

  const findings = page.getByRole('region', { name: 'Open findings' }).getByRole('link');
  await expect(findings).toHaveCount(2);
  await findings.first().click();
  await page.getByRole('link', { name: 'Equipment: Feed pump' }).click();
  await page.getByRole('button', { name: 'Undo merge' }).click();
  await dialog.getByRole('button', { name: 'Undo merge' }).click();
  await expect(findings).toHaveCount(1);
});
