import { expect, type Locator, type Page } from '@playwright/test';
import type { ApiClient } from '../../server/testing/client.ts';
import { getRound } from '../../shared/rounds/api.ts';
import { expectAccessible, expectFitForGloves } from './accessibility.ts';
import { syncNow } from './tablet.ts';

export type CheckState =
  | 'On this tablet'
  | 'Sending'
  | 'Confirmed'
  | 'Conflict'
  | 'Rejected'
  | 'Not saved'
  | 'Not saved yet';

/** The sample's labels go on with their Chinese in brackets, which a test may leave out. */
function named(name: string) {
  return { name: new RegExp(`^${name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}( \\(.+\\))?$`) };
}

/** A check on the round screen, by its label or, in a shared row, by "Label · part". */
export function checkOf(page: Page, name: string) {
  return page.getByRole('group', named(name));
}

/** The keypad, the text box and whatever else serves the check in hand. */
export function dockOf(page: Page) {
  return page.getByRole('region', { name: 'Check in hand' });
}

/** Taps "OK", "Fail" or one of a choice's options. Follow it with `expectState`. */
export async function answer(page: Page, name: string, option = 'OK') {
  await checkOf(page, name).getByRole('button', { name: option, exact: true }).click();
}

/** Types a reading or a text and saves it. A doubtful reading then waits for `keepReading`. */
export async function typeAnswer(page: Page, name: string, typed: string) {
  await checkOf(page, name).getByRole('button').first().click();
  await dockOf(page).getByRole('textbox', named(name)).fill(typed);
  await dockOf(page).getByRole('button', { name: 'Save', exact: true }).click();
}

export async function keepReading(page: Page) {
  await dockOf(page)
    .getByRole('button', { name: /is right$/ })
    .click();
}

export async function expectState(page: Page, name: string, state: CheckState) {
  await expect(checkOf(page, name).locator('.check-state').getByText(state)).toBeVisible();
}

/** Opens a check's note, photos, version and receipt. */
export async function openDetails(page: Page, name: string) {
  await checkOf(page, name).getByRole('button', { name: 'Details' }).click();
  return page.getByRole('dialog', { name });
}

/** Signs without drawing. The screen stays on the round. */
export async function finishRound(
  page: Page,
  how: 'Sign and finish' | 'Sign and hand on' = 'Sign and finish',
) {
  await page.getByRole('button', { name: 'Finish', exact: true }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Sign with my name, without drawing').check();
  await dialog.getByRole('button', { name: how }).click();
  await expect(dialog).toBeHidden();
}

export async function leaveRound(page: Page) {
  await page.getByRole('link', { name: 'Back', exact: true }).click();
}

export async function expectInHand(page: Page, name: string) {
  await expect(dockOf(page).getByRole('heading', named(name))).toBeVisible();
}

/** Taps keys of the keypad, such as "54.0" or "-3,5", and then Save. */
export async function tapReading(page: Page, keys: string) {
  const names: Record<string, string> = { '-': 'Minus', '.': 'Point', ',': 'Comma' };
  for (const name of [...Array.from(keys, (key) => names[key] ?? key), 'Save'])
    await dockOf(page).getByRole('button', { name, exact: true }).click();
}

/** The round that a tablet has open. */
export function roundIdOf(page: Page) {
  return new URL(page.url()).pathname.split('/').at(-1) ?? '';
}

/** Sends what waits, and gives the server's record of the round that a tablet has open. */
export async function syncedRecord(page: Page, supervisor: ApiClient) {
  await syncNow(page);
  await expect(page.getByText('Nothing waiting')).toBeVisible();
  return supervisor.call(getRound, { params: { roundId: roundIdOf(page) } });
}

export async function expectUsable(page: Page) {
  await expectAccessible(page);
  await expectFitForGloves(page);
}

/** The second tap is dated 100 ms after the first, however long a busy machine takes in between. */
export async function doubleTap(page: Page, target: Locator, between: () => Promise<void>) {
  const first = await page.evaluateHandle(() => {
    const tap = { x: 0, y: 0, atMs: 0 };
    const note = ({ x, y, timeStamp }: MouseEvent) =>
      Object.assign(tap, { x, y, atMs: performance.timeOrigin + timeStamp });
    addEventListener('click', note, { capture: true, once: true });
    return tap;
  });
  await target.click();
  await between();
  const { x, y, atMs } = await first.jsonValue();
  const second = { x, y, button: 'left', clickCount: 2, timestamp: (atMs + 100) / 1000 } as const;
  const session = await page.context().newCDPSession(page);
  for (const type of ['mousePressed', 'mouseReleased'] as const)
    await session.send('Input.dispatchMouseEvent', { type, ...second });
}
