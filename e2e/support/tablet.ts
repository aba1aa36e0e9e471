import { expect, type Page } from '@playwright/test';
import type { ApiClient } from '../../server/testing/client.ts';
import { createEnrolCode, enrolLink } from '../../shared/devices/api.ts';

export const TABLET_SCREEN = { viewport: { width: 800, height: 1280 }, hasTouch: true };

/** A wedge scanner. Its keys are dated 10 ms apart, however long a busy machine takes over them. */
export async function scanByWedge(page: Page, code: string) {
  const session = await page.context().newCDPSession(page);
  const startMs = Date.now();
  const keys = [...code, '\r'].flatMap((text, index) => {
    const key = text === '\r' ? { key: 'Enter', windowsVirtualKeyCode: 13 } : { key: text };
    const timestamp = (startMs + 10 * index) / 1000;
    return [
      { type: 'keyDown', text, timestamp, ...key },
      { type: 'keyUp', timestamp, ...key },
    ] as const;
  });
  await Promise.all(keys.map((key) => session.send('Input.dispatchKeyEvent', key)));
}

/** Enrols by link, and waits until the app is precached and has its first pull. */
export async function enrol(page: Page, url: string, supervisor: ApiClient, name = 'Tablet 1') {
  const { code } = await supervisor.call(createEnrolCode);
  await page.goto(enrolLink(url, code));
  await page.getByLabel('Tablet name').fill(name);
  await page.getByRole('button', { name: 'Enrol', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Operator A' })).toBeVisible();
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
}

export async function typePin(page: Page, operator: { name: string; pin: string }) {
  await page.getByRole('button', { name: operator.name, exact: true }).click();
  const pad = page.getByRole('group', { name: 'Type your PIN' });
  for (const digit of operator.pin)
    await pad.getByRole('button', { name: digit, exact: true }).click();
  const submit = page.getByRole('button', { name: 'Sign in', exact: true });
  await submit.click();
  await expect(submit).toBeHidden();
}

export async function startRound(page: Page, checklistTitle: string) {
  await page
    .getByRole('region', { name: 'Start a round' })
    .getByRole('button', { name: checklistTitle })
    .click();
}

export async function syncNow(page: Page) {
  await page.getByRole('button', { name: 'Sync now' }).click();
}

export async function switchOperator(page: Page, operator: { name: string; pin: string }) {
  await page.getByRole('button', { name: 'Switch operator' }).click();
  await typePin(page, operator);
}

export function bannerOf(page: Page) {
  return page.getByRole('banner');
}

/** Turns it on in the outbox and comes back, or ends it from the banner. */
export async function workOffline(page: Page, on = true) {
  const goOnline = bannerOf(page).getByRole('button', { name: 'Go online' });
  if (on) {
    const from = page.url();
    await openOutbox(page);
    await page.getByRole('switch', { name: 'Work offline' }).check();
    if (page.url() !== from) await page.goBack();
  } else {
    await goOnline.click();
  }
  await expect(goOnline).toBeVisible({ visible: on });
  await expect(bannerOf(page).getByText('On hold')).toBeVisible({ visible: on });
}

export async function openOutbox(page: Page) {
  await bannerOf(page).getByRole('link').click();
  await expect(page.getByRole('heading', { name: 'Outbox' })).toBeVisible();
}

/** Another tab of the same browser profile, at the same address. */
export async function openTab(page: Page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}
