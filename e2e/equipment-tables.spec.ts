import { getChecklistVersion } from '../shared/checklists/api.ts';
import { checksOf } from '../shared/checklists/checklist.ts';
import { expectAccessible } from './support/accessibility.ts';
import { controls } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';

const REGISTER = `Code,Name,Type,Place
AHU-1,North,Air handler,Works > Roof
AHU-2,South,Air handler,Works > Roof
AHU-3,Annex,Air handler,Works > Roof
`;
const ROUND = `Equipment code,Check,Unit,Max
AHU-1,Filter,Pa,250
AHU-2,Filter,Pa,400
`;

test("two tables set up a plant, and one change to a type's check reaches its machines", async ({
  openConsole,
  plant,
}) => {
  const page = await openConsole('/equipment/import');
  const dialog = page.getByRole('dialog');
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const open = (name: string) => page.getByRole('link', { name, exact: true }).first().click();
  const upload = (name: string, text: string) =>
    page.getByLabel('Choose a').setInputFiles({ name, mimeType: '', buffer: Buffer.from(text) });
  async function publish(): Promise<void> {
    await press('Review and publish');
    await press('Publish');
    await expect(dialog).toBeHidden();
  }

  await upload('equipment.csv', REGISTER);
  await press('Save 5 changes');
  await expect(page).toHaveURL(/equipment$/);
  await controls(page).menu('Checklists');
  await open('Import a sheet');
  await upload('Roof.csv', ROUND);
  await publish();
  const checklistId = page.url().match(/checklists\/([\w-]+)/)?.[1] ?? '';

  await open('Equipment');
  await open('Checks by type');
  await press('Give it the checks');
  await publish();
  await expect(page.getByRole('row', { name: /Filter/ })).toContainText('3 of 3');
  await press('Edit');
  await dialog.getByLabel('Instructions').fill('Tap the gauge first');
  await expectAccessible(page);
  await publish();
  await expect(page.getByText('Published: Roof (Version 3)')).toBeVisible();

  const checklist = await plant.console.call(getChecklistVersion, { params: { checklistId } });
  expect(checksOf(checklist)).toMatchObject(
    [250, 400, 250].map((max, at) => {
      return {
        equipmentCode: `AHU-${at + 1}`,
        normal: { max },
        instructions: 'Tap the gauge first',
      };
    }),
  );
});
