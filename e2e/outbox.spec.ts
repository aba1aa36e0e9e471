import { newConfirm } from '../server/testing/client.ts';
import { listDevices, updateDevice } from '../shared/devices/api.ts';
import { outboxFileSchema } from '../shared/protocol/api.ts';
import { HOUR_MS } from '../shared/time.ts';
import { expect, test } from './support/fixtures.ts';
import { answer, checkOf, expectState } from './support/round.ts';
import { POWER, RACK, startSampleRound } from './support/sample-round.ts';
import { bannerOf, openOutbox, syncNow } from './support/tablet.ts';

/** A share sheet that keeps what it is given, and refuses while `refuses` is set. */
function shareSheet() {
  const activation = { isActive: true };
  Object.defineProperty(navigator, 'userActivation', { value: activation });
  Object.assign(navigator, {
    canShare: () => true,
    async share({ files }: { files: File[] }) {
      if (sessionStorage.refuses) throw new DOMException('Denied', 'NotAllowedError');
      sessionStorage.shared = await files[0]?.text();
    },
  });
}

test('the tablet says what has become of work: waiting, shared, seen, and a conflict resolved', async ({
  openTablet,
  openConsole,
  plant,
}) => {
  const page = await openTablet({
    async prepare(context) {
      await context.addInitScript(shareSheet);
      await context.clock.setSystemTime(Date.now() - 3 * HOUR_MS);
    },
  });
  const [{ id: deviceId = '' } = {}] = await plant.console.call(listDevices);
  const other = await plant.enrol('Tablet 2');
  const round = await startSampleRound(page, plant);
  const fogged = { value: { unavailable: 'cannot_read' } } as const;
  const theirs = newConfirm(plant.b.id, round.ref, round.idOf(RACK), fogged);
  await page.context().setOffline(true);
  await other.sync(theirs);
  await round.tick(RACK);
  await answer(page, POWER, 'Fail');
  await expect(checkOf(page, POWER)).toContainText('Nobody has been told yet');
  await expect(bannerOf(page).getByText('keep the app open')).toBeVisible();
  // The tablet's clock is slow, which makes neither its work nor its last contact older.
  await expect(bannerOf(page)).not.toContainText('hour');
  await openOutbox(page);
  await expect(page.getByText('Keep ShiftCheck open until')).toBeVisible();

  await test.step('a file goes to the share sheet, on a second tap if it was slow to make', async () => {
    const save = page.getByRole('button', { name: 'Save unsent work to a file' });
    const justTapped = (isActive: boolean) =>
      page.evaluate((isActive) => Object.assign(navigator.userActivation, { isActive }), isActive);
    await justTapped(false);
    await save.click();
    const share = page.getByRole('button', { name: 'The file is ready' });
    await expect(share).toBeVisible();
    await justTapped(true);
    await share.click();
    await expect(share).toBeHidden();
    const shared = JSON.parse(await page.evaluate(() => sessionStorage.shared));
    expect(outboxFileSchema.parse(shared).requests).toHaveLength(2);

    await page.evaluate(() => sessionStorage.setItem('refuses', 'yes'));
    const downloading = page.waitForEvent('download');
    await save.click();
    expect((await downloading).suggestedFilename()).toMatch(/^shiftcheck-outbox-Tablet-1-.*json$/);
  });

  const body = { name: 'Roof tablet', parked: false };
  await plant.console.call(updateDevice, { params: { deviceId }, body });
  await page.context().setOffline(false);
  await expect(page.getByText('You can close ShiftCheck')).toBeVisible();
  await expect(page.getByText('Test plant · Roof tablet')).toBeVisible();

  await test.step('a conflict that is settled elsewhere is no longer called one', async () => {
    const line = page.getByRole('region', { name: 'Settled' }).getByRole('group').last();
    await expect(line).toContainText(/Rack.*Conflict/);
    const seen = (await round.history(RACK)).map(({ confirm }) => confirm.requestId);
    await other.sync(newConfirm(plant.b.id, round.ref, round.idOf(RACK), { ...fogged, seen }));
    await syncNow(page);
    await expect(line).toContainText(/Rack.*Resolved/);
  });

  await test.step('a fault is followed until a supervisor has seen it', async () => {
    await page.goto(round.url);
    await expectState(page, POWER, 'Confirmed');
    await expect(checkOf(page, POWER)).toContainText('Sent, not yet seen');
    const desk = await openConsole('/findings');
    await desk.getByRole('link', { name: POWER }).click();
    await desk.getByRole('button', { name: 'Mark as seen' }).click();
    await expect(desk.getByText('Seen by a supervisor')).toBeVisible();
    await syncNow(page);
    await expect(checkOf(page, POWER)).toContainText(/Seen by .+\d\d:\d\d/);
  });
});
