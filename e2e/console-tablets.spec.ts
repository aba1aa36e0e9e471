import { newConfirm, newRound } from '../server/testing/client.ts';
import { enrolDevice } from '../shared/devices/api.ts';
import { getPhoto } from '../shared/photos/api.ts';
import { MAX_BATCH_REQUESTS, sync } from '../shared/protocol/api.ts';
import { getRound } from '../shared/rounds/api.ts';
import { createSite } from '../shared/sites/api.ts';
import { HOUR_MS } from '../shared/time.ts';
import { expectAccessible } from './support/accessibility.ts';
import { controls, OK, takePhoto } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';

test("a supervisor manages operators and tablets, and loads a tablet's outbox (T9)", async ({
  openConsole,
  plant,
}) => {
  const page = await openConsole('/operators');
  const { dialog, button, row, press, menu, submit } = controls(page);

  await button('Add operator').click();
  await expect(dialog.getByLabel('Name')).toBeFocused();
  await page.keyboard.type('operator a');
  await page.keyboard.press('Tab');
  await page.keyboard.type('4321\n');
  await expect(dialog.getByRole('alert')).toContainText('already in use');
  await expectAccessible(page);
  await dialog.getByLabel('Name').fill('Operator C');
  await submit();
  await press('Operator C', 'Rename');
  await dialog.getByLabel('Name').fill('Operator D');
  await submit();
  const tablet = await plant.enrol('Roof tablet');
  await tablet.sync();
  await press('Operator D', 'Reset PIN');
  await dialog.getByLabel('PIN').fill('9876');
  await expectAccessible(page);
  await submit();
  expect((await tablet.sync()).changes).toMatchObject([{ row: { name: 'Operator D' } }]);
  await press('Operator D', 'Disable');
  await submit();
  await expect(row('Operator D')).toContainText('Disabled');
  await expectAccessible(page);

  await menu('Tablets');
  await button('Enrol a tablet').click();
  const code = new URL(await dialog.getByRole('textbox').inputValue()).hash.slice(1);
  await plant.console.call(enrolDevice, { body: { code, name: 'Drawer' } });
  await expect(dialog).toContainText('Drawer is enrolled.');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(row('Drawer')).toContainText('Silent');
  await press('Drawer', 'Park');
  await submit();
  await expect(row('Drawer')).not.toContainText('Silent');
  const sentAtMs = Date.now() + 3.5 * HOUR_MS;
  await tablet.call(sync, { body: { cursor: null, requests: [], unsent: 7, sentAtMs } });
  await expect(row('Roof tablet')).toContainText(/7 requests.*3 hours fast/);
  await expectAccessible(page);
  await press('Roof tablet', 'Revoke');
  await expectAccessible(page);
  await submit();
  await expect(tablet.sync()).rejects.toMatchObject({ code: 'unknown_tablet' });

  const { jpeg, sha256 } = await takePhoto(page);
  const round = newRound(plant.checklist);
  const confirm = () =>
    newConfirm(plant.a.id, round, plant.checkIds[0], { ...OK, photos: [sha256] });
  const first = confirm();
  const tooDeep = JSON.parse('['.repeat(40) + ']'.repeat(40));
  const outbox = {
    format: 'shiftcheck-outbox/1',
    siteId: plant.site.id,
    tablet: { id: tablet.deviceId, name: tablet.name },
    requests: [...Array(MAX_BATCH_REQUESTS).fill(first), confirm(), tooDeep, { junk: true }],
    photos: { [sha256]: jpeg.toString('base64'), ['0'.repeat(64)]: 'not base64!' },
  };
  async function load(text: string) {
    const file = { name: 'outbox.json', mimeType: 'application/json', buffer: Buffer.from(text) };
    await dialog.getByLabel('Outbox file').setInputFiles(file);
    await button('Load').click();
  }
  await button('Load a saved outbox').click();
  await load(JSON.stringify(outbox).slice(0, -9));
  await expect(dialog.getByRole('alert')).toContainText('cut short');
  const other = await plant.console.call(createSite, { body: { name: 'Other', timeZone: 'UTC' } });
  await load(JSON.stringify({ ...outbox, siteId: other.id }));
  await expect(dialog.getByRole('alert')).toContainText('another site');
  await load(`\uFEFF${JSON.stringify(outbox, null, 1).replaceAll('\n', '\r\n')}`);
  await expect(dialog.getByRole('listitem')).toHaveText([
    'Requests accepted: 1,001',
    'Rejected: 1',
    /too damaged to send: 1\./,
    'Photos stored: 1',
    /damaged in the file: 1\./,
  ]);
  await expectAccessible(page);
  const { answers } = await plant.console.call(getRound, { params: { roundId: round.id } });
  const loaded = { by: { name: plant.a.name }, flags: ['from_file'] };
  expect(answers).toMatchObject([{ version: 1, standing: [loaded, loaded] }]);
  expect((await plant.console.send(getPhoto, { params: { sha256 } })).status).toBe(200);
});
