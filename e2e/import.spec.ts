import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { clock, workbook } from '../server/features/import/testing/workbook.ts';
import type { Plant } from '../server/testing/plant.ts';
import { getChecklistVersion } from '../shared/checklists/api.ts';
import { checksOf } from '../shared/checklists/checklist.ts';
import { expectAccessible } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';

const BOILER_ROOM = `Section,Check,Type,Unit,Min,Max
Boiler,Flame steady,status,,,
Boiler,Steam pressure,reading,bar,6,8
Feed pump,Gland dry,status,,,
`;

const upload = (page: Page, name: string, content: string | Buffer) =>
  page
    .getByLabel(/Choose a/)
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

const results = (page: Page) =>
  page.getByRole('region', { name: 'What it became' }).getByRole('listitem');

async function publish(page: Page, plant: Plant, version: number) {
  await page.getByRole('button', { name: 'Publish', exact: true }).click();
  await expect(page.getByText(`Version ${version} is published`)).toBeVisible();
  const checklistId = page.url().match(/checklists\/([\w-]+)/)?.[1] ?? '';
  return checksOf(await plant.console.call(getChecklistVersion, { params: { checklistId } }));
}

test('a plain table is published, imported again with its ids kept, and exported', async ({
  openConsole,
  plant,
}) => {
  const page = await openConsole('/checklists/import');
  await upload(page, 'round.pdf', '%PDF-1.7');
  await expect(page.getByRole('alert')).toContainText('This is a PDF or a picture');
  await expectAccessible(page);
  await upload(page, 'huge.csv', Buffer.alloc(6 * 2 ** 20, 'a'));
  await expect(page.getByRole('alert')).toContainText('over 5 MB');

  await upload(page, 'Boiler room.csv', BOILER_ROOM);
  const first = await publish(page, plant, 1);
  expect(first).toMatchObject([
    { label: 'Flame steady' },
    { unit: 'bar', normal: { min: 6, max: 8 } },
    {},
  ]);

  await page.getByRole('link', { name: 'Import the next version' }).click();
  await upload(
    page,
    'Copy (2).csv',
    `${BOILER_ROOM.replace('6,8', '6,9')}Feed pump,No noise,status,,,`,
  );
  await page.getByRole('button', { name: 'Review and publish' }).click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([
    /Steam pressure.*6 – 8 → 6 – 9/,
    /Added.*No noise/,
  ]);
  const second = await publish(page, plant, 2);
  expect(second.slice(0, 3).map(({ id }) => id)).toEqual(first.map(({ id }) => id));

  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export XLSX' }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('Boiler room.xlsx');
  await page.goto(page.url().replace(/checklists\/.*/, 'checklists/import'));
  await upload(page, 'export.xlsx', await readFile(await download.path()));
  await expect(page.getByText('Nothing has changed')).toBeVisible();
});

