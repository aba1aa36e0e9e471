import type { Page } from '@playwright/test';
import { newConfirm, newRound } from '../server/testing/client.ts';
import { startOutage } from '../shared/outages/api.ts';
import { DAY_MS } from '../shared/time.ts';
import { expect, test } from './support/fixtures.ts';
import { pickLanguage } from './support/language.ts';
import {
  answer,
  checkOf,
  dockOf,
  doubleTap,
  expectInHand,
  expectState,
  expectUsable,
  finishRound,
  keepReading,
  openDetails,
  syncedRecord,
  tapReading,
  typeAnswer,
} from './support/round.ts';
import { idOf, plantRoom } from './support/round-checklists.ts';
import { startRound, TABLET_SCREEN } from './support/tablet.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

test('every kind of check is answered offline, and a doubtful reading is asked about once', async ({
  plant,
  openTablet,
}) => {
  const checklist = await plant.publish(plantRoom());
  const earlier = await plant.enrol('Earlier tablet');
  for (const [supply, water] of [
    [50, 900],
    [52, 1000],
  ] as const) {
    const round = newRound(checklist);
    const read = (name: string, reading: number) =>
      newConfirm(plant.b.id, round, idOf(checklist, name), { value: { reading } });
    await earlier.sync(
      read('Supply temperature', supply),
      read('Water meter', water),
      read('Fuel', 80),
    );
  }
  const page = await openTablet();
  const dock = dockOf(page);
  await page.context().setOffline(true);
  await startRound(page, 'Plant room');

  await test.step('an abnormal answer asks for a note and a photo, and goes on without one', async () => {
    await expect(checkOf(page, 'Leaks')).toContainText('Under the evaporator');
    await expect(dock).toContainText('Look under both flanges.');
    await answer(page, 'Leaks', 'Fail');
    await expect(dock).toContainText('Please add a note and a photo.');
    await expectUsable(page);
    await expect(dock.getByText('Not saved yet')).toBeHidden();
    await dock.getByLabel('Note').fill('Drip at the left flange');
    await expect(dock.getByText('Not saved yet')).toBeVisible();
    // As when the camera opens, after which a tablet may end the app.
    await page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
      Reflect.deleteProperty(document, 'hidden');
    });
    await expect(dock.getByText('Not saved yet')).toBeHidden();
    await button(page, 'Go on').click();
    await expectInHand(page, 'Chiller mode');
  });

  await test.step('a check whose condition fails is passed over, and no row moves', async () => {
    const before = await checkOf(page, 'Display message').boundingBox();
    await dock.getByRole('button', { name: 'Off' }).click();
    await expect(checkOf(page, 'Oil level')).toContainText('Not needed in this round');
    await expectInHand(page, 'Supply temperature');
    expect(await checkOf(page, 'Display message').boundingBox()).toEqual(before);
  });

  await test.step('a slipped point, with the previous reading and its trend in sight', async () => {
    await expect(checkOf(page, 'Supply temperature')).toContainText(/Previous 52 \(.+\)/);
    await expect(dock.getByRole('img', { name: '50, 52' })).toBeVisible();
    await page.keyboard.type('540');
    await expect(dock).toContainText('Too high');
    await expectUsable(page);
    for (const viewport of [
      { width: 412, height: 915 },
      { width: 600, height: 960 },
      TABLET_SCREEN.viewport,
    ]) {
      await page.setViewportSize(viewport);
      await expect(button(page, 'Point')).toBeInViewport({ ratio: 1 });
    }
    await page.keyboard.press('Enter');
    await expect(dock).toContainText('540, or 54.0?');
    await expectUsable(page);
    await button(page, 'I meant 54.0 °F').click();
    await expect(checkOf(page, 'Supply temperature')).toContainText('54.0 °F');
  });

  await test.step('minus and comma, a comma that could mean two things, and a meter', async () => {
    await expectInHand(page, 'Outside air');
    await tapReading(page, '1.2.3');
    await expect(dock).toContainText('Not a number');
    await dock.getByRole('textbox').clear();
    await tapReading(page, '3,5-');
    await expectInHand(page, 'Water meter');
    await tapReading(page, '1,234');
    await expect(dock).toContainText('1234, or 1.234?');
    await button(page, 'Type it again').click();
    await tapReading(page, '990');
    await expect(dock).toContainText('This meter should only go up.');
    await keepReading(page);
    await expect(checkOf(page, 'Water meter')).toContainText('Ran backwards');
  });

  await test.step('half-typed text says that it is not saved, and outlives a restart', async () => {
    await dock.getByRole('textbox', { name: 'Display message' }).fill('E4 <b>低流量</b>');
    await expect(dock.getByText('Not saved yet')).toBeVisible();
    await page.reload();
    await typeAnswer(page, 'Fuel', '8');
    await expect(dock).toContainText('8, or 80?');
    await keepReading(page);
    await expectState(page, 'Fuel', 'On this tablet');
    await checkOf(page, 'Display message').getByRole('button', { name: 'Write' }).click();
    await expectUsable(page);
    await button(page, 'Save').click();
  });

  await test.step('a shared row, from a keyboard that does not wait for the disk', async () => {
    await expectInHand(page, 'Current · A');
    await page.keyboard.type('41\n42');
    await expectInHand(page, 'Current · B');
    await page.keyboard.press('Enter');
    await expectInHand(page, 'Current · C');
    await button(page, "Can't read").click();
    await answer(page, 'Tie breaker', 'Closed');
    await expect(checkOf(page, 'Tie breaker')).toContainText('Not as expected');
  });

  await test.step('the second tap of a double tap answers nothing', async () => {
    await answer(page, 'Panel lamps');
    await expectInHand(page, 'Mimic panel');
    await doubleTap(page, button(page, 'Not running'), () => expectInHand(page, 'Block heater'));
  });

  await page.context().setOffline(false);
  const { answers } = await syncedRecord(page, plant.console);
  const on = (name: string) => answers.find(({ checkId }) => checkId === idOf(checklist, name));
  const expected = {
    Leaks: { status: 'fail' },
    'Chiller mode': { choice: 'Off' },
    'Supply temperature': { reading: 54 },
    'Outside air': { reading: -3.5 },
    'Water meter': { reading: 990 },
    'Display message': { text: 'E4 <b>低流量</b>' },
    'Current · A': { reading: 41 },
    'Current · B': { reading: 42 },
    'Current · C': { unavailable: 'cannot_read' },
    'Tie breaker': { choice: 'Closed' },
    'Panel lamps': { status: 'ok' },
    'Mimic panel': { unavailable: 'not_running' },
    Fuel: { reading: 8 },
  };
  expect(Object.fromEntries(Object.keys(expected).map((name) => [name, on(name)?.value]))).toEqual(
    expected,
  );
  expect(answers).toHaveLength(Object.keys(expected).length);
  expect(on('Leaks')?.standing).toMatchObject([{ note: 'Drip at the left flange' }]);
  expect(on('Water meter')?.standing).toMatchObject([
    { previousReading: 1000, abnormal: 'backwards' },
  ]);
});

