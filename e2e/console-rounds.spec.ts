import { randomUUID } from 'node:crypto';
import { chillerPlantSample, serverRoomSample } from '../server/app/sample/checklists.ts';
import { newConfirm, newRequest, newRound } from '../server/testing/client.ts';
import { typedTime } from '../server/testing/time-zone.ts';
import { scheduledRoundId } from '../shared/answers/round-ref.ts';
import { checksOf } from '../shared/checklists/checklist.ts';
import { listFindings } from '../shared/findings/api.ts';
import { startOutage } from '../shared/outages/api.ts';
import { sendPhoto } from '../shared/photos/api.ts';
import { getRound, listRounds } from '../shared/rounds/api.ts';
import { roundTimeMs } from '../shared/rounds/round.ts';
import { putSchedule } from '../shared/schedules/api.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../shared/time.ts';
import { expectAccessible } from './support/accessibility.ts';
import { controls, FAIL, OK, takePhoto } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';

test('a supervisor watches a round fill, vouches, signs off and corrects it', async ({
  openConsole,
  plant,
}) => {
  const checklist = await plant.publish(chillerPlantSample(randomUUID));
  const [state = '', , oil = '', leaks = ''] = checksOf(checklist).map(({ id }) => id);
  const [chiller, pumps] = checklist.sections.map(({ id }) => id);
  const outage = { sectionId: pumps ?? '', reason: 'Overhaul', untilMs: Date.now() + DAY_MS };
  await plant.console.call(startOutage, { body: { checklistId: checklist.id, ...outage } });
  const tablet = await plant.enrol();
  const round = newRound(checklist);
  await tablet.sync(
    newConfirm(plant.a.id, newRound(plant.checklist), plant.checkIds[0], OK),
    newConfirm(plant.a.id, round, state, { value: { choice: 'Running' } }),
  );

  const page = await openConsole('/rounds');
  const { dialog, button, row, menu, submit } = controls(page);
  await expect(row('Server room')).toContainText('1 of 3');
  await page.getByLabel('Checklist').selectOption(checklist.id);
  await expect(row('Server room')).toBeHidden();
  await expect(page).toHaveURL(new RegExp(`checklist=${checklist.id}`));
  await expectAccessible(page);
  await row('Chiller plant').getByRole('link').click();
  await expect(row('Oil pressure')).toContainText('No answer');
  await expect(row('Make-up water')).toContainText(/Out of service.*Overhaul/);

  const { jpeg, sha256 } = await takePhoto(page);
  const leak = { ...FAIL, note: 'Drip at the flange', photos: [sha256] };
  await tablet.sync(
    newConfirm(plant.a.id, round, oil, { value: { reading: 540 } }),
    { ...newConfirm(plant.b.id, round, leaks, leak), unverified: true },
    newRequest(plant.a.id, 'scan', { round, sectionId: chiller }),
    newRequest(plant.a.id, 'comment', { round, sectionId: chiller, text: 'Noisy today' }),
    newRequest(plant.a.id, 'sign', { round, finishes: true, signature: 'M20 150L200 40L500 160' }),
  );
  await expect(row('Oil pressure')).toContainText(/540 psi.*Too high.*44 – 57 psi.*Operator A/);
  await row('No leaks').scrollIntoViewIfNeeded();
  await expect(row('No leaks')).toContainText(/Without PIN.*Drip.*Photo still on its tablet/);
  await tablet.call(sendPhoto, { params: { sha256 }, body: new Uint8Array(jpeg) });
  await expect(page.getByText('Noisy today')).toBeVisible();
  await expect(page.getByRole('img', { name: 'Signature of Operator A' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Needs attention' }).click();
  await expect(row('Chiller 1')).toBeHidden();

  await button('Vouch for Operator B').click();
  await expectAccessible(page);
  await submit();
  await expect(page.getByText('Vouched for Operator B')).toBeVisible();
  await button('Sign off').click();
  await expectAccessible(page);
  await submit();
  await expect(button('Sign off')).toBeHidden();

  await row('Oil pressure').getByRole('button').click();
  await button('Correct this answer').click();
  await dialog.getByLabel('Reading', { exact: true }).fill('54,0');
  await button('Save').click();
  await expect(dialog.getByLabel('Reason for the change')).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.type('Slipped point\n');
  await expect(dialog.getByRole('listitem')).toHaveText([
    /^54\.0 psiVersion 2On record.*Test admin.*Slipped point.*Receipt/,
    /^540 psi.*Version 1Replaced.*Operator A/,
  ]);
  await page.keyboard.press('Escape');
  await expect(row('Oil pressure')).toContainText('Amended since sign-off');
  await expect(page.getByRole('img', { name: 'Photo 1' })).toHaveJSProperty('naturalWidth', 80);
  await menu('Rounds');
  await expect(row('Chiller plant')).toContainText(/3 of 10.*Amended since sign-off/);

  await row('Chiller plant').getByRole('checkbox').check();
  await button('Sign off 1 round').click();
  await expect(dialog).toContainText(/No leaks.*Fail.*Drip at the flange.*Noisy today/);
  await expectAccessible(page);
  await tablet.sync(
    newRequest(plant.a.id, 'comment', { round, sectionId: chiller, text: 'Smoke' }),
  );
  await dialog.getByRole('button', { name: 'Sign off 1 round' }).click();
  await expect(dialog).toContainText('changed while you were reading');
  await page.keyboard.press('Escape');
  await expect(row('Chiller plant')).toContainText('Amended since sign-off');
});

test('a blank round is printed, and typed back in by keyboard where it was observed', async ({
  openConsole,
  plant,
}) => {
  const checklist = await plant.publish(chillerPlantSample(randomUUID));
  const page = await openConsole(`/rounds/blank?checklist=${checklist.id}`);
  const { button, row } = controls(page);
  await expect(row('Oil pressure')).toContainText(/Only if Chiller 1.*44 – 57 psi/);
  await expectAccessible(page);

  const observedAtMs = Math.floor(Date.now() / MINUTE_MS - 2) * MINUTE_MS;
  async function typeHead() {
    await page.getByLabel('Observed by').fill('Operator B');
    await page
      .getByLabel('Date and time observed')
      .fill(typedTime(observedAtMs, plant.site.timeZone));
    await page.keyboard.press('Enter');
  }
  const paperUrl = page.url().replace('blank', 'paper');
  await page.goto(paperUrl);
  await typeHead();
  await page.keyboard.type('1\n7,5\n1,234\n');
  await expect(page.getByLabel('Oil pressure', { exact: true })).toBeFocused();
  await expect(page.getByText('could mean thousands')).toBeVisible();
  await expectAccessible(page);
  await page.reload();
  await page.getByLabel('Oil pressure', { exact: true }).fill('50');
  await page.keyboard.type('\n2');
  await page.keyboard.press('Tab');
  await page.keyboard.type('Drip\n3\n-\n?\n\n\n\n\n\n\n');
  await expect(button('Save the paper round')).toBeFocused();
  await page.keyboard.press('Enter');

  await expect(row('No leaks')).toContainText(
    /Fail.*From paper.*by Operator B.*by Test admin.*Drip/,
  );
  await expect(row('Supply temperature')).toContainText('7.5 °C');
  await expect(row('Speed')).toContainText('Not running');
  const { items } = await plant.console.call(listRounds);
  expect(items).toMatchObject([{ answered: 7, finished: { atMs: observedAtMs } }]);
  expect(items.map(roundTimeMs)).toEqual([observedAtMs]);

  const window = { scheduleId: randomUUID(), opensAtMs: observedAtMs - HOUR_MS };
  const round = { ...newRound(plant.checklist), id: scheduledRoundId(window), window };
  const query = `checklist=${round.checklistId}&schedule=${window.scheduleId}&opens=${window.opensAtMs}`;
  await page.goto(paperUrl.replace(/\?.*/, `?${query}`));
  await typeHead();
  await (await plant.enrol()).sync(newConfirm(plant.a.id, round, plant.checkIds[0], FAIL));
  await page.keyboard.type('1\n1\n');
  await page.getByLabel('This finishes the round').uncheck();
  await button('Save the paper round').click();
  await expect(row('Rack temperature')).toContainText(/Fail.*Conflict/);

  await page.getByRole('link', { name: 'Finish from paper' }).click();
  await expect(page.getByText('Already answered')).toHaveCount(2);
  await typeHead();
  await page.keyboard.type('1\n');
  await page.getByRole('listitem').nth(1).getByRole('textbox').first().fill('2');
  await expect(page.getByText('Differs: will be a conflict')).toBeVisible();
  await button('Save the paper round').click();
  await expect(page.getByText('3 of 3 answered')).toBeVisible();
  const record = await plant.console.call(getRound, { params: { roundId: round.id } });
  expect(record.round).toMatchObject({ window, finished: { atMs: observedAtMs } });
  expect(record.answers.map(({ conflicts }) => conflicts.length).sort()).toEqual([0, 1, 1]);
});

test('a paper round goes into the window that it was walked in, and a wrong date is mended', async ({
  openConsole,
  plant,
}) => {
  const minuteAgo = (count: number) => Math.floor(Date.now() / MINUTE_MS - count) * MINUTE_MS;
  const asTyped = (atMs: number) => typedTime(atMs, plant.site.timeZone);
  const [opensAtMs, walkedAtMs, meantAtMs] = [minuteAgo(120), minuteAgo(30), minuteAgo(60)];
  const repeat = { kind: 'daily', time: asTyped(opensAtMs).slice(11) } as const;
  const scheduleId = randomUUID();
  await plant.console.call(putSchedule, {
    params: { scheduleId },
    body: {
      ...{ basedOn: 0, checklistId: plant.checklist.id, status: 'active' },
      plan: { name: 'Daily', repeat, graceMinutes: 60 },
    },
  });
  const page = await openConsole(`/rounds/paper?checklist=${plant.checklist.id}`);
  const { button, row } = controls(page);
  const date = page.getByLabel('Date and time observed');
  const rack = page.getByRole('listitem').first().getByRole('textbox').first();
  await page.getByLabel('Observed by').fill('Pat');
  await rack.fill('1');
  await date.fill('0027-01-01T09:15');
  await button('Save the paper round').click();
  await expect(date).toBeFocused();
  await date.fill('2017-01-01T09:15');
  await button('Save the paper round').click();
  await expect(page.getByLabel(/^Yes, it was walked on/)).toBeFocused();

  await date.fill(asTyped(walkedAtMs));
  await page.getByLabel('This finishes the round').uncheck();
  await page.getByLabel('Goes into').selectOption({ index: 1 });
  await expect(page.getByText('This goes into the scheduled round')).toBeVisible();
  await expect(rack).toHaveValue('');
  await page.getByLabel('Goes into').selectOption({ index: 0 });
  await expect(rack).toHaveValue('1');
  await expect(page.getByLabel('This finishes the round')).not.toBeChecked();
  await expect(page.getByLabel(/^This is the scheduled round/)).toBeChecked();
  await page.getByLabel('This finishes the round').check();
  await button('Save the paper round').click();
  await expect(page).toHaveURL(new RegExp(scheduledRoundId({ scheduleId, opensAtMs })));

  await button('Correct observer or time').click();
  await page.getByLabel('Observed by').fill('Pam');
  await date.fill(asTyped(meantAtMs));
  await page.getByLabel('Reason for the change').fill('Misread the paper');
  await button('Save').click();
  await expect(row('Rack temperature')).toContainText(/Observed by Pam.*typed by Test admin/);
  const paper = { observedBy: 'Pam', observedAtMs: meantAtMs };
  const { items } = await plant.console.call(listRounds);
  expect(items).toMatchObject([{ started: { paper }, finished: { paper } }]);

  await test.step('a paper that was dated before the window is moved into it', async () => {
    const { id, title } = await plant.publish(serverRoomSample(randomUUID));
    const window = { scheduleId: randomUUID(), opensAtMs };
    await plant.console.call(putSchedule, {
      params: { scheduleId: window.scheduleId },
      body: {
        basedOn: 0,
        checklistId: id,
        status: 'active',
        plan: { name: title, repeat, graceMinutes: 60 },
      },
    });
    await page.goto(page.url().replace(/rounds\/.*/, `rounds/paper?checklist=${id}`));
    await page.getByLabel('Observed by').fill('Pat');
    await rack.fill('2');
    await date.fill(asTyped(minuteAgo(3000)));
    await button('Save the paper round').click();
    await button('Correct observer or time').click();
    await date.fill(asTyped(meantAtMs));
    await expect(page.getByLabel(/^Move it to the scheduled round/)).toBeChecked();
    await page.getByLabel('Reason for the change').fill('Wrong day');
    await button('Save').click();
    await expect(page).toHaveURL(new RegExp(scheduledRoundId(window)));

    const rounds = (await plant.console.call(listRounds, { query: { checklistId: id } })).items;
    expect(rounds.map((each) => [each.answered, !!each.finished])).toEqual([
      [1, true],
      [0, false],
    ]);
    const [finding] = (await plant.console.call(listFindings)).items;
    expect(finding).toMatchObject({
      opened: { paper: { observedAtMs: meantAtMs } },
      sightings: [{ observedAtMs: meantAtMs }],
    });
    expect(finding?.corrected).toBeUndefined();
  });
});
