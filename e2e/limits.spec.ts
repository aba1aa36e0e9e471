import { randomUUID } from 'node:crypto';
import { newConfirm, newRound } from '../server/testing/client.ts';
import { listFindings } from '../shared/findings/api.ts';
import { expect, test } from './support/fixtures.ts';
import { checkOf, dockOf, expectUsable, keepReading, typeAnswer } from './support/round.ts';
import { expectInView, setScreen } from './support/screen-fit.ts';
import { startRound, workOffline } from './support/tablet.ts';

const callNumber = 'Duty engineer Sam 555 0100';
const ADVICE = `Blow down.Call ${callNumber} now.`;

test('on hold, a new meter raises nothing, and a critical reading is told after asking', async ({
  plant,
  openTablet,
  openConsole,
}) => {
  const gas = { id: randomUUID(), kind: 'reading', label: 'Gas', unit: 'm³', meter: true } as const;
  const ph = { id: randomUUID(), kind: 'reading', label: 'pH', critical: { min: 9 } } as const;
  const checklist = await plant.publish({
    ...{ title: 'Boiler house', callNumber, criticalInstruction: 'Blow down.' },
    sections: [{ id: randomUUID(), title: 'Boiler 1', checks: [{ ...gas, multiplier: 10 }, ph] }],
  });
  const earlier = newConfirm(plant.b.id, newRound(checklist), gas.id, { value: { reading: 1000 } });
  await (await plant.enrol('Earlier tablet')).sync(earlier);
  const page = await openTablet();
  const dialog = page.getByRole('dialog');
  await workOffline(page);
  await startRound(page, 'Boiler house');
  await setScreen(page, { width: 360, height: 640 });
  await expectInView(dockOf(page).getByText('Previous 1000'));

  await typeAnswer(page, 'Gas', '4');
  await dockOf(page).getByRole('button', { name: 'Meter was replaced' }).click();
  const final = dialog.getByLabel('Old meter’s final reading');
  await final.fill('10060');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog.getByRole('alert')).toContainText('Is 10060 right?');
  await expect(dialog.getByRole('button', { name: 'It is right' })).toBeEnabled();
  await page.reload();
  await expect(final).toHaveValue('10060');
  await final.fill('1006');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(checkOf(page, 'Gas')).toContainText('Used 100 m³ · New meter');

  await typeAnswer(page, 'pH', '8');
  await keepReading(page);
  await expect(dialog).toContainText(ADVICE);
  await expect(dialog.getByRole('button', { name: 'Send now' })).toBeEnabled();
  await expectUsable(page);
  await dialog.getByRole('button', { name: 'Send now' }).click();
  await expect(dialog).toContainText('The server has it.');
  // By key, since it has moved to where Send now was, and a quick tap there is taken for a double one.
  await dialog.getByRole('button', { name: 'Back to the round' }).press('Enter');
  await expect(dialog).toBeHidden();
  await expect(checkOf(page, 'pH')).toContainText('Critical');
  const call = checkOf(page, 'pH').getByText(callNumber);
  expect(await call.evaluate((line) => line.scrollWidth - line.clientWidth)).toBe(0);

  const { items } = await plant.console.call(listFindings, { query: {} });
  expect(items).toMatchObject([{ title: 'pH', severity: 'high' }]);
  const desk = await openConsole(`/findings/${items[0]?.id}`);
  await expect(desk.getByRole('alert')).toHaveText(ADVICE);
});
