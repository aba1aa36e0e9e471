import { randomUUID } from 'node:crypto';
import { sampleConsoleUrl } from '../server/app/sample/testing/sample-site.ts';
import { zoneWhereItIs } from '../server/testing/time-zone.ts';
import type { Check, Condition } from '../shared/checklists/checklist.ts';
import { atTimes } from '../shared/import/cells/times.ts';
import { listSchedules, putSchedule } from '../shared/schedules/api.ts';
import { dateAt } from '../shared/schedules/recurrence.ts';
import { DAY_MS, HOUR_MS, wallClock } from '../shared/time.ts';
import { getCalendar } from '../shared/windows/api.ts';
import { expectAccessible, expectFitForGloves } from './support/accessibility.ts';
import { controls } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';
import { answer, checkOf, expectState, finishRound, leaveRound } from './support/round.ts';
import { syncNow } from './support/tablet.ts';

test("a supervisor schedules a checklist from the importer's link, then changes and ends it", async ({
  openConsole,
  plant,
}) => {
  const page = await openConsole(
    `/schedules/new?checklist=${plant.checklist.id}&times=02:00,08:00`,
  );
  const preview = page.getByRole('region', { name: 'Next windows' });
  const times = page.getByLabel('Times', { exact: true });
  await expect(times).toHaveValue('02:00, 08:00');
  await times.fill('2:00，25:00');
  await expect(page.getByRole('alert')).toContainText('“25:00” is not a time');
  await times.fill('2:00，14：30');
  await expect(preview).toContainText('14:30');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('row', { name: /2 times a day/ })).toContainText('02:00, 14:30');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Edit' }).click();
  await page.getByLabel('Repeats').selectOption('Each shift');
  await page.getByLabel('Due after', { exact: true }).fill('1.5');
  await expect(preview.getByRole('row', { name: /Night/ }).first()).toContainText('21:30');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(page.getByRole('button', { name: 'Pause' })).toBeEnabled();
  await page.getByRole('button', { name: 'End' }).click();
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: 'End' }).click();
  await expect(page.getByText('Ended')).toBeVisible();
  const [schedule] = await plant.console.call(listSchedules);
  expect(schedule?.revisions.map(({ repeat }) => repeat.kind)).toEqual([
    'times',
    'shifts',
    'shifts',
  ]);
});

test('S8: a tablet offline for eight days knows what is due, and its skip lands in that window', async ({
  openTablet,
  plant,
}) => {
  const nowMs = Date.now();
  const repeat = {
    kind: 'daily',
    time: wallClock(nowMs - HOUR_MS, plant.site.timeZone).time,
  } as const;
  const plan = { name: 'Daily walk', repeat, graceMinutes: 0 };
  await plant.console.call(putSchedule, {
    params: { scheduleId: randomUUID() },
    body: { basedOn: 0, checklistId: plant.checklist.id, status: 'active', plan },
  });
  const tablet = await openTablet();
  const due = tablet.getByRole('region', { name: 'To do now' });
  await expect(due).toContainText('Daily walk');

  const laterMs = nowMs + 8 * DAY_MS;
  const query = { fromMs: laterMs - DAY_MS, toMs: laterMs };
  const windowThen = async () => (await plant.console.call(getCalendar, { query })).windows[0];
  await tablet.context().setOffline(true);
  await tablet.clock.setFixedTime(laterMs);
  await tablet.reload();
  const lock = tablet.getByRole('dialog', { name: 'Sign in to go on' });
  for (const name of [...plant.a.pin, 'Sign in'])
    await lock.getByRole('button', { name, exact: true }).click();
  await expect(lock).toBeHidden();
  const address = new RegExp(`${(await windowThen())?.roundId}\\?schedule=`);
  await expect(due.getByRole('link', { name: 'Start' })).toHaveAttribute('href', address);
  const recent = tablet.getByRole('region', { name: 'Recent' });
  await expect(recent).toContainText('No record yet');
  await expectFitForGloves(tablet);
  await expectAccessible(tablet);

  await due.getByRole('button', { name: 'Skip' }).click();
  await tablet.getByRole('button', { name: 'No safe access' }).click();
  await expectFitForGloves(tablet);
  await expectAccessible(tablet);
  await tablet.getByRole('button', { name: 'Skip this round' }).click();
  await expect(due).toContainText('No round is due');
  await expect(recent.getByRole('listitem').first()).toContainText('On this tablet');

  await tablet.context().setOffline(false);
  await syncNow(tablet);
  await expect
    .poll(windowThen)
    .toMatchObject({ state: 'skipped', reason: 'No safe access', clockDoubt: true });
});

