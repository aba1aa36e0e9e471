import { listLogbook } from '../shared/logbook/api.ts';
import { trustedTimeMs } from '../shared/sync/stamp.ts';
import { HOUR_MS } from '../shared/time.ts';
import { expectAccessible } from './support/accessibility.ts';
import { controls, takePhoto } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';
import { expectUsable, leaveRound } from './support/round.ts';
import { expectNoSidewaysScroll } from './support/screen-fit.ts';
import { startRound, switchOperator, syncNow, typePin } from './support/tablet.ts';

const CHANGEOVER = 'Se cambió a la caldera 2';

test('entries written offline reach the handover, and are found in the console', async ({
  plant,
  openTablet,
  openConsole,
}) => {
  const tablet = await openTablet();
  const button = (name: string) => tablet.getByRole('button', { name, exact: true });
  const link = (name: string | RegExp) => tablet.getByRole('link', { name, exact: true });
  const words = tablet.getByLabel('What happened');
  const entry = (text: string) => tablet.getByRole('listitem').filter({ hasText: text });
  await tablet.setViewportSize({ width: 360, height: 640 });
  await tablet.context().setOffline(true);

  await test.step('A writes what happened an hour ago, which outlasts a restart and B', async () => {
    await link(/^Logbook/).click();
    await words.fill(CHANGEOVER);
    await button('−1 hr').click();
    const { jpeg } = await takePhoto(tablet);
    const photo = { name: 'boiler.jpg', mimeType: 'image/jpeg', buffer: jpeg };
    await tablet.locator('input[type=file]').setInputFiles(photo);
    await expect(tablet.getByRole('img', { name: 'Photo' })).toBeVisible();
    await link('Back').click();
    await switchOperator(tablet, plant.b);
    await link(/^Logbook/).click();
    await expect(tablet.getByText('Left unsaved by Operator A')).toBeVisible();
    await expect(words).toHaveValue('');
    await link('Back').click();
    await switchOperator(tablet, plant.a);
    await link(/^Logbook/).click();
    await tablet.reload();
    await expect(words).toHaveValue(CHANGEOVER);
    await button('Add to the logbook').click();
    await expect(entry(CHANGEOVER)).toContainText(/On this tablet.*Written · Operator A/);
    await entry(CHANGEOVER).getByRole('button', { name: 'Photo' }).click();
    await expect(tablet.getByRole('dialog').getByRole('img')).toHaveJSProperty('naturalWidth', 80);
    await button('Close').click();
    await expectUsable(tablet);
    await expectNoSidewaysScroll(tablet);
    await link('Back').click();
  });

  await test.step('A writes another in mid-round, and corrects it', async () => {
    await startRound(tablet, plant.checklist.title);
    await button('Search').click();
    await button('Logbook').click();
    await words.pressSequentially('Dosed 20 L');
    await button('Add to the logbook').click();
    await expect(entry('Dosed 20 L')).toContainText('On this tablet');
    await button('Close').last().click();
    await expect(tablet.getByRole('dialog')).toHaveCount(0);
    await tablet.reload();
    await leaveRound(tablet);
    await link(/^Logbook/).click();
    await entry('Dosed 20 L').getByRole('link', { name: 'Correct' }).click();
    await expect(words).toHaveValue('Dosed 20 L');
    await words.fill('Dosed 25 L');
    await button('Save').click();
    await expect(entry('Dosed 25 L').getByRole('deletion')).toHaveText('Dosed 20 L');
    await link('Back').click();
  });

  await test.step('B reads both on the handover, and starts with none', async () => {
    await link(/^Handover/).click();
    await button('Hand over').click();
    await expect(button('Acknowledge and take over')).toBeVisible();
    await expect(entry('Operator A')).toContainText([CHANGEOVER, 'Dosed 25 L']);
    await button('Acknowledge and take over').click();
    await typePin(tablet, plant.b);
    await link(/^Handover/).click();
    await expect(tablet.getByText('No new entries')).toBeVisible();
    await tablet.context().setOffline(false);
    await syncNow(tablet);
  });

  const page = await openConsole('/handovers');
  const entries = page.locator('.logbook-entry');

  await test.step('the console shows them on the handover, and finds one by its words', async () => {
    await page.getByText('2 logbook entries').click();
    await expect(entries).toContainText([CHANGEOVER, 'Dosed 25 L']);
    await controls(page).menu('Logbook');
    await page.getByRole('searchbox', { name: 'Search', exact: true }).fill('CAMBIO');
    await expect(page).toHaveURL(/search=CAMBIO/);
    await page.reload();
    await expect(entries).toHaveText([new RegExp(CHANGEOVER)]);
    await expect(entries.getByRole('img')).toHaveJSProperty('naturalWidth', 80);
    await expectAccessible(page);

    const { items } = await plant.console.call(listLogbook, { query: { search: 'caldera' } });
    const anHourEarlier = items[0]?.revisions.map(
      ({ stamp, happenedAtMs }) => trustedTimeMs(stamp) - happenedAtMs >= HOUR_MS,
    );
    expect(anHourEarlier).toEqual([true]);
  });

  await test.step('a supervisor strikes it out, and adds an entry at a time of the site', async () => {
    await entries.getByRole('button', { name: 'Strike out' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Strike out' }).click();
    await expect(entries.getByRole('deletion')).toHaveText(CHANGEOVER);
    await page.getByRole('button', { name: 'Add to the logbook' }).click();
    await page.getByLabel('What happened').fill('Cambio de filtro');
    await page.getByLabel('When').fill('2026-03-01T02:10');
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(entries.last()).toContainText(/02:10.*Cambio de filtro/);
  });
});
