import { randomUUID } from 'node:crypto';
import { json } from 'node:stream/consumers';
import type { Page } from '@playwright/test';
import { chillerPlantSample } from '../server/app/sample/checklists.ts';
import { connected } from '../server/hosting/backup/database.ts';
import { apiClient, newConfirm, newRequest, newRound } from '../server/testing/client.ts';
import { createEnrolCode, listDevices, revokeDevice } from '../shared/devices/api.ts';
import { addOperator, updateOperator } from '../shared/operators/api.ts';
import { loadRequests, outboxFileSchema } from '../shared/protocol/api.ts';
import { getRound } from '../shared/rounds/api.ts';
import { createSite, DEFAULT_IDLE_MINUTES } from '../shared/sites/api.ts';
import { MINUTE_MS, SECOND_MS } from '../shared/time.ts';
import { expectAccessible, expectFitForGloves } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';
import { pickLanguage } from './support/language.ts';
import { answer, checkOf, dockOf, expectState, leaveRound } from './support/round.ts';
import { isSync, PORTS, POWER, RACK, startSampleRound } from './support/sample-round.ts';
import {
  bannerOf,
  openOutbox,
  startRound,
  syncNow,
  TABLET_SCREEN,
  typePin,
  workOffline,
} from './support/tablet.ts';
import { seedOutbox } from './support/tablet-store.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function enrolWith(page: Page, code: string) {
  await page.getByLabel('Enrolment code').fill(code);
  await button(page, 'Enrol').click();
}

async function expectUsable(page: Page) {
  await expectAccessible(page);
  await expectFitForGloves(page);
}

test('an iPad is told to install first, and a new site says at each step what it lacks', async ({
  newPage,
  server,
  faultProxy,
}) => {
  const site = await server.admin.call(createSite, { body: { name: 'New', timeZone: 'UTC' } });
  const supervisor = apiClient(server.admin.fetch, { siteId: site.id }, server.admin.headers);
  const { code } = await supervisor.call(createEnrolCode);
  const page = await newPage(TABLET_SCREEN);
  await page.addInitScript(() => Object.assign(navigator, { standalone: false }));
  await page.goto(`${faultProxy.url}/enrol#${code}`);
  await expect(page.getByText(`Enrol it there, with the code ${code}.`)).toBeVisible();
  await expectUsable(page);

  await button(page, 'Enrol in this browser anyway').click();
  await expect(page.getByLabel('Tablet name')).toHaveValue(/^Tablet \w{4}$/);
  await enrolWith(page, 'WRONG-CODE');
  await expect(page.getByRole('alert')).toContainText('This code is wrong, used or expired');
  await expectUsable(page);

  const firstPull = faultProxy.inject({ kind: 'hold-response' }, { match: isSync });
  await enrolWith(page, code.toLowerCase());
  await expect(page.getByText("Getting this site's operators")).toBeVisible();
  await expect(bannerOf(page)).toContainText('No contact yet');
  firstPull.release();
  await expect(page.getByText('This site has no operators yet')).toBeVisible();

  const operator = { name: 'Operator A', pin: '2468' };
  await supervisor.call(addOperator, { body: operator });
  await syncNow(page);
  await typePin(page, operator);
  await expect(page.getByText('This site has no checklists yet')).toBeVisible();
  await pickLanguage(page, '简体中文');
  await expect(page.getByText('本站点还没有检查表')).toBeVisible();
});

