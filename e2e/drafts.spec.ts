import type { Locator, Page } from '@playwright/test';
import { contributionsOf } from '../shared/answers/contributions.ts';
import { expect, test } from './support/fixtures.ts';
import {
  answer,
  checkOf,
  dockOf,
  expectInHand,
  expectState,
  expectUsable,
  keepReading,
  leaveRound,
  openDetails,
  syncedRecord,
  typeAnswer,
} from './support/round.ts';
import { idOf, plantRoom } from './support/round-checklists.ts';
import { startRound, switchOperator } from './support/tablet.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const unsavedList = (page: Page) => page.getByRole('region', { name: 'Not saved yet' });
const take = (page: Page, name: string) => checkOf(page, name).getByRole('button').first().click();

/** Ends the app with no warning, as a tablet does to make room for the camera, and opens it again. */
async function killAndReopen(page: Page) {
  // A read is answered only after every write that was begun before it.
  await page.evaluate(
    () =>
      new Promise((done) => {
        const opening = indexedDB.open('shiftcheck-drafts');
        opening.onsuccess = () => {
          opening.result.transaction('drafts').objectStore('drafts').count().onsuccess = () =>
            done(0);
        };
      }),
  );
  const url = page.url();
  const crashed = page.waitForEvent('crash');
  (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {});
  await crashed;
  const reopened = await page.context().newPage();
  await reopened.goto(url);
  return reopened;
}

/** Two taps, `apartPx` and by their own timestamps `apartMs` apart, however busy the machine is. */
async function tapTwice(
  target: Locator,
  between: () => Promise<unknown>,
  apartPx: number,
  apartMs: number,
) {
  const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
  const input = await target.page().context().newCDPSession(target.page());
  const firstAtMs = Date.now();
  async function tap(offsetPx: number, atMs: number) {
    const spot = { x: x + width / 2, y: y + height / 2 - offsetPx, timestamp: atMs / 1000 };
    const isOnButton = ({ x, y }: typeof spot) =>
      !!document.elementFromPoint(x, y)?.closest('button');
    expect(await target.page().evaluate(isOnButton, spot)).toBe(true);
    for (const type of ['mousePressed', 'mouseReleased'] as const)
      await input.send('Input.dispatchMouseEvent', {
        type,
        ...spot,
        button: 'left',
        clickCount: 1,
      });
  }
  await tap(0, firstAtMs);
  await between();
  await tap(apartPx, firstAtMs + apartMs);
}

