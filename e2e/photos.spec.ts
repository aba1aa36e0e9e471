import { createHash } from 'node:crypto';
import type { Locator } from '@playwright/test';
import { checkName, checksOf } from '../shared/checklists/checklist.ts';
import { getPhoto, MAX_PHOTO_BYTES } from '../shared/photos/api.ts';
import { getRound } from '../shared/rounds/api.ts';
import { expect, test } from './support/fixtures.ts';
import {
  checkOf,
  expectState,
  expectUsable,
  openDetails,
  roundIdOf,
  syncedRecord,
} from './support/round.ts';
import { idOf, plantRoom } from './support/round-checklists.ts';
import { startRound, syncNow } from './support/tablet.ts';

interface Shot {
  width: number;
  height: number;
  /** Stored on its side, with an Exif tag that says so, as a camera held upright does. */
  onItsSide?: boolean;
}

/** Hands pictures of noise to a photo button, one straight after another. */
function shoot(within: Locator, shots: Shot[]) {
  return within.locator('input[type=file]').evaluate(async (input: HTMLInputElement, shots) => {
    const exif = [255, 225, 0, 34, 69, 120, 105, 102, 0, 0, 77, 77, 0, 42, 0, 0, 0, 8, 0, 1];
    const rotated = new Uint8Array([...exif, 1, 18, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0]);
    const files = shots.map(async ({ width, height, onItsSide }) => {
      const noise = new ImageData(width, height);
      for (let at = 0; at < noise.data.length; at += 65_536)
        crypto.getRandomValues(noise.data.subarray(at, at + 65_536));
      const canvas = new OffscreenCanvas(width, height);
      canvas.getContext('2d')?.putImageData(noise, 0, 0);
      const jpeg = await canvas.convertToBlob({ type: 'image/jpeg', quality: 1 });
      return new File([jpeg.slice(0, 2), onItsSide ? rotated : '', jpeg.slice(2)], 'image.jpg');
    });
    const taken = await Promise.all(files);
    for (const file of taken) {
      const transfer = new DataTransfer();
      transfer.items.add(file);
      input.files = transfer.files;
      input.dispatchEvent(new Event('change', { bubbles: true }));
    }
    return taken.map(({ size }) => size);
  }, shots);
}

const sizesIn = (dialog: Locator) =>
  dialog
    .locator('img')
    .evaluateAll((images: HTMLImageElement[]) =>
      images.map(({ naturalWidth: width, naturalHeight: height }) => ({ width, height })),
    );

test('a large photo is shrunk and stood upright, and a file that is no picture is refused', async ({
  plant,
  openTablet,
}) => {
  await plant.publish(plantRoom());
  const page = await openTablet();
  const panel = checkOf(page, 'Mimic panel');
  await startRound(page, 'Plant room');

  await panel
    .locator('input')
    .setInputFiles({ name: 'a.jpg', mimeType: 'image/jpeg', buffer: Buffer.from('text') });
  await expect(panel.getByRole('alert')).toContainText('not a picture');
  const [takenBytes] = await shoot(panel, [{ width: 2400, height: 1800, onItsSide: true }]);
  expect(takenBytes).toBeGreaterThan(MAX_PHOTO_BYTES);
  await expectState(page, 'Mimic panel', 'Confirmed');

  const dialog = await openDetails(page, 'Mimic panel');
  await expect(dialog.getByRole('figure')).toHaveText('Confirmed');
  await expect.poll(() => sizesIn(dialog)).toEqual([{ width: 1200, height: 1600 }]);
  await expectUsable(page);
});

test('T7: 100 photos taken quickly survive a reload and drain, and one that fails holds up nothing', async ({
  plant,
  openTablet,
  faultProxy,
}) => {
  const checklist = await plant.publish(plantRoom());
  const names = checksOf(checklist).slice(0, 10).map(checkName);
  const shots = Array.from({ length: 10 }, (_, index) => ({ width: 40 + index, height: 30 }));
  const page = await openTablet({ url: faultProxy.url });
  await page.context().setOffline(true);
  await startRound(page, 'Plant room');
  for (const name of names) {
    const dialog = await openDetails(page, name);
    await shoot(dialog, shots);
    await expect(dialog.getByRole('figure')).toHaveText(Array(10).fill('On this tablet'));
    await expect(dialog.getByRole('button', { name: 'at most 10 photos' })).toBeDisabled();
    await page.keyboard.press('Escape');
  }
  await page.reload();
  const dialog = await openDetails(page, 'Leaks');
  await expect.poll(() => sizesIn(dialog)).toEqual(shots);

  let badPath: string | undefined;
  const isBad = ({ path = '' }) => {
    if (path.includes('/photos/')) badPath ??= path.split('?')[0];
    return path.split('?')[0] === badPath;
  };
  const fault = faultProxy.inject(
    { kind: 'status', status: 500 },
    { match: isBad, times: Infinity },
  );
  await page.context().setOffline(false);
  await expect(dialog.getByRole('figure').filter({ hasText: 'Confirmed' })).toHaveCount(9);
  await page.keyboard.press('Escape');
  // Ninety more uploads, one after another, can outlast the usual wait on a busy machine.
  await expect(page.getByText(/^1 waiting/)).toBeVisible({ timeout: 120_000 });
  const strikes = fault.count;
  await syncNow(page);
  await expect.poll(() => fault.count).toBeGreaterThan(strikes);
  const before = await plant.console.call(getRound, { params: { roundId: roundIdOf(page) } });

  fault.release();
  const { answers } = await syncedRecord(page, plant.console);
  expect(answers).toEqual(before.answers);
  const hashes = names.flatMap(
    (name) =>
      answers.find(({ checkId }) => checkId === idOf(checklist, name))?.standing[0]?.photos ?? [],
  );
  expect(new Set(hashes).size).toBe(100);
  for (const sha256 of hashes) {
    const jpeg = await (await plant.console.call(getPhoto, { params: { sha256 } })).arrayBuffer();
    expect(createHash('sha256').update(Buffer.from(jpeg)).digest('hex')).toBe(sha256);
  }
});

test('a tablet whose storage was wiped never says that nothing is waiting', async ({
  plant,
  openTablet,
  server,
}) => {
  const page = await openTablet();
  await page.context().setOffline(true);
  await startRound(page, plant.checklist.title);
  await shoot(await openDetails(page, 'Backup power'), [{ width: 40, height: 30 }]);
  await expect(page.getByRole('figure')).toHaveText('On this tablet');

  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.clearDataForOrigin', {
    origin: server.url,
    storageTypes: 'indexeddb',
  });
  await page.reload();
  await expect(page.getByRole('button', { name: 'Enrol', exact: true })).toBeVisible();
  await expect(page.getByText('Nothing waiting')).toHaveCount(0);
});
