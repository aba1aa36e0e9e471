import type { Page } from '@playwright/test';
import { expectAccessible, expectFitForGloves } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';
import { checkOf, dockOf, expectInHand, openDetails } from './support/round.ts';
import { plantRoom } from './support/round-checklists.ts';
import {
  expectInView,
  expectNoSidewaysScroll,
  expectStartInView,
  type ScreenSize,
  setScreen,
  withKeyboardUp,
} from './support/screen-fit.ts';
import { bannerOf, startRound } from './support/tablet.ts';

const PHONE = { width: 360, height: 640 };
const SCREENS: ScreenSize[] = [
  PHONE,
  { width: 640, height: 360 },
  { width: 800, height: 1280 },
  { width: 1280, height: 800 },
  { ...PHONE, largeText: true },
  { width: 640, height: 360, largeText: true },
];

async function onEveryScreen(page: Page, look: () => Promise<unknown>) {
  for (const size of SCREENS) {
    await test.step(JSON.stringify(size), async () => {
      await setScreen(page, size);
      await look();
      await expectNoSidewaysScroll(page);
    });
  }
  await setScreen(page, PHONE);
}

test('a round fits any screen, either way round, with large text and with the keyboard up', async ({
  openTablet,
  plant,
}) => {
  await plant.publish(plantRoom());
  const page = await openTablet({ operator: null });
  const dock = dockOf(page);
  const dialog = page.getByRole('dialog');
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const take = (check: string) => checkOf(page, check).getByRole('button').first().click();

  await button(plant.a.name).click();
  await onEveryScreen(page, () => expectInView(page.locator('.keys'), button('Forgot PIN')));
  await page.keyboard.type(`${plant.a.pin}\n`);
  await startRound(page, 'Plant room');

  async function expectRoundInView() {
    await expectInView(
      bannerOf(page),
      page.getByRole('heading', { name: 'Plant room' }),
      page.getByRole('button', { name: 'Switch operator' }),
      button('Finish'),
    );
    await expectStartInView(dock.getByRole('heading'));
    await expectStartInView(page.locator('.check[aria-current="true"]'));
    await expectInView(dock.getByRole('button'));
    expect((await page.locator('.check-list').boundingBox())?.height).toBeGreaterThan(100);
    await expectFitForGloves(page);
  }

  await test.step('a status', () => onEveryScreen(page, expectRoundInView));

  await test.step('a reading', async () => {
    await take('Supply temperature');
    await expectInHand(page, 'Supply temperature');
    await onEveryScreen(page, expectRoundInView);
    await expectAccessible(page);
  });

  await test.step('a text', async () => {
    await take('Display message');
    await dock.getByRole('textbox').fill('Fault 12');
    await onEveryScreen(page, () =>
      withKeyboardUp(page, async () => {
        await expectStartInView(dock.getByRole('heading'));
        await expectStartInView(dock.getByRole('textbox'));
        await expectInView(button('Save'));
      }),
    );
  });

  await test.step("a check's note", async () => {
    await openDetails(page, 'Leaks');
    await dialog.getByLabel('Note').focus();
    await onEveryScreen(page, () =>
      withKeyboardUp(page, async () => {
        await expectStartInView(dialog.getByLabel('Note'));
        await expectInView(dialog.getByRole('button', { name: 'Save' }));
      }),
    );
    await button('Close').click();
  });

  await test.step('the signature, with checks unanswered', () =>
    onEveryScreen(page, async () => {
      await button('Finish').click();
      await expectInView(button('Sign and hand on'), button('Sign and finish'));
      await expectInView(dialog.getByRole('img', { name: 'Draw your signature' }));
      await expectNoSidewaysScroll(page);
      await button('Close').click();
    }));

  await test.step('the other screens, at their narrowest', async () => {
    await checkOf(page, 'Leaks').getByRole('button', { name: 'Fail' }).click();
    await setScreen(page, { ...PHONE, largeText: true });
    for (const path of ['/', '/outbox', '/findings', '/report', '/handover', '/enrol']) {
      await page.goto(new URL(path, page.url()).href);
      await expectStartInView(page.getByRole('heading', { level: 1 }));
      await expectNoSidewaysScroll(page);
    }
  });
});