test('what is typed in a round is kept for its operator, marked, and confirmed only when asked', async ({
  plant,
  openTablet,
}) => {
  const checklist = await plant.publish(plantRoom());
  let page = await openTablet();
  await startRound(page, 'Plant room');

  await test.step('digits and an open question, in a round where nothing is saved yet', async () => {
    await take(page, 'Outside air');
    await page.keyboard.type('66');
    await typeAnswer(page, 'Supply temperature', '20');
    await expect(dockOf(page)).toContainText('Is 20 right?');
    await take(page, 'Water meter');
    await expect(checkOf(page, 'Outside air')).toContainText(/Not saved yet.*66/);
    await leaveRound(page);
    await page.reload();
    await expect(unsavedList(page).getByRole('listitem')).toHaveCount(2);
    await expectUsable(page);
    await button(page, 'Supply temperature 20').click();
    await expect(dockOf(page)).toContainText('Is 20 right?');
    await keepReading(page);
    await expectState(page, 'Supply temperature', 'Confirmed');
  });

  await test.step('Confirmed does not cover new digits', async () => {
    await take(page, 'Supply temperature');
    await page.keyboard.type('5');
    await expectState(page, 'Supply temperature', 'Not saved yet');
    await expect(checkOf(page, 'Supply temperature')).not.toContainText('Confirmed');
    await page.keyboard.press('Backspace');
    await expectState(page, 'Supply temperature', 'Confirmed');
  });

  await test.step('the note that a Fail asks for, and the request, outlive the app', async () => {
    await answer(page, 'Leaks', 'Fail');
    await dockOf(page).getByLabel('Note').fill('Drip at the flange');
    page = await killAndReopen(page);
    await expect(dockOf(page)).toContainText('Please add a note and a photo.');
    await expect(dockOf(page).getByLabel('Note')).toHaveValue('Drip at the flange');
    await button(page, 'Go on').click();
    await expectInHand(page, 'Chiller mode');
  });

  await test.step("a section's comment goes with Not running", async () => {
    await button(page, 'Whole section').nth(2).click();
    await page.getByLabel('Comment on this section').fill('Out for service');
    await page.getByRole('dialog').getByRole('button', { name: 'Not running' }).click();
    await expect(page.getByRole('listitem').filter({ hasText: 'Out for service' })).toBeVisible();
  });

  const roundUrl = page.url();
  await test.step('a colleague is told whose they are, and cannot see or save them', async () => {
    await button(page, 'Finish').click();
    await page.getByLabel('Note (optional)').fill('Roof door locked');
    await page.keyboard.press('Escape');
    await leaveRound(page);
    await switchOperator(page, plant.b);
    await page.goto(roundUrl);
    await take(page, 'Outside air');
    await expect(checkOf(page, 'Outside air')).toContainText('Left unsaved by Operator A');
    await expect(checkOf(page, 'Outside air')).not.toContainText('66');
    await expect(dockOf(page).getByRole('textbox')).toHaveValue('');
    await button(page, 'Finish').click();
    await expect(unsavedList(page)).toHaveText('Left unsaved by Operator A');
    await expect(page.getByLabel('Note (optional)')).toHaveValue('');
    await page.keyboard.press('Escape');
    await leaveRound(page);
    await switchOperator(page, plant.a);
  });

  await test.step('Finish leads to them, and a scanner replaces them wherever the focus is', async () => {
    await page.goto(roundUrl);
    await button(page, 'Finish').click();
    await expect(page.getByLabel('Note (optional)')).toHaveValue('Roof door locked');
    await expectUsable(page);
    await button(page, 'Outside air 66').click();
    await expect(dockOf(page).getByRole('textbox')).toHaveValue('66');
    await button(page, 'Search').focus();
    await page.keyboard.type('21\n');
    await expectInHand(page, 'Water meter');
    await page.keyboard.type('١٢٫٥٠\n');
    await expect(checkOf(page, 'Water meter')).toContainText('12.50 m³');
  });

  const { answers, entries } = await syncedRecord(page, plant.console);
  const on = (name: string) => answers.find(({ checkId }) => checkId === idOf(checklist, name));
  expect(on('Outside air')).toMatchObject({ version: 1, value: { reading: 21 } });
  expect(on('Supply temperature')).toMatchObject({ version: 1, value: { reading: 20 } });
  expect(on('Water meter')?.standing).toMatchObject([{ value: { reading: 12.5 }, decimals: 2 }]);
  expect(on('Leaks')?.standing).toMatchObject([{ note: 'Drip at the flange' }]);
  expect(entries.map(({ body }) => body)).toMatchObject([{ text: 'Out for service' }]);
});