test('PINs work offline, by keyboard too; guessing is slowed; idling asks again and loses nothing', async ({
  openTablet,
  plant,
}) => {
  const chiller = await plant.publish(chillerPlantSample(randomUUID));
  const gone = await plant.console.call(addOperator, { body: { name: 'Leaver', pin: '9999' } });
  const disable = { params: { operatorId: gone.id }, body: { disabled: true } };
  await plant.console.call(updateOperator, disable);
  const page = await openTablet({ operator: null, prepare: (context) => context.clock.install() });
  await page.context().setOffline(true);
  await expect(button(page, 'Leaver')).toBeHidden();
  await expectUsable(page);
  async function keyIn(pin: string) {
    await page.keyboard.type(pin);
    await expect(button(page, 'Sign in')).toBeEnabled();
    await page.keyboard.press('Enter');
  }

  await test.step('five wrong PINs make one operator wait, through a reload', async () => {
    await page.clock.setFixedTime(Date.now());
    await button(page, plant.a.name).click();
    for (let tries = 1; tries <= 5; tries++) {
      await keyIn('0000');
      await expect(page.getByText(tries < 5 ? 'Wrong PIN.' : 'Wait 30 s.')).toBeVisible();
    }
    await expectUsable(page);
    await page.reload();
    await button(page, plant.a.name).click();
    await page.keyboard.type(plant.a.pin);
    await expect(page.getByText('Too many wrong PINs')).toBeVisible();
    await expect(button(page, 'Sign in')).toBeDisabled();
    await button(page, 'Someone else').click();
    await typePin(page, plant.b);
    await button(page, 'Switch operator').click();
  });

  const round = await test.step('a forgotten PIN does not stop a round', async () => {
    await button(page, plant.a.name).click();
    await button(page, 'Forgot PIN').click();
    await expectUsable(page);
    await button(page, 'Go on without PIN').click();
    const round = await startSampleRound(page, plant);
    await round.tick(POWER);
    await leaveRound(page);
    return round;
  });

  await test.step('after idling the PIN is asked again, over a half-typed reading', async () => {
    const pressure = 'Oil pressure';
    await startRound(page, chiller.title);
    await checkOf(page, pressure).getByRole('button').first().click();
    const reading = dockOf(page).getByRole('textbox', { name: pressure, exact: true });
    await reading.fill('4');
    await page.clock.setFixedTime(Date.now() + (DEFAULT_IDLE_MINUTES + 1) * MINUTE_MS);
    await page.clock.fastForward(20 * SECOND_MS);
    const lock = page.getByRole('dialog', { name: 'Sign in to go on' });
    await expect(lock).toBeVisible();
    await expectUsable(page);
    await keyIn(plant.a.pin);
    await expect(lock).toBeHidden();
    await expect(reading).toHaveValue('4');
    await expect(bannerOf(page)).toContainText(/1 waiting for 1\d minutes/);
  });

  await page.context().setOffline(false);
  await expect(bannerOf(page)).toContainText('Nothing waiting');
  expect((await round.history(POWER))[0]?.confirm.flags).toContain('unverified');
});

test('T9: a revoked tablet works on, saves its outbox to a file, and keeps it through enrolling again', async ({
  openTablet,
  plant,
  server,
}) => {
  const page = await openTablet();
  const [tablet] = await plant.console.call(listDevices);
  await plant.console.call(revokeDevice, { params: { deviceId: tablet?.id ?? '' } });
  await syncNow(page);
  await expect(page.getByRole('alert')).toContainText('The server no longer knows this tablet');
  const round = await startSampleRound(page, plant);
  await round.tick(RACK);
  await openOutbox(page);

  const downloading = page.waitForEvent('download');
  await button(page, 'Save unsent work to a file').click();
  const file = outboxFileSchema.parse(await json(await (await downloading).createReadStream()));
  await plant.console.call(loadRequests, { body: file });
  expect(await round.record(RACK)).toEqual(['Operator A ok accepted v1']);
  await page.goto(round.url);
  await round.tick(POWER);

  const site = await server.admin.call(createSite, { body: { name: 'Annex', timeZone: 'UTC' } });
  const params = { siteId: site.id };
  await test.step('at another site, the work is kept and not sent', async () => {
    await server.admin.call(addOperator, { params, body: { name: 'Operator C', pin: '3333' } });
    await openOutbox(page);
    await page.getByRole('link', { name: 'Enrol again' }).first().click();
    await expect(page.getByText(/keeps its outbox. 2 items are waiting/)).toBeVisible();
    await enrolWith(page, (await server.admin.call(createEnrolCode, { params })).code);
    await typePin(page, { name: 'Operator C', pin: '3333' });
    await expect(bannerOf(page)).toContainText('1 to look at');
    await openOutbox(page);
    await expect(page.getByText('2 items were made for another site')).toBeVisible();
  });

  await page.getByRole('link', { name: 'Enrol this tablet again' }).click();
  await enrolWith(page, (await plant.console.call(createEnrolCode)).code);
  await typePin(page, plant.a);
  expect(await server.admin.call(listDevices, { params })).toMatchObject([
    { revokedAtMs: expect.any(Number) },
  ]);
  await page.goto(round.url);
  await expectState(page, POWER, 'Confirmed');
  expect(await round.record(RACK)).toEqual(['Operator A ok accepted v1']);
  expect(await round.record(POWER)).toEqual(['Operator A ok accepted v1']);
});