test('sections are answered whole, searched and signed for, and a later change needs a reason', async ({
  plant,
  openTablet,
}) => {
  const checklist = await plant.publish(plantRoom());
  const sectionId = checklist.sections[3]?.id ?? '';
  const outage = {
    checklistId: checklist.id,
    sectionId,
    reason: 'Seal on order',
    untilMs: Date.now() + DAY_MS,
  };
  await plant.console.call(startOutage, { body: outage });
  const page = await openTablet();
  const dialog = page.getByRole('dialog');
  const openSection = (title: string) =>
    page
      .locator('section', { has: page.getByRole('heading', { name: title, exact: true }) })
      .getByRole('button', { name: 'Whole section' })
      .click();
  await startRound(page, 'Plant room');
  await expect(checkOf(page, 'Pump seal')).toContainText('Out of service: Seal on order');
  await expect(page.getByText('0 of 15 answered')).toBeVisible();

  await test.step('bulk fills no reading, and a section that is not running can be taken back', async () => {
    await openSection('Switchboard');
    await expectUsable(page);
    await button(page, 'Rest of this section as expected').click();
    await expectInHand(page, 'Current · A');
    await openSection('Generator');
    await dialog.getByRole('button', { name: "Can't read" }).click();
    await openSection('Generator');
    await dialog.getByRole('button', { name: /^Untick/ }).click();
    await expect(page.getByText('2 of 15 answered')).toBeVisible();
    await openSection('Generator');
    await dialog.getByRole('button', { name: 'Not running' }).click();
    await openSection('Generator');
    await dialog.getByLabel('Comment on this section').fill('Door lock is stiff');
    await button(page, 'Add comment').click();
    await expect(page.getByRole('listitem').filter({ hasText: 'Door lock' })).toContainText(
      'Confirmed',
    );
  });

  await test.step('search, the other language, and next unanswered', async () => {
    await button(page, 'Search').click();
    await pickLanguage(page, '简体中文');
    await expect(page.getByText('已填 4 / 15 项')).toBeVisible();
    await expectUsable(page);
    await pickLanguage(page, 'English');
    await dialog.getByRole('searchbox').fill('chill EVAP');
    await expect(dialog.getByRole('listitem')).toHaveText(['Leaks Chiller']);
    await dialog.getByRole('button', { name: 'Leaks' }).click();
    await expect(checkOf(page, 'Leaks')).toBeInViewport({ ratio: 1 });
    await button(page, 'Next unanswered').click();
    await expectInHand(page, 'Chiller mode');
  });

  await test.step('a note left behind does not undo a correction; the receipt; untick', async () => {
    await answer(page, 'Leaks', 'Fail');
    await dockOf(page).getByLabel('Note').fill('Only condensation');
    await answer(page, 'Leaks', 'OK');
    await expect(checkOf(page, 'Leaks').getByRole('img', { name: 'Note' })).toBeVisible();
    await expect(checkOf(page, 'Leaks').getByRole('button', { pressed: true })).toHaveText('OK');
    await openDetails(page, 'Leaks');
    await expect(dialog).toContainText(/Version 3\s*Receipt \d+/);
    await expectUsable(page);
    await button(page, 'Untick').click();
    await expect(dialog).toContainText('Unticking also takes off what was written');
    await button(page, 'Keep it').click();
    await expect(dialog.getByLabel('Note')).toHaveValue('Only condensation');
    await button(page, 'Untick').click();
    await button(page, 'Untick').click();
    await expect(checkOf(page, 'Leaks').locator('.check-state')).toBeEmpty();
    await expect(checkOf(page, 'Leaks').getByRole('button', { pressed: true })).toHaveCount(0);
  });

  await test.step('finishing lists what is unanswered, and takes a drawn signature', async () => {
    await page.setViewportSize({ width: 1280, height: 800 });
    await button(page, 'Finish').click();
    await expect(dialog).toContainText('11 checks are unanswered');
    await expect(dialog.getByRole('listitem').first()).toHaveText('Leaks Chiller');
    await expect(button(page, 'Sign and finish')).toBeDisabled();
    await expectUsable(page);
    const pad = dialog.getByRole('img', { name: 'Draw your signature here' });
    await pad.dragTo(pad, { sourcePosition: { x: 20, y: 20 }, targetPosition: { x: 300, y: 60 } });
    await button(page, 'Sign and finish').click();
    await expect(dockOf(page)).toContainText('This round is finished');
  });

  await button(page, 'Finish').click();
  await expect(dialog).toContainText('This round is already finished.');
  await expect(dialog.getByRole('button', { name: /^Sign/ })).toHaveCount(0);
  await page.keyboard.press('Escape');

  await answer(page, 'Panel lamps', 'Fail');
  await expectUsable(page);
  await button(page, 'Cancel').click();
  await expect(checkOf(page, 'Panel lamps').getByRole('button', { pressed: true })).toHaveText(
    'OK',
  );
  await answer(page, 'Panel lamps', 'Fail');
  await dialog.getByLabel('Reason for the change').fill('Saw it on the way out');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(checkOf(page, 'Panel lamps')).toContainText('Failed');

  const { round, answers, entries } = await syncedRecord(page, plant.console);
  const on = (name: string) => answers.find(({ checkId }) => checkId === idOf(checklist, name));
  expect(round.finished?.by.name).toBe(plant.a.name);
  expect(on('Tie breaker')?.standing).toMatchObject([{ value: { choice: 'Open' }, bulk: true }]);
  expect(on('Panel lamps')).toMatchObject({
    version: 2,
    standing: [{ reason: 'Saw it on the way out' }],
  });
  expect(on('Fuel')?.value).toEqual({ unavailable: 'not_running' });
  expect(on('Current · A')).toBeUndefined();
  expect(entries.map(({ body }) => body)).toMatchObject([
    { text: 'Door lock is stiff' },
    { finishes: true, signature: expect.stringMatching(/^M\d+ \d+(L\d+ \d+){2,}$/) },
  ]);
});

