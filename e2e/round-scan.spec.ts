import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import QRCode from 'qrcode';
import { tagText } from '../shared/checklists/tag.ts';
import { listFindings } from '../shared/findings/api.ts';
import { listLogbook } from '../shared/logbook/api.ts';
import { listEquipment } from '../shared/register/api.ts';
import { test as base, expect } from './support/fixtures.ts';
import { launchOptions } from './support/launch-options.ts';
import {
  checkOf,
  dockOf,
  expectInHand,
  expectUsable,
  leaveRound,
  openDetails,
  syncedRecord,
  tapReading,
} from './support/round.ts';
import { longRound, plantRoom } from './support/round-checklists.ts';
import { scanByWedge, startRound, typePin } from './support/tablet.ts';

const content = longRound();
const sectionId = content.sections[30]?.id ?? '';

/** One grey frame of a QR code, as a video that Chromium can play as its camera. */
function filmOf(text: string) {
  const [side, scale, margin] = [480, 10, 5];
  const { modules } = QRCode.create(text);
  const luma = Buffer.alloc(side * side, 235);
  for (let pixel = 0; pixel < luma.length; pixel++) {
    const [row = 0, column = 0] = [pixel / side, pixel % side].map(
      (at) => Math.floor(at / scale) - margin,
    );
    const inCode = Math.min(row, column) >= 0 && Math.max(row, column) < modules.size;
    if (inCode && modules.get(row, column)) luma[pixel] = 16;
  }
  const header = `YUV4MPEG2 W${side} H${side} F10:1 Ip A1:1 C420jpeg\nFRAME\n`;
  return Buffer.concat([Buffer.from(header), luma, Buffer.alloc(luma.length / 2, 128)]);
}

const test = base.extend({
  launchOptions: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), 'shiftcheck-camera-'));
      const film = join(folder, 'tag.y4m');
      await writeFile(film, filmOf(tagText(sectionId)));
      const camera = [
        '--use-fake-ui-for-media-stream',
        '--use-fake-device-for-media-stream',
        `--use-file-for-fake-video-capture=${film}`,
      ];
      await use({ ...launchOptions, args: [...launchOptions.args, ...camera] });
      await rm(folder, { recursive: true });
    },
    { scope: 'worker' },
  ],
});

test("scanning a section's tag offline goes there and is recorded; another round's tag is not", async ({
  plant,
  openTablet,
}) => {
  await plant.publish(content);
  const page = await openTablet();
  const scan = page.getByRole('button', { name: 'Scan a tag' });
  await page.context().setOffline(true);
  await page.reload();

  await startRound(page, plant.checklist.title);
  await scan.click();
  await expect(page.getByRole('dialog')).toContainText('Unit 31 is not in this round');
  await expectUsable(page);
  await page.keyboard.press('Escape');
  await leaveRound(page);

  await startRound(page, 'Long round');
  await scan.click();
  await expectInHand(page, 'Unit 31 alarms');
  await expect(page.getByRole('heading', { name: 'Unit 31', exact: true })).toBeInViewport();
  await expect(checkOf(page, 'Unit 31 alarms')).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('listitem').filter({ hasText: 'Tag scanned' })).toContainText(
    'On this tablet',
  );

  await page.context().setOffline(false);
  const { entries } = await syncedRecord(page, plant.console);
  expect(entries).toMatchObject([{ kind: 'scan', body: { sectionId } }]);
});

test("a machine's own barcode is attached offline by wedge, and leads to its checks and its page", async ({
  plant,
  openTablet,
}) => {
  const BARCODE = '96385074';
  const equipmentId = (await plant.publish(plantRoom())).sections[1]?.id;
  const page = await openTablet({ operator: null });
  const button = (name: string) => page.getByRole('button', { name });
  const dialog = page.getByRole('dialog');
  await page.context().setOffline(true);

  await test.step('it is no PIN', async () => {
    await button(plant.a.name).click();
    await expect(page.getByRole('group', { name: 'Type your PIN' })).toBeFocused();
    // Too long for a PIN, which a badge reader may type.
    await scanByWedge(page, '5012345678900');
    await expect(page.getByText('Type your PIN before you scan.')).toBeVisible();
    await button('Someone else').click();
    await typePin(page, plant.a);
  });

  await test.step('it is no reading, and a wrong attachment is undone', async () => {
    await startRound(page, 'Plant room');
    await checkOf(page, 'Outside air').getByRole('button').first().click();
    await dockOf(page).getByRole('button', { name: '7', exact: true }).click();
    await scanByWedge(page, BARCODE);
    await expect(dialog).toContainText(`No equipment has the tag ${BARCODE}.`);
    await expect(
      page.getByRole('textbox', { name: 'Outside air', includeHidden: true }),
    ).toHaveValue('7');
    await expectUsable(page);
    await dialog.getByRole('listitem').first().click();
    await expect(dialog).toContainText('is now on Chiller');
    await button('Undo').click();
    await dialog.getByRole('button', { name: 'Switchboard' }).click();
    await button('Go there').click();
    await expectInHand(page, 'Current · A');
    await tapReading(page, '41');
    await expectInHand(page, 'Current · B');
  });

  await test.step("the machine's page takes a note and a finding, and Back returns", async () => {
    await (await openDetails(page, 'Current · B'))
      .getByRole('link', { name: 'About Switchboard' })
      .click();
    await expect(page.getByRole('region', { name: 'Points' })).toContainText('41 A');
    await button('Write a note').click();
    await page.getByLabel('What happened').fill('Tightened the gland');
    await button('Add').last().click();
    await expect(page.getByRole('region', { name: 'Notes' })).toContainText('Tightened the gland');
    await page.getByRole('link', { name: 'Report a finding' }).click();
    await page.getByLabel('What is wrong').fill('Door hinge broken');
    await button('Save').click();
    await expect(page.getByRole('heading', { name: 'Door hinge broken' })).toBeVisible();
    await leaveRound(page);
    await expect(page.getByRole('region', { name: 'Findings' })).toContainText('Door hinge broken');
    await expectUsable(page);
    await leaveRound(page);
    await expectInHand(page, 'Current · B');
  });

  await page.context().setOffline(false);
  const { answers, entries } = await syncedRecord(page, plant.console);
  expect(answers).toMatchObject([{ value: { reading: 41 } }]);
  expect(entries).toMatchObject([{ kind: 'scan', body: { sectionId: equipmentId, tag: BARCODE } }]);
  const tagged = (await plant.console.call(listEquipment)).filter(({ tags }) => tags?.length);
  expect(tagged).toMatchObject([{ id: equipmentId, tags: [BARCODE] }]);
  const query = { equipmentId };
  expect((await plant.console.call(listFindings, { query })).items).toHaveLength(1);
  expect((await plant.console.call(listLogbook, { query })).items).toMatchObject([
    { place: 'Switchboard' },
  ]);

  await leaveRound(page);
  await expect(button('Scan a tag')).toBeVisible();
  await scanByWedge(page, BARCODE);
  await expect(page.getByRole('heading', { name: 'Switchboard', level: 1 })).toBeVisible();
});