test('T7 T10: the outbox shows what was rejected and what is stuck, and they hold up nothing', async ({
  openTablet,
  plant,
  faultProxy,
  server,
}) => {
  const page = await openTablet({ url: faultProxy.url });
  await workOffline(page);
  const round = await startSampleRound(page, plant);
  const poison = newConfirm(plant.a.id, round.ref, round.idOf(PORTS), { value: { status: 'ok' } });
  const isPoison = ({ body }: { body: string }) => body.includes(poison.requestId);
  faultProxy.inject({ kind: 'status', status: 500 }, { match: isPoison, times: Infinity });
  await seedOutbox(page, plant.site.id, [
    poison,
    newConfirm(plant.a.id, round.ref, round.idOf(RACK), { value: { reading: 7 } }),
    newRequest(plant.a.id, 'finding.comment', {}),
  ]);
  await round.tick(POWER, 'Fail');
  await answer(page, POWER);
  await openOutbox(page);
  const lines = (title: string) => page.getByRole('region', { name: title }).getByRole('group');
  await expect(lines('Waiting')).toContainText([
    /— OK.*2 entries/,
    'Update to a finding',
    RACK,
    PORTS,
  ]);

  for (let tries = 0; tries < 3; tries++) {
    await syncNow(page);
    await expect(bannerOf(page)).toContainText('Not all sent');
  }
  await expect(bannerOf(page)).toContainText(/1 waiting.*3 to look at/);
  await expect(lines('Stuck')).toContainText([PORTS]);
  await expect(lines('Rejected')).toContainText([
    'The server could not read it.',
    'The answer does not fit the check.',
  ]);
  await expect(lines('Settled')).toContainText([/Backup power.*Confirmed/]);
  await expectUsable(page);

  await faultProxy.pass();
  await syncNow(page);
  await expect(bannerOf(page)).toContainText(/Nothing waiting.*2 to look at/);

  await test.step('a third operator settles a conflict in a round that has left the tablet', async () => {
    const old = newRound(plant.checklist);
    const third = await plant.console.call(addOperator, {
      body: { name: 'Operator C', pin: '3333' },
    });
    const confirm = (operatorId: string, status: 'ok' | 'fail') =>
      newConfirm(operatorId, old, round.idOf(RACK), { value: { status } });
    await (await plant.enrol()).sync(confirm(third.id, 'ok'));
    await connected(
      server.databaseUrl,
      (sql) => sql`update rounds set archived = true where id = ${old.id}`,
    );
    await seedOutbox(page, plant.site.id, [confirm(plant.b.id, 'fail')]);
    await syncNow(page);
    await expect(button(page, "Keep Operator C's")).toBeVisible();
    await button(page, "Use Operator B's").click();
    await expect(page.getByRole('region', { name: 'Conflicts' })).toBeHidden();
    await syncNow(page);
    await expect(bannerOf(page)).toContainText('Synced');
    const { answers } = await plant.console.call(getRound, { params: { roundId: old.id } });
    expect(answers).toMatchObject([{ value: { status: 'fail' }, version: 2, conflicts: [] }]);
  });
});