test('limits that no reading can meet stop nobody from finishing, and bulk is off by default', async ({
  plant,
  openTablet,
}) => {
  const [first] = plantRoom().sections;
  const checks = (first?.checks ?? [])
    .filter(({ label }) => label === 'Outside air' || label === 'Leaks')
    .map((check) => ({
      ...check,
      normal: { min: 9000, max: 9001 },
      possible: { min: 9000, max: 9001 },
    }));
  await plant.publish({
    title: 'Faulty',
    sections: [{ id: first?.id ?? '', title: 'Roof', checks }],
  });
  const page = await openTablet();
  await startRound(page, 'Faulty');
  await button(page, 'Whole section').click();
  await expect(page.getByRole('dialog')).toContainText('For all 2 unanswered checks');
  await expect(button(page, 'Rest of this section as expected')).toHaveCount(0);
  await page.keyboard.press('Escape');

  await typeAnswer(page, 'Outside air', '21');
  await expect(dockOf(page)).toContainText('It should not be possible.');
  await keepReading(page);
  await expectState(page, 'Outside air', 'Confirmed');
  await finishRound(page);
  const { round, answers } = await syncedRecord(page, plant.console);
  expect(round.finished).toBeDefined();
  expect(answers).toMatchObject([{ value: { reading: 21 } }]);
});
