import { dateAt } from '../shared/schedules/recurrence.ts';
import { DAY_MS } from '../shared/time.ts';
import { expectAccessible, expectFitForGloves } from './support/accessibility.ts';
import { controls } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';

test("an imported quarterly test comes up with no signal, and a contractor's time runs out", async ({
  openConsole,
  openTablet,
  plant,
}) => {
  const nowMs = Date.now();
  const inDays = (days: number) => dateAt(nowMs, plant.site.timeZone).add({ days }).toString();
  const page = await openConsole('/checklists/import');
  const { dialog, button, menu, press, row, submit } = controls(page);
  const table = `Check,Type,Schedule,Starting,Window,Crew\nValve lifts,status,quarterly,${inDays(10)},a month,Fitters`;
  await page
    .getByLabel(/Choose a/)
    .setInputFiles({ name: 'Safety valve.csv', mimeType: 'text/csv', buffer: Buffer.from(table) });
  await button('Review and publish').click();
  await expect(dialog.getByRole('region', { name: 'Schedules' })).toContainText('Every 3 months');
  await submit();
  await menu('Operators');
  await press(plant.a.name, 'Crews and end date');
  await dialog.getByLabel('New crew').fill('Fitters');
  await dialog.getByLabel('End date').fill(inDays(12));
  await submit();
  await expect(row(plant.a.name)).toContainText(/Until .*Fitters/);
  await menu('Inbox');
  await expect(page.getByRole('region', { name: 'Coming up' })).toContainText('Safety valve');
  await expectAccessible(page);

  const tablet = await openTablet();
  const coming = tablet.getByRole('region', { name: 'Coming up' });
  await expect(coming).toContainText(/Quarterly · Fitters.*Upcoming/);
  await tablet.context().setOffline(true);
  await tablet.clock.setFixedTime(nowMs + 12 * DAY_MS);
  await tablet.reload();
  const lock = tablet.getByRole('dialog', { name: 'Sign in to go on' });
  for (const name of [...plant.a.pin, 'Sign in'])
    await lock.getByRole('button', { name, exact: true }).click();
  await expect(lock).toBeHidden();
  await expect(coming.getByRole('link', { name: 'Start' })).toBeVisible();
  await expectFitForGloves(tablet);
  await tablet.clock.setFixedTime(nowMs + 13 * DAY_MS);
  await tablet.reload();
  await expect(lock.getByRole('button', { name: plant.b.name })).toBeVisible();
  await expect(lock.getByRole('button', { name: plant.a.name })).toBeHidden();
});
