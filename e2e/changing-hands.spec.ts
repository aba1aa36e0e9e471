import type { Page } from '@playwright/test';
import { MINUTE_MS, SECOND_MS } from '../shared/time.ts';
import { expect, test } from './support/fixtures.ts';
import {
  answer,
  expectInHand,
  finishRound,
  leaveRound,
  openDetails,
  syncedRecord,
} from './support/round.ts';
import { PORTS, POWER, RACK, startSampleRound } from './support/sample-round.ts';
import { openTab, startRound, switchOperator, typePin } from './support/tablet.ts';

const signedIn = (page: Page) => page.getByRole('button', { name: 'Switch operator' });

/** Keeps every save waiting for its hash, until what it gives is called. */
async function holdSaves(page: Page) {
  await page.evaluate(() => {
    const digest = crypto.subtle.digest.bind(crypto.subtle);
    const released = new Promise((release) => addEventListener('release', release));
    crypto.subtle.digest = (...what) => released.then(() => digest(...what));
  });
  return () => page.evaluate(() => dispatchEvent(new Event('release')));
}

test('a round is handed on, or switched in any tab, and each tap is in the name that shows', async ({
  openTablet,
  plant,
}) => {
  const page = await openTablet();
  const round = await startSampleRound(page, plant);
  await expect(signedIn(page)).toHaveText(plant.a.name);
  await answer(page, RACK);
  await finishRound(page, 'Sign and hand on');
  await expect(page.getByRole('heading', { name: 'Who takes over?' })).toBeVisible();
  await page.reload();
  await typePin(page, plant.b);
  await expect(signedIn(page)).toHaveText(plant.b.name);
  await answer(page, PORTS);
  await expectInHand(page, POWER);

  await test.step('a switch that is called off changes nothing', async () => {
    await signedIn(page).click();
    await page.getByRole('button', { name: 'Close' }).click();
    await expect(signedIn(page)).toHaveText(plant.b.name);
  });

  await test.step("B's open dialog does not outlast a switch in another tab", async () => {
    const details = await openDetails(page, PORTS);
    await details.getByLabel('Note').fill('Port 7 flickers');
    await switchOperator(await openTab(page), plant.a);
    await expect(details).toBeHidden();
    await expect(signedIn(page)).toHaveText(plant.a.name);
  });

  await test.step('taps that are still being saved at a switch stay with whoever made them', async () => {
    const release = await holdSaves(page);
    await answer(page, POWER, 'Fail');
    await answer(page, POWER);
    await switchOperator(page, plant.b);
    await expect(signedIn(page)).toHaveText(plant.b.name);
    await release();
    await expect.poll(() => round.record(POWER)).toHaveLength(2);
  });

  await syncedRecord(page, plant.console);
  expect(page.url()).toBe(round.url);
  const authorsOf = async (check: string) =>
    new Set((await round.history(check)).map(({ confirm }) => confirm.by.name));
  expect(await Promise.all([RACK, PORTS, POWER].map(authorsOf))).toEqual(
    [plant.a, plant.b, plant.a].map(({ name }) => new Set([name])),
  );
});

test('the PIN is asked for soon after a round is finished, and before any round after a handover', async ({
  openTablet,
  plant,
}) => {
  const page = await openTablet({ prepare: (context) => context.clock.install() });
  const lock = page.getByRole('dialog', { name: 'Sign in to go on' });
  async function putDown() {
    await page.clock.fastForward(3 * MINUTE_MS);
    await page.clock.runFor(20 * SECOND_MS);
  }
  await startSampleRound(page, plant);
  await answer(page, RACK);
  await putDown();
  await finishRound(page);
  await leaveRound(page);
  await putDown();
  await expect(lock).toBeVisible();
  await typePin(page, plant.b);

  await page.getByRole('link', { name: /^Handover/ }).click();
  await page.getByRole('button', { name: 'Hand over' }).click();
  await expect(page.getByRole('button', { name: 'Acknowledge and take over' })).toBeVisible();
  await leaveRound(page);
  await startRound(page, plant.checklist.title);
  await expect(lock).toBeVisible();
  await lock.getByRole('button', { name: plant.a.name }).click();
  await page.keyboard.type(`${plant.a.pin}\n`);
  await expect(lock).toBeHidden();
  await expect(signedIn(page)).toHaveText(plant.a.name);
});
