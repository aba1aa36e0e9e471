import { randomUUID } from 'node:crypto';
import type { Locator } from '@playwright/test';
import { valveDiagram } from '../server/app/sample/valve-diagram.ts';
import { expectFitForGloves } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';
import { dockOf, expectState } from './support/round.ts';
import { startRound, syncNow } from './support/tablet.ts';

const [STEAM, GAS] = [
  [0xb3, 0x26, 0x1e],
  [0x9a, 0x67, 0x00],
];

/** How many pixels of a pipe's colour the topmost canvas has. */
function pixelsOf(reader: Locator, colour: number[]): Promise<number> {
  return reader.evaluate((dialog, colour) => {
    const canvas = [...dialog.querySelectorAll('canvas')].at(-1);
    const { data = [] } =
      canvas?.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height) ?? {};
    let count = 0;
    for (let at = 0; at < data.length; at += 4)
      if (colour.every((value, part) => data[at + part] === value)) count++;
    return count;
  }, colour);
}

test('a valve diagram that a check names is uploaded, and read offline in mid-reading', async ({
  openConsole,
  openTablet,
  plant,
}) => {
  const check = { id: randomUUID(), kind: 'reading', label: 'Steam pressure' } as const;
  const checks = [{ ...check, documents: ['Valve diagram'] }];
  await plant.publish({ title: 'Boilers', sections: [{ id: randomUUID(), title: 'B-1', checks }] });
  const [office, page] = await Promise.all([
    openConsole('/documents'),
    openTablet({
      // The oldest browsers lack these.
      prepare: (context) =>
        context.addInitScript(() => {
          for (const name of ['withResolvers', 'try']) Reflect.deleteProperty(Promise, name);
          Reflect.deleteProperty(AbortSignal, 'any');
          Reflect.deleteProperty(URL, 'parse');
        }),
    }),
  ]);

  const row = office.getByRole('row', { name: /Valve diagram/ });
  await expect(row).toContainText('Waiting for its file');
  await row.getByRole('button', { name: 'Add its file' }).click();
  const buffer = Buffer.from(await valveDiagram());
  await office
    .getByLabel('File', { exact: true })
    .setInputFiles({ name: 'BH-001.pdf', mimeType: 'application/pdf', buffer });
  await office.getByRole('button', { name: 'Save' }).click();
  await expect(row).toContainText('BH-001.pdf · Revision 1');

  await syncNow(page);
  await expect(page.getByRole('link', { name: /Documents/ })).toContainText(
    '1 of 1 on this tablet',
  );
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);
  await page.reload();
  await startRound(page, 'Boilers');
  await dockOf(page).getByRole('button', { name: '8' }).click();
  await dockOf(page).getByRole('button', { name: 'Documents' }).click();

  const reader = page.getByRole('dialog', { name: 'Valve diagram' });
  await expect.poll(() => pixelsOf(reader, STEAM)).toBeGreaterThan(0);
  const whole = await pixelsOf(reader, STEAM);
  await reader.getByRole('button', { name: 'Zoom in' }).click();
  await expect.poll(() => pixelsOf(reader, STEAM)).toBeGreaterThan(whole);
  await reader.getByRole('button', { name: 'Next page' }).click();
  await expect.poll(() => pixelsOf(reader, GAS)).toBeGreaterThan(0);
  await expectFitForGloves(page);
  await reader.getByRole('button', { name: 'Close' }).click();

  await expect(dockOf(page).getByRole('textbox')).toHaveValue('8');
  await dockOf(page).getByRole('button', { name: 'Save' }).click();
  await expectState(page, check.label, 'On this tablet');
});