test('the strip of days leads to rounds, and a missed window can be explained', async ({
  openConsole,
  server,
}) => {
  const timeZone = zoneWhereItIs(9);
  const site = await sampleConsoleUrl(server, timeZone);
  const page = await openConsole();
  const missedMs = await page.evaluate(
    async (url) => {
      const windows: { state: string; opensAtMs: number }[] = await (await fetch(url)).json();
      return windows.find(({ state }) => state === 'missed')?.opensAtMs ?? 0;
    },
    `${site.replace('/console/', '/api/v1/')}/windows/pressing`,
  );
  const date = dateAt(missedMs, timeZone);
  await page.goto(`${site}/calendar?view=month&date=${date}`);
  const missed = page.getByRole('row', { name: /Missed/ }).getByRole('link');
  await page.getByRole('link', { name: /^Missed × 1/ }).click();
  await expect(page.getByRole('row')).toHaveCount(2);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Week' }).click();
  await missed.click();
  const paper = page.getByRole('dialog').getByRole('link', { name: 'Type in a paper round' });
  await expect(paper).toHaveAttribute(
    'href',
    new RegExp(`/rounds/paper\\?checklist=.+&schedule=.+&opens=${missedMs}$`),
  );
  await expectAccessible(page);
  await page.getByLabel('Reason').fill('Power cut');
  await page.getByRole('button', { name: 'Skip this round' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await page.getByLabel('State').selectOption('Skipped');
  await page.reload();
  const skipped = page.getByRole('row', { name: /Power cut/ }).getByRole('link');
  await expect(skipped).toHaveAttribute('href', /\/rounds\/[0-9a-f-]{36}$/);
  await expect(page.getByRole('row', { name: /Done|Missed/ })).toHaveCount(0);

  await skipped.click();
  await expect(page.getByRole('button', { name: 'Undo the skip' })).toBeVisible();
  await expect(page.getByText(/Skipped by .+: Power cut/)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Undo the skip' }).click();
  await expect(page.getByText('Skip undone')).toBeVisible();
  await page.goto(`${site}/rounds?state=missed`);
  await expect(missed).toBeVisible();
});

test('a shift is asked its timed check, is walked offline after a skip, and counts alike everywhere', async ({
  openTablet,
  openConsole,
  plant,
}) => {
  const nowMs = Date.now();
  const inHours = (hours: number) => wallClock(nowMs + hours * HOUR_MS, plant.site.timeZone).time;
  const status = (label: string, appliesWhen?: Condition): Check => ({
    ...{ id: randomUUID(), kind: 'status' },
    ...{ label, appliesWhen },
  });
  const after = ({ id }: Check) => ({ answer: { checkId: id, isOneOf: ['ok'] } });
  const power = status('Power');
  const fan = status('Fan', after(power));
  const checks = [
    ...[power, fan, status('Belt', after(fan)), status('Damper', after(fan))],
    ...[status('Valve', atTimes([inHours(3)])), status('Alarm', atTimes([inHours(12)]))],
  ];
  const sections = [{ id: randomUUID(), title: 'Hall', checks }];
  const checklist = await plant.publish({ title: 'Fire safety', sections });

  const page = await openConsole(`/schedules/new?checklist=${checklist.id}&times=${inHours(-1)}`);
  const never = page.getByRole('region', { name: 'Checks that are never asked' });
  await page.getByLabel('Closes after', { exact: true }).fill('8');
  await expect(never.getByRole('listitem')).toHaveText([/^Hall · Alarm/]);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(never).toContainText('Fire safety · 1 check is never asked');
  await controls(page).menu('Inbox');
  await page
    .getByRole('list', { name: 'Inbox' })
    .getByRole('link', { name: 'Fire safety' })
    .click();
  await expect(never).toContainText('Hall · Alarm');
  await page.getByRole('link', { name: 'Edit' }).click();
  await page.getByLabel('Checklist title').fill('Fire safety 2');
  await page.getByRole('button', { name: 'Review and publish' }).click();
  await expect(page.getByRole('dialog').locator(never)).toContainText('Hall · Alarm');
  await page.getByRole('button', { name: 'Cancel' }).click();

  const tablet = await openTablet();
  const due = tablet.getByRole('region', { name: 'To do now' });
  await expect(due).toContainText('Fire safety');
  await tablet.context().setOffline(true);
  await due.getByRole('link', { name: 'Start' }).click();
  await expect(checkOf(tablet, 'Alarm')).toContainText('Not needed in this round');
  await answer(tablet, 'Belt', 'Fail');
  await expectState(tablet, 'Belt', 'On this tablet');
  await leaveRound(tablet);
  await due.getByRole('button', { name: 'Skip' }).click();
  await tablet.getByRole('button', { name: 'Called to a fault' }).click();
  await tablet.getByRole('button', { name: 'Skip this round' }).click();
  await expect(due).toContainText('No round is due');
  await expectFitForGloves(tablet);
  await tablet.getByRole('button', { name: 'Walk it after all' }).click();
  await answer(tablet, 'Power', 'Fail');
  await expect(checkOf(tablet, 'Damper')).toContainText('Not needed in this round');
  await expect(tablet.getByText('2 of 3 answered').first()).toBeVisible();
  await finishRound(tablet);
  await leaveRound(tablet);
  const gaps = '1 unanswered · 3 not applicable';
  const tile = tablet.getByRole('link', { name: /Fire safety/ });
  for (const text of ['2 of 3 answered', gaps, 'Incomplete', '2 abnormal'])
    await expect(tile).toContainText(text);

  await tablet.context().setOffline(false);
  await syncNow(tablet);
  await controls(page).menu('Rounds');
  await expect(page.getByRole('row', { name: /Fire safety/ })).toContainText(
    /Incomplete.*2 of 3\s*3 not applicable\s*2 abnormal\s*1 unanswered/,
  );
  await page.getByRole('link', { name: 'Fire safety' }).click();
  await expect(page.getByText('2 of 3 answered')).toBeVisible();
  await expect(page.getByRole('row', { name: /Valve/ })).toContainText('No answer');
  await expect(page.getByRole('row', { name: /Damper/ })).toContainText('Does not apply');
  await page.goto(
    page.url().replace(/rounds\/.*/, `calendar?date=${dateAt(nowMs, plant.site.timeZone)}`),
  );
  await expect(page.getByRole('row', { name: /Incomplete/ })).toContainText(/1 unanswered/);
});
