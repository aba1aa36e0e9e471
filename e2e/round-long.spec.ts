import type { Page } from '@playwright/test';
import { type Check, checksOf } from '../shared/checklists/checklist.ts';
import { expect, test } from './support/fixtures.ts';
import { dockOf, finishRound, syncedRecord } from './support/round.ts';
import { longRound } from './support/round-checklists.ts';
import { startRound } from './support/tablet.ts';

/** The page itself counts the taps, and how many checks it drew when it first drew any. */
function keepCounts() {
  addEventListener('pointerdown', () => {
    sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
  });
  new MutationObserver((_, observer) => {
    sessionStorage.firstDrawn = document.querySelectorAll('[data-check]').length;
    if (sessionStorage.firstDrawn !== '0') observer.disconnect();
  }).observe(document, { childList: true, subtree: true });
}

const counted = (page: Page, what: string) =>
  page.evaluate((key) => Number(sessionStorage[key]), what);

/** Where a check's first button is, once the check is in hand and in sight with no help from the test. */
function whenInHand(page: Page, checkId: string) {
  return page.evaluate(async (id) => {
    const line = () => document.querySelector(`[data-check="${id}"][aria-current="true"] button`);
    for (const giveUpAt = performance.now() + 30_000; !line(); ) {
      if (performance.now() > giveUpAt) throw new Error(`Check ${id} never came into hand`);
      await new Promise((wake) => setTimeout(wake));
    }
    for (let frame = 0; frame < 60; frame++) {
      const { x = 0, y = 0, width = 0, height = 0 } = line()?.getBoundingClientRect() ?? {};
      const middle = { x: x + width / 2, y: y + height / 2 };
      if (line()?.contains(document.elementFromPoint(middle.x, middle.y))) return middle;
      await new Promise(requestAnimationFrame);
    }
    throw new Error(`Check ${id} is in hand but out of sight`);
  }, checkId);
}

// A snapshot of 480 rows at each tap would take longer than the taps.
test.use({ trace: { mode: 'retain-on-failure', screenshots: false, snapshots: false } });

test('480 checks are walked offline in 880 taps, across a reload, and each is confirmed once @long', async ({
  plant,
  openTablet,
}) => {
  test.slow();
  const checks = checksOf(await plant.publish(longRound()));
  const page = await openTablet({ prepare: (context) => context.addInitScript(keepCounts) });
  await page.context().setOffline(true);
  await startRound(page, 'Long round');
  await page.evaluate(() => sessionStorage.removeItem('taps'));

  const readingOf = (check: Check) => 10 + (checks.indexOf(check) % 90);
  // Each key is looked for once: the keypad has to stay where it is for the whole round.
  const keys = new Map<string, { x: number; y: number } | null>();
  async function tapKey(name: string) {
    if (!keys.has(name))
      keys.set(name, await dockOf(page).getByRole('button', { name, exact: true }).boundingBox());
    const { x = 0, y = 0 } = keys.get(name) ?? {};
    await page.mouse.click(x + 20, y + 20);
  }

  for (const [index, check] of checks.entries()) {
    if (index === checks.length / 2) {
      await whenInHand(page, check.id);
      await page.reload();
      await expect(page.locator('[data-check]')).toHaveCount(480);
      expect(await counted(page, 'firstDrawn')).toBeLessThan(40);
    }
    const { x, y } = await whenInHand(page, check.id);
    if (check.kind !== 'reading') await page.mouse.click(x, y);
    else for (const key of [...String(readingOf(check)), 'Save']) await tapKey(key);
  }
  await expect(page.getByText('480 of 480 answered')).toBeVisible();
  // 280 statuses and choices at one tap each, and 200 readings at two digits and one more.
  expect(await counted(page, 'taps')).toBe(880);
  const states = page.locator('.check-state');
  await expect(states).toHaveText(Array(480).fill('On this tablet'));
  await finishRound(page);

  await page.context().setOffline(false);
  const { round, answers } = await syncedRecord(page, plant.console);
  await expect(states).toHaveText(Array(480).fill('Confirmed'));
  expect(round.finished).toBeDefined();
  const given = (check: Check) => {
    if (check.kind === 'reading') return { reading: readingOf(check) };
    return check.kind === 'choice' ? { choice: check.options[0] } : { status: 'ok' };
  };
  expect(
    new Map(answers.map(({ checkId, version, value }) => [checkId, { version, value }])),
  ).toEqual(new Map(checks.map((check) => [check.id, { version: 1, value: given(check) }])));
});
