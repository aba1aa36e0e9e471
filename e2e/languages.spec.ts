import type { Page } from '@playwright/test';
import { expectAccessible, expectFitForGloves } from './support/accessibility.ts';
import { accountButton } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';
import { pickLanguage } from './support/language.ts';
import { syncNow, typePin } from './support/tablet.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true });

async function typePinInChinese(page: Page, operator: { name: string; pin: string }) {
  await button(page, operator.name).click();
  await expect(button(page, '登录')).toBeVisible();
  for (const digit of operator.pin) await button(page, digit).click();
  await button(page, '登录').click();
  await expect(button(page, '切换巡检员')).toBeVisible();
}

test('each operator gets their own language, offline, and a newcomer gets the tablet’s', async ({
  openTablet,
  openConsole,
  plant,
}) => {
  const page = await openTablet();
  await page.setViewportSize({ width: 360, height: 640 });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);

  await test.step('a language that was never loaded is there, and lasts over a restart', async () => {
    await button(page, 'Language: English').click();
    await expect(page.getByRole('dialog')).toContainText(plant.a.name);
    await expectAccessible(page);
    await expectFitForGloves(page);
    await button(page, '简体中文').click();
    await expect(button(page, '切换巡检员')).toBeVisible();
    await page.reload();
    await button(page, '切换巡检员').click();
  });

  await test.step('the next operator does not inherit it, and its owner gets it back', async () => {
    await expect(heading(page, 'Who are you?')).toBeVisible();
    await typePin(page, plant.b);
    await button(page, 'Switch operator').click();
    await typePinInChinese(page, plant.a);
    await pickLanguage(page, 'English');
    await button(page, 'Switch operator').click();
  });

  await test.step('a pick at the list of names overrides nobody’s own', async () => {
    await pickLanguage(page, '简体中文');
    await typePin(page, plant.a);
    await button(page, 'Switch operator').click();
    await pickLanguage(page, '简体中文');
    await typePinInChinese(page, plant.b);
    await button(page, '切换巡检员').click();
    await expect(heading(page, 'Who are you?')).toBeVisible();
  });

  await test.step('what a supervisor sets later takes over', async () => {
    const console = await openConsole('/operators');
    const row = console.getByRole('row', { name: plant.a.name });
    await row.getByRole('button', { name: 'Set language' }).click();
    await console.getByRole('combobox', { name: 'Language' }).selectOption('简体中文');
    await console.getByRole('dialog').getByRole('button', { name: 'Set language' }).click();
    await expect(row).toContainText('简体中文');
    await accountButton(console).click();
    await pickLanguage(console, '简体中文');
    await console.keyboard.press('Escape');
    await expect(heading(console, '巡检员')).toBeVisible();

    await typePin(page, plant.a);
    await page.context().setOffline(false);
    await syncNow(page);
    await expect(button(page, '切换巡检员')).toBeVisible();
  });
});

test('whoever reads a handover picks their own language, not that of its giver', async ({
  openTablet,
  plant,
}) => {
  const page = await openTablet();
  await page.getByRole('link', { name: /^Handover/ }).click();
  await button(page, 'Hand over').click();
  await expect(button(page, 'Acknowledge and take over')).toBeVisible();
  await pickLanguage(page, '简体中文');
  await page.getByRole('button', { name: /接班/ }).first().click();
  await typePinInChinese(page, plant.b);
  await button(page, '切换巡检员').click();
  await typePin(page, plant.a);
  await expect(button(page, 'Switch operator')).toBeVisible();
});

test('a tablet loads one language, and one that cannot be loaded leaves no blank screen', async ({
  newPage,
  server,
}) => {
  const page = await newPage({ locale: 'zh-CN', serviceWorkers: 'block' });
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto(server.url);
  await expect(heading(page, '登记这台平板')).toBeVisible();
  expect(fetched.filter((url) => url.includes('/assets/en-'))).toEqual([]);

  await page.route('**/assets/zh-CN-*', (route) => route.abort());
  await page.reload();
  await expect(heading(page, 'Enrol this tablet')).toBeVisible();
  await button(page, 'Language: English').click();
  await button(page, '简体中文').click();
  await expect(page.getByText('That language could not be loaded')).toBeVisible();

  await page.route('**/assets/en-*', (route) => route.abort());
  await page.reload();
  await expect(heading(page, 'ShiftCheck could not be loaded')).toBeVisible();
  await page.unrouteAll();
  await page.getByRole('link', { name: 'Try again' }).click();
  await expect(heading(page, '登记这台平板')).toBeVisible();
});
