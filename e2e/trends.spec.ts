import { randomUUID } from 'node:crypto';
import { sampleConsoleUrl } from '../server/app/sample/testing/sample-site.ts';
import { newConfirm, newRound } from '../server/testing/client.ts';
import { expectAccessible } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';

test("a trend is drawn in light and dark, and its table gives each version's limits", async ({
  openConsole,
  server,
}) => {
  const page = await openConsole('/trends');
  await expect(page.getByText('Nothing to chart')).toBeVisible();

  await page.goto(`${await sampleConsoleUrl(server)}/trends`);
  await page.getByLabel('Checklist', { exact: true }).selectOption('Chiller plant sample');
  await expect(page.getByRole('row', { name: /8\.9 °C Too high 5\.5 – 8\.5/ })).toBeVisible();
  await expect(page.getByRole('row').last()).toContainText('5 – 9');

  // A canvas shows its band only by its colour.
  const canvas = page
    .getByRole('img', { name: /Chart of .+ · Supply temperature/ })
    .locator('canvas');
  const hasPixel = (rgb: number[]) =>
    canvas.evaluate((element: HTMLCanvasElement, [red, green, blue]) => {
      const { data } =
        element.getContext('2d')?.getImageData(0, 0, element.width, element.height) ?? {};
      return data?.some(
        (byte, at) =>
          at % 4 === 0 && byte === red && data[at + 1] === green && data[at + 2] === blue,
      );
    }, rgb);
  await expect.poll(() => hasPixel([0xe1, 0xec, 0xf7])).toBe(true);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(() => hasPixel([0x17, 0x29, 0x3b])).toBe(true);

  await page.getByLabel('Reading', { exact: true }).selectOption('Oil pressure');
  await page.getByRole('button', { name: '7 days' }).click();
  await page.reload();
  await expect(page.getByRole('button', { name: '7 days' })).toHaveAttribute(
    'aria-pressed',
    'true',
  );
  await expect(page.getByRole('row', { name: /psi/ }).first()).toContainText(/psi\s*Too low/);
  await expect(page.locator('canvas')).toBeVisible();
  await expectAccessible(page);

  await page.getByLabel('To', { exact: true }).fill('2020-01-01');
  await expect(page.getByText('Choose a period that ends after it starts')).toBeVisible();
});

test('readings from before a change of unit keep their unit, on a chart of their own', async ({
  openConsole,
  plant,
}) => {
  const [checklistId, sectionId, id] = [randomUUID(), randomUUID(), randomUUID()];
  const tablet = await plant.enrol();
  for (const [basedOn, [unit, reading]] of (
    [
      ['psi', 115],
      ['bar', 6.8],
    ] as const
  ).entries()) {
    const checks = [{ id, kind: 'reading', label: 'Oil', unit } as const];
    const content = { title: 'Plant', sections: [{ id: sectionId, title: 'Chiller', checks }] };
    const version = await plant.publish(content, checklistId, basedOn);
    await tablet.sync(newConfirm(plant.a.id, newRound(version), id, { value: { reading } }));
  }
  const page = await openConsole(`/trends?checklist=${checklistId}`);
  await expect(page.getByRole('region', { name: 'Oil, in bar' })).toContainText('highest 6.8 bar');
  await expect(page.getByRole('region', { name: 'Oil, in psi' })).toContainText('highest 115 psi');
  await expect(page.locator('canvas')).toHaveCount(2);
});