test("a clipboard sheet's questions are settled singly and in bulk, and its times offered", async ({
  openConsole,
  plant,
}) => {
  const file = await workbook({
    'Pump house': [
      [null, clock(2), clock(14)],
      ['Booster pumps'],
      ['Suction pressure (18psi)', 'psi', 'psi'],
      ['Discharge pressure (60psi)', 'psi', 'psi'],
      ['Seal water (25psi)', 'psi', 'psi'],
      ['Any leaks?', 'Yes/No', 'Yes/No'],
      ['Lights on?', 'Yes/No', 'Yes/No'],
      ['Any leaks?', 'Yes/No', 'Yes/No'],
      ['Comments:'],
    ],
    Roof: [
      ['Check', 'Type'],
      ['Drains clear', 'status'],
    ],
  });
  const page = await openConsole('/checklists/import');
  await upload(page, 'Water plant.xlsx', file);
  await expect(page.getByRole('grid')).toBeFocused();
  await page.getByRole('tab', { name: 'Roof 1 check' }).click();
  await expect(page.getByRole('gridcell', { name: 'Drains clear' })).toBeVisible();
  await page.getByRole('button', { name: 'Leave out this sheet' }).click();
  await expect(page.getByRole('tab')).toHaveText(['Pump house 6 checks', 'Roof Left out']);

  const discharge = results(page).filter({ hasText: 'Discharge pressure' });
  await discharge.getByRole('button', { name: /^Discharge pressure/ }).click();
  await expect(page.getByRole('gridcell', { selected: true })).toHaveText(/^Discharge pressure/);
  await discharge.getByRole('button', { name: 'Type limits' }).click();
  await expect(discharge.getByLabel('Lowest')).toBeFocused();
  await discharge.getByLabel('Highest').fill('62,5');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'A minimum (2)' }).click();
  await page.getByRole('button', { name: 'Expect No', exact: true }).first().click();
  await page.getByRole('button', { name: 'Expect Yes (1)' }).click();
  await page.reload();
  await expect(results(page).filter({ hasText: 'Seal water' })).toContainText('≥ 25 psi');

  await page.getByRole('button', { name: 'Open in the editor' }).click();
  await page.getByRole('button', { name: 'Add section' }).waitFor();
  await page.getByRole('button', { name: 'Review and publish' }).click();
  expect(await publish(page, plant, 1)).toMatchObject([
    { normal: { min: 18 } },
    { normal: { max: 62.5 } },
    { normal: { min: 25 } },
    { expected: ['No'] },
    { expected: ['Yes'] },
    { expected: ['No'] },
  ]);
  await expect(page.getByRole('link', { name: 'Schedule rounds at 02:00, 14:00' })).toHaveAttribute(
    'href',
    /\/schedules\/new\?checklist=[\w-]+&times=02:00,14:00$/,
  );
  await page.goto(page.url().replace(/checklists\/.*/, 'checklists/import'));
  await upload(page, 'February.xlsx', file);
  await expect(page.getByRole('status').filter({ hasText: 'Read as last time' })).toContainText(
    'Nothing has changed',
  );
  await page.getByRole('button', { name: 'Go to the checklist' }).click();
  await expect(page.getByRole('link', { name: 'Download mapping' })).toBeVisible();
  await page.goto(page.url().replace(/checklists\/.*/, 'checklists/import'));
  await expect(page.getByLabel('Choose a file')).toBeAttached();

  await test.step('a pasted table in an unknown language is corrected by pointing', async () => {
    const rows = [
      '<td>Kohde<td>Raja',
      '<td colspan=2>Pumput',
      '<td>Imupaine &lt;b&gt;<td>1-2 bar',
      '<td>Kuittaus<td>',
      '<td>Virta<td>3-4 A',
      '<td>Kuittaus<td>',
    ];
    await page.evaluate(
      (html) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/html', html);
        clipboardData.setData('text/plain', 'Only the HTML has the table');
        document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      },
      `<table><tr>${rows.join('<tr>')}</table>`,
    );
    const cell = (name: string) => page.getByRole('gridcell', { name }).first();
    const say = (group: string, name: string) =>
      page.getByRole('group', { name: group }).getByRole('button', { name, exact: true }).click();
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await expect(cell('Pumput')).toHaveAttribute('aria-colspan', '2');
    await page.getByRole('button', { name: 'Remove table' }).click();
    await expect(page.getByText('No checks yet')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Publish', exact: true })).toBeDisabled();

    await page.getByRole('columnheader', { name: /^A/ }).click();
    await say('Column A', 'Names of the checks');
    await press('Escape', 't', 'ArrowDown', 'h', 'ArrowDown', 'ArrowRight', 'Control+Space', 'l');
    await expect(page.getByRole('columnheader')).toHaveText(['Row', 'A Names', 'B Limits']);
    await cell('Kuittaus').dragTo(cell('Virta'));
    await say('Rows 4–5', 'Leave out');
    await press('Control+z');
    await cell('Kuittaus').click();
    await press('r');
    await expect(
      page.getByRole('button', { name: /same for 1 row with this text 6/ }),
    ).toBeVisible();
    await expectAccessible(page);
    await press('d');
    await page.getByRole('rowheader', { name: '4 Reading' }).click();
    await page.getByRole('rowheader', { name: '6 Reading' }).click({ modifiers: ['Control'] });
    await say('Rows 4, 6', 'Leave out');
    await page.reload();
    await expect(results(page)).toHaveText([/^Pumput/, /^Imupaine <b>.*1 – 2 bar/, /^Virta/]);
    expect(await publish(page, plant, 1)).toMatchObject([{ unit: 'bar' }, { normal: { max: 4 } }]);
  });
});
