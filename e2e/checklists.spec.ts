import type { Page } from '@playwright/test';
import { getChecklistVersion } from '../shared/checklists/api.ts';
import { type Check, checksOf } from '../shared/checklists/checklist.ts';
import { listOutages } from '../shared/outages/api.ts';
import { updateSite } from '../shared/sites/api.ts';
import { expectAccessible } from './support/accessibility.ts';
import { controls } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';

const press = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).last().click();
const rowOf = (page: Page, name: string) =>
  page.getByRole('button', { name: new RegExp(`^${name}\\b`) });

test('a supervisor builds a checklist, and then a second version that shows what changed', async ({
  openConsole,
  plant,
}) => {
  const page = await openConsole('/checklists');
  const panel = page.getByRole('region', { name: 'Selection' });
  const dialog = page.getByRole('dialog');
  await expect(page.getByRole('link', { name: plant.checklist.title })).toBeVisible();
  await expectAccessible(page);
  await press(page, 'New checklist');
  await page.getByLabel('Checklist title').fill('Chiller hall');
  await press(page, 'Add section');
  await panel.getByLabel('Title').fill('Chiller 1');

  await press(page, 'Add check');
  await expect(panel.getByLabel('Label', { exact: true })).toBeFocused();
  await page.keyboard.type('Compressor');
  await panel.getByLabel('Kind of answer').selectOption('Choice');
  await panel.getByLabel('Options').fill('Running\nStopped\n');
  await panel.getByRole('checkbox', { name: 'Running' }).check();

  await press(page, 'Add a check below');
  await panel.getByLabel('Label', { exact: true }).fill('Oil pressure');
  await panel.getByLabel('Kind of answer').selectOption('Reading');
  await panel.getByLabel('Unit').fill('bar');
  const normal = panel.getByRole('group', { name: 'Normal limits' });
  await normal.getByLabel('Highest').fill('4,500');
  await normal.getByLabel('Lowest').fill('1,5');
  await expect(normal).toContainText('"4,500" can be 4500 or 4.5');
  await panel.getByText('When it applies').click();
  await panel.getByRole('button', { name: 'Add times' }).click();
  await panel.getByLabel('Mon').check();
  await panel.getByLabel('Depends on the answer to').selectOption('Compressor');
  await panel.getByRole('checkbox', { name: 'Running' }).check();
  await expect(rowOf(page, 'Oil pressure')).toContainText('Normal limits: type a number');
  await expectAccessible(page);

  // The draft outlives a reload, and so does its fault.
  await page.reload();
  await press(page, 'Review and publish');
  await expect(dialog).toContainText('1 thing to mend first');
  await expectAccessible(page);
  await press(page, 'Edit');
  await normal.getByLabel('Highest').fill('4,5');

  await rowOf(page, 'Chiller 1').click();
  await press(page, 'Duplicate');
  await panel.getByLabel('Title').fill('Chiller 2');

  await press(page, 'Preview');
  await expect(dialog.getByRole('button', { name: /Stopped/ }).first()).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.route('**/versions', (route) => route.abort(), { times: 1 });
  await press(page, 'Review and publish');
  await press(page, 'Publish');
  await expect(dialog).toContainText('The server cannot be reached');
  await press(page, 'Publish');
  await expect(page.getByText('Version 1 is published')).toBeVisible();

  const params = { checklistId: page.url().match(/checklists\/([\w-]+)/)?.[1] ?? '' };
  const first = await plant.console.call(getChecklistVersion, { params });
  expect(first.sections.map(({ title }) => title)).toEqual(['Chiller 1', 'Chiller 2']);
  for (const { checks } of first.sections) {
    expect(checks).toMatchObject([
      { label: 'Compressor', options: ['Running', 'Stopped'], expected: ['Running'] },
      {
        unit: 'bar',
        normal: { min: 1.5, max: 4.5 },
        appliesWhen: {
          hours: [{ from: '08:00', to: '20:00' }],
          weekdays: [1],
          answer: { checkId: checks[0]?.id, isOneOf: ['Running'] },
        },
      },
    ]);
  }

  // Two checks are edited at once, one is moved by keyboard, and a removal is undone.
  await page.getByRole('link', { name: 'Edit' }).click();
  await page.getByLabel('Find checks').fill('oil');
  await press(page, 'Select all 2 checks');
  await normal.getByLabel('Highest').fill('5');
  await page.getByLabel('Find checks').clear();
  await rowOf(page, 'Compressor').last().click();
  await page.keyboard.press('Alt+ArrowUp');
  await expect(rowOf(page, 'Compressor').last()).toBeFocused();
  await press(page, 'Remove');
  await expect(rowOf(page, 'Oil pressure').last()).toContainText('no longer there');
  await page.keyboard.press('Control+z');
  await expect(rowOf(page, 'Compressor')).toHaveCount(2);

  // Meanwhile someone else publishes.
  await plant.publish({ ...first, allowBulk: true }, first.id, 1);
  await press(page, 'Review and publish');
  await expect(dialog.getByRole('region', { name: 'What they changed' })).toContainText(
    'none → yes',
  );
  await expectAccessible(page);
  await press(page, 'Publish');
  await dialog.getByLabel('I have seen their changes').check();
  await press(page, 'Publish');
  await expect(page.getByText('Version 3 is published')).toBeVisible();

  await page.getByLabel('Compared with').selectOption('1');
  await expect(page.getByRole('region', { name: 'What changed' }).getByRole('listitem')).toHaveText(
    [
      /Changed.*Oil pressure Chiller 1.*1.5 – 4.5 → 1.5 – 5/,
      /Moved.*Compressor Chiller 1.*From Chiller 2/,
      /Changed.*Oil pressure Chiller 2/,
    ],
  );
  await expectAccessible(page);
  const third = await plant.console.call(getChecklistVersion, { params });
  expect(checksOf(third).map(({ id }) => id)).toEqual(checksOf(first).map(({ id }) => id));

  // Three checks that can never raise a finding arrive, and are mended by keyboard.
  const fan = (label: string) =>
    ({ id: crypto.randomUUID(), label, kind: 'reading', unit: 'Hz' }) as const;
  const door = { id: crypto.randomUUID(), label: 'Door', options: ['Shut', 'Open'], expected: [] };
  const checks: Check[] = [fan('Fan 1'), fan('Fan 2'), { ...door, kind: 'choice' }];
  const sections = [...third.sections, { id: crypto.randomUUID(), title: 'Roof', checks }];
  await expect(page.getByText('can never raise a finding')).toBeHidden();
  await plant.publish({ ...third, sections }, third.id, 3);
  await controls(page).visit(`/checklists/${third.id}`);
  await expect(page.getByText('3 checks can never raise a finding')).toBeVisible();
  await press(page, 'Mend in one list');
  for (const key of ['Enter', '6', '0', 'Tab', '3', '0', 'Enter']) await page.keyboard.press(key);
  await expect(dialog.getByRole('alert')).toContainText('The lowest value is above the highest');
  await expectAccessible(page);
  await page.reload();
  await press(page, 'Mend in one list');
  for (const key of ['Enter', 'Tab', '7', '0', 'Control+Enter', 'Space'])
    await page.keyboard.press(key);
  await expect(dialog).toContainText('3 of 3 mended');
  await plant.publish({ ...third, sections, allowBulk: true }, third.id, 4);
  await press(page, 'Review and publish');
  await expect(dialog).toContainText('Version 5 was published while you worked');
  await press(page, 'Publish');
  await expect(page.getByText('Version 6 is published')).toBeVisible();
  await expect(page.getByText('can never raise a finding')).toBeHidden();
  const sixth = await plant.console.call(getChecklistVersion, { params });
  expect(sixth.allowBulk).toBe(true);
  expect(sixth.sections[2]?.checks).toEqual([
    { ...checks[0], normal: { min: 60, max: 70 } },
    { ...checks[1], normal: { min: 60, max: 70 } },
    { ...checks[2], expected: ['Shut'] },
  ]);

  await controls(page).menu('Checklists');
  const listed = page.getByRole('listitem').filter({ hasText: 'Chiller hall' });
  await listed.getByRole('button', { name: 'Retire' }).click();
  await controls(page).submit();
  await expect(listed).toContainText('Retired');
  await listed.getByRole('button', { name: 'Bring back' }).click();
  await expect(listed).not.toContainText(/Retired|draft/);
});