test("A1 an old draft asks before it replaces a colleague's reading, and a note is only added to", async ({
  plant,
  openTablet,
}) => {
  await plant.publish(plantRoom());
  const page = await openTablet();
  await page.setViewportSize({ width: 360, height: 640 });
  await startRound(page, 'Plant room');
  const digits = dockOf(page).getByRole('textbox');
  async function note(words: string) {
    const dialog = await openDetails(page, 'Outside air');
    await expect(dialog.getByLabel('Note')).toHaveValue('');
    await dialog.getByLabel('Note').fill(words);
    await dialog.getByRole('button', { name: 'Save', exact: true }).press('Enter');
    await expect(dialog).toBeHidden();
  }
  await take(page, 'Outside air');
  await digits.fill('12');
  await switchOperator(page, plant.b);
  await expectInHand(page, 'Outside air');
  await digits.fill('17');
  await digits.press('Enter');
  await expectInHand(page, 'Water meter');
  await note('Sensor in the sun.');

  await switchOperator(page, plant.a);
  await expect(checkOf(page, 'Outside air')).toContainText('Operator B: 17 °C');
  await take(page, 'Outside air');
  await expect(digits).toBeFocused();
  for (const key of ['1', '4']) await button(page, key).click();
  await expect(digits).toHaveValue('14');
  await digits.press('Enter');
  await expect(page.getByRole('alert')).toContainText('It replaces what Operator B saved: 17 °C');
  await keepReading(page);
  await expect(checkOf(page, 'Outside air')).toContainText('14 °C');
  await note('Shaded it.');

  const { answers } = await syncedRecord(page, plant.console);
  const parts = contributionsOf(answers[0]?.standing ?? []);
  expect(parts.map(({ credit, role, note }) => [credit.by.name, role ?? note])).toEqual([
    ['Operator A', 'answered'],
    ['Operator B', 'Sensor in the sun.'],
    ['Operator A', 'Shaded it.'],
  ]);
});

test("a finding's words and photos come back after the app is ended with the camera open", async ({
  openTablet,
  server,
}) => {
  let page = await openTablet();
  await page.goto(`${server.url}/report`);
  await page.getByLabel('What is wrong?').fill('Water on the floor');
  for (const size of [192, 512])
    await page.locator('input[type=file]').setInputFiles(`web/public/icon-${size}.png`);
  await expect(page.getByRole('img', { name: 'Photo' })).toHaveCount(2);

  page = await killAndReopen(page);
  await expect(page.getByLabel('What is wrong?')).toHaveValue('Water on the floor');
  await expect(page.getByRole('img', { name: 'Photo' }).last()).toHaveJSProperty(
    'naturalWidth',
    512,
  );
  await button(page, 'Remove').first().click();
  await expect(page.getByRole('alert')).toContainText('Remove this photo?');
  await button(page, 'Keep it').click();
  await button(page, 'Save').click();
  await expect(page.getByRole('figure')).toHaveText(['Confirmed', 'Confirmed']);
  await page.goto(`${server.url}/report`);
  await expect(page.getByLabel('What is wrong?')).toHaveValue('');
});

test('a double tap gives one answer and settles no question, and deliberate taps all count', async ({
  plant,
  openTablet,
}) => {
  const statuses = ['A', 'B', 'C', 'D', 'E', 'F'].map((label) => ({
    label,
    kind: 'status' as const,
  }));
  const gauge = { label: 'Gauge', kind: 'reading' as const, normal: { min: 5, max: 9 } };
  const checks = [...statuses, gauge].map((check) => ({ ...check, id: crypto.randomUUID() }));
  await plant.publish({
    title: 'Taps',
    sections: [{ id: crypto.randomUUID(), title: 'All', checks }],
  });
  const page = await openTablet();
  await startRound(page, 'Taps');
  const ok = dockOf(page).getByRole('button', { name: 'OK' });
  const afterAnotherTap = () => page.getByRole('heading', { name: 'Taps' }).click();

  await tapTwice(ok, () => expectInHand(page, 'B'), 13, 100);
  await afterAnotherTap();
  await tapTwice(ok, () => expectInHand(page, 'C'), 0, 450);
  await afterAnotherTap();
  await tapTwice(ok, () => expectInHand(page, 'D'), 0, 700);
  await expectInHand(page, 'E');
  for (const name of ['E', 'F']) await answer(page, name);

  await expectInHand(page, 'Gauge');
  await dockOf(page).getByRole('button', { name: '7' }).dblclick();
  await tapTwice(
    button(page, 'Save'),
    () => expect(button(page, 'Type it again')).toBeEnabled(),
    13,
    450,
  );
  const { answers } = await syncedRecord(page, plant.console);
  await expect(dockOf(page)).toContainText('77, or 7.7?');
  expect(answers.map(({ version }) => version)).toEqual(Array(6).fill(1));
});
