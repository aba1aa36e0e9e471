import { randomUUID } from 'node:crypto';
import { listFindings } from '../shared/findings/api.ts';
import { expectAccessible } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';
import { pickLanguage } from './support/language.ts';
import { answer, checkOf, expectInHand } from './support/round.ts';
import { startRound } from './support/tablet.ts';

test('a checklist is given a second language, is answered in it, and is recorded in the first', async ({
  plant,
  openConsole,
  openTablet,
}) => {
  const checks = [
    {
      id: randomUUID(),
      kind: 'choice',
      label: 'Burner',
      options: ['Auto', 'Hand'],
      expected: ['Auto'],
    },
    { id: randomUUID(), kind: 'status', label: 'Flue' },
  ];
  const sections = [{ id: randomUUID(), title: 'Boiler', checks }];
  const { id } = await plant.publish({ title: 'Night round', sections });

  const page = await openConsole(`/checklists/${id}/edit`);
  const press = (name: string) => page.getByRole('button', { name, exact: true }).last().click();
  await page.getByLabel('Second language').selectOption('简体中文');
  await expect(page.getByText('6 texts are missing')).toBeVisible();
  await page.getByLabel('Checklist title (简体中文)').fill('夜间巡检');
  await page.getByRole('button', { name: /^Burner/ }).click();
  await page.getByLabel('Label (简体中文)').fill('燃烧器');
  await page.getByLabel('Hand (简体中文)').fill('手动');
  await expect(page.getByText('3 texts are missing')).toBeVisible();
  await page.getByLabel('Second language').selectOption('Español');
  await expect(page.getByRole('alert')).toContainText('This checklist has texts in 简体中文');
  await expectAccessible(page);
  await press('Cancel');
  await press('Preview');
  await page.getByLabel('Show in 简体中文').check();
  await expect(checkOf(page, '燃烧器')).toBeVisible();
  await page.keyboard.press('Escape');
  await press('Review and publish');
  await expect(page.getByRole('dialog')).toContainText('Label (second language): none → 燃烧器');
  await expect(page.getByRole('dialog')).toContainText('简体中文: 3 texts are missing');
  await press('Publish');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await expect(page.getByLabel('Checklist title (简体中文)')).toHaveValue('夜间巡检');

  const tablet = await openTablet();
  await startRound(tablet, 'Night round');
  await expectInHand(tablet, 'Burner');
  await tablet.getByRole('button', { name: 'Search' }).click();
  await pickLanguage(tablet, '简体中文');
  await expect(tablet.getByRole('heading', { name: '夜间巡检' })).toBeVisible();
  await expect(checkOf(tablet, 'Flue')).toBeVisible();
  await answer(tablet, '燃烧器', '手动');
  await expect
    .poll(async () => (await plant.console.call(listFindings)).items)
    .toMatchObject([{ title: 'Burner', sightings: [{ value: { choice: 'Hand' } }] }]);

  await tablet.goto(new URL('/findings', tablet.url()).href);
  await expect(tablet.getByRole('link', { name: /^燃烧器.*手动/ })).toBeVisible();
});