test('tags are printed, and equipment goes out of service and comes back', async ({
  openConsole,
  plant,
}) => {
  const { checklist, site } = plant;
  const [section] = checklist.sections;
  await plant.console.call(updateSite, { body: { ...site, timeZone: 'Asia/Shanghai' } });
  const page = await openConsole(`/checklists/${checklist.id}`);
  await page.getByRole('link', { name: 'Print tags' }).click();
  const tag = page.getByRole('img', { name: `QR tag of ${section?.title}` });
  await expect(tag).toBeVisible();
  await expectAccessible(page);
  await page.emulateMedia({ media: 'print' });
  await expect(tag).toBeVisible();
  await expect(page.getByRole('button')).toHaveCount(0);
  await page.emulateMedia({ media: 'screen' });
  await page.getByLabel(`Print ${section?.title}`).uncheck();
  await page.emulateMedia({ media: 'print' });
  await expect(tag).toBeHidden();
  await page.emulateMedia({ media: 'screen' });

  await controls(page).menu('Out of service');
  await press(page, 'Take out of service');
  await page.getByRole('combobox', { name: 'Section' }).selectOption(section?.id ?? '');
  await page.getByLabel('Only some of its checks').check();
  await page.getByLabel('Reason').fill('Fan being replaced');
  await page.getByLabel('Last day').fill('2099-03-01');
  await press(page, 'Take out of service');
  await page.getByRole('dialog').getByRole('checkbox').first().check();
  await expectAccessible(page);
  await press(page, 'Take out of service');

  await expect(page.getByRole('row', { name: /Fan being replaced/ })).toContainText(
    section?.checks[0]?.label ?? '?',
  );
  expect(await plant.console.call(listOutages)).toMatchObject([
    { checkIds: [plant.checkIds[0]], untilMs: Date.parse('2099-03-02T00:00+08:00') },
  ]);
  await expect(page.getByRole('dialog')).toBeHidden();
  await expectAccessible(page);
  await press(page, 'Put back now');
  await page.getByRole('dialog').getByRole('button', { name: 'Put back now' }).click();
  await expect(page.getByText('Everything is in service')).toBeVisible();
});
