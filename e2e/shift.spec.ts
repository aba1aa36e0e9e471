import { randomUUID } from 'node:crypto';
import type { Check } from '../shared/checklists/checklist.ts';
import { startOutage } from '../shared/outages/api.ts';
import { putSchedule } from '../shared/schedules/api.ts';
import { updateSite } from '../shared/sites/api.ts';
import { DAY_MS, HOUR_MS, wallClock } from '../shared/time.ts';
import { expectAccessible } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';
import {
  answer,
  checkOf,
  expectUsable,
  finishRound,
  keepReading,
  leaveRound,
  typeAnswer,
} from './support/round.ts';
import { expectInView, setScreen } from './support/screen-fit.ts';
import { switchOperator, TABLET_SCREEN, typePin } from './support/tablet.ts';

const NOTE = 'Oil pressure is high.\nLook at it every hour.';
const WAITING = 'Waiting to be acknowledged';

test('a whole shift runs offline, from a due round to the handover, and then lands', async ({
  plant,
  openTablet,
  openConsole,
}) => {
  const status = (label: string): Check => ({ id: randomUUID(), kind: 'status', label });
  const normal = { min: 44, max: 57 };
  const oil: Check = {
    id: randomUUID(),
    kind: 'reading',
    label: 'Oil pressure',
    unit: 'psi',
    normal,
  };
  const pump = { id: randomUUID(), title: 'Pump 2', checks: [status('Pump runs')] };
  const { id: checklistId } = await plant.publish({
    title: 'Chiller round',
    sections: [{ id: randomUUID(), title: 'Chiller', checks: [status('No leaks'), oil] }, pump],
  });
  const { name, timeZone } = plant.site;
  const time = wallClock(Date.now() - HOUR_MS, timeZone).time;
  await plant.console.call(updateSite, { body: { name, timeZone, callNumber: '555 0100' } });
  await plant.console.call(putSchedule, {
    params: { scheduleId: randomUUID() },
    body: {
      ...{ basedOn: 0, checklistId, status: 'active' },
      plan: { name: 'Daily', repeat: { kind: 'daily', time }, graceMinutes: 60 },
    },
  });
  await plant.console.call(startOutage, {
    body: { checklistId, sectionId: pump.id, reason: 'New bearing', untilMs: Date.now() + DAY_MS },
  });

  const tablet = await openTablet();
  const tile = tablet.getByRole('navigation').getByRole('link', { name: /^Handover/ });
  const takeOver = tablet.getByRole('button', { name: 'Acknowledge and take over' });
  await tablet.context().setOffline(true);

  await test.step('operator A walks the due round and meets a high reading', async () => {
    const due = tablet.getByRole('region', { name: 'To do now' });
    await expect(tablet.getByRole('button', { name: 'Chiller round' })).toContainText(
      'Does not count as a scheduled round',
    );
    await expect(tablet.getByRole('link', { name: /^Tasks/ })).toBeHidden();
    await setScreen(tablet, { width: 360, height: 640 });
    await expectInView(due.getByRole('link', { name: 'Start' }));
    await expectUsable(tablet);
    await setScreen(tablet, TABLET_SCREEN.viewport);
    await due.getByRole('link', { name: 'Start' }).click();
    await answer(tablet, 'No leaks');
    await leaveRound(tablet);
    await expect(due).toContainText('In progress');
    await expect(due.getByRole('listitem')).toHaveCount(1);
    await due.getByRole('link', { name: 'Continue' }).click();
    await typeAnswer(tablet, 'Oil pressure', '62');
    await keepReading(tablet);
    await expect(checkOf(tablet, 'Oil pressure')).toContainText('Nobody has been told yet');
    await expect(checkOf(tablet, 'Oil pressure')).toContainText('555 0100');
    await finishRound(tablet);
    await leaveRound(tablet);
  });

  await test.step('A hands over, and cannot acknowledge it too', async () => {
    await tile.click();
    await expect(tablet.getByRole('listitem')).toContainText([
      /Chiller round.*Operator A.*Done/,
      /Oil pressure.*Nobody has been told yet/,
      /Pump 2.*New bearing/,
    ]);
    await expect(tablet.getByText('3 records on the tablet have not been sent')).toBeVisible();
    await tablet.getByLabel('Note for the next operator').fill(NOTE);
    await tablet.reload();
    await expect(tablet.getByLabel('Note for the next operator')).toHaveValue(NOTE);
    await expectUsable(tablet);
    await tablet.getByRole('button', { name: 'Hand over' }).click();
    await takeOver.click();
    await expectUsable(tablet);
    await typePin(tablet, plant.a);
    await expect(tablet.getByRole('alert')).toContainText('not the one who wrote it');
    await tablet.getByRole('link', { name: 'Back', exact: true }).click();
  });

  await test.step('after a restart, B reads it and takes over under their own PIN', async () => {
    await tablet.reload();
    await expect(tile).toContainText(WAITING);
    const readIt = tablet.getByRole('link', { name: 'Read it' });
    await expect(readIt).toBeHidden();
    await switchOperator(tablet, plant.b);
    await readIt.click();
    await expect(tablet.getByText(NOTE)).toBeVisible();
    await expectUsable(tablet);
    await takeOver.click();
    await typePin(tablet, plant.b);
    await expect(tablet.getByRole('heading', { name: plant.b.name })).toBeVisible();
    await expect(tile).not.toContainText(WAITING);

    await tile.click();
    await expect(tablet.getByRole('listitem')).toContainText([
      'No rounds',
      'Oil pressure',
      'Pump 2',
    ]);
  });

  await test.step('with signal again, the console has the whole shift', async () => {
    const desk = await openConsole('/handovers');
    await expect(desk.getByText('No handovers yet')).toBeVisible();
    await tablet.context().setOffline(false);
    await expect(tablet.getByRole('main').getByText('Confirmed')).toBeVisible();
    await expect(tablet.getByText('Nobody has been told yet')).toBeHidden();

    const handover = desk.getByRole('main').getByRole('listitem').first();
    await expect(handover).toContainText(/from Operator A.*Acknowledged.*Operator B/);
    await expect(handover).toContainText(NOTE);
    await desk.getByText('What the tablet showed').click();
    await expect(handover).toContainText(/Chiller round.*Done/);
    await expectAccessible(desk);
    await desk.getByRole('link', { name: 'Oil pressure' }).click();
    await expect(desk.getByRole('listitem').getByText('62 psi · Too high')).toBeVisible();
  });
});
