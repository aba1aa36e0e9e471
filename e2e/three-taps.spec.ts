import { randomUUID } from 'node:crypto';
import type { Locator } from '@playwright/test';
import { channelTo } from '../server/features/alerts/testing/channels.ts';
import { startReceiver } from '../server/features/alerts/testing/receivers.ts';
import { ADMIN } from '../server/testing/admin.ts';
import { newConfirm, newRound } from '../server/testing/client.ts';
import { addMember } from '../server/testing/members.ts';
import { addChannel } from '../shared/alerts/api.ts';
import { getFinding } from '../shared/findings/api.ts';
import { sendPhoto } from '../shared/photos/api.ts';
import { dateAt } from '../shared/schedules/recurrence.ts';
import { expectAccessible } from './support/accessibility.ts';
import { takePhoto } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';
import { expectInView } from './support/screen-fit.ts';

test("on a phone, an alert's link leads through sign-in to a finding with an owner and a date, in three taps", async ({
  plant,
  newPage,
}) => {
  const phone = await newPage({ viewport: { width: 390, height: 844 }, hasTouch: true });
  const { email } = await addMember(plant.console, 'supervisor');
  const pressure = {
    ...{
      id: randomUUID(),
      kind: 'reading' as const,
      label: 'Steam pressure',
      equipmentCode: 'B-1',
    },
    ...{ unit: 'psi', normal: { min: 80, max: 110 }, critical: { max: 140 } },
  };
  const sections = [{ id: randomUUID(), title: 'Boiler 1', checks: [pressure] }];
  const checklist = await plant.publish({ title: 'Boilers', sections });
  const { jpeg, sha256 } = await takePhoto(phone);
  const answer = { value: { reading: 148 }, note: 'Safety valve lifting', photos: [sha256] };
  const confirm = newConfirm(plant.a.id, newRound(checklist), pressure.id, answer);

  const receiver = await startReceiver();
  try {
    await plant.console.call(addChannel, {
      body: channelTo({ type: 'plain', url: receiver.origin }),
    });
    const tablet = await plant.enrol();
    await tablet.sync(confirm);
    await tablet.call(sendPhoto, { params: { sha256 }, body: new Uint8Array(jpeg) });
    await expect.poll(() => receiver.posts.length).toBe(1);
  } finally {
    await receiver.close();
  }

  await phone.goto(JSON.parse(receiver.posts[0]?.body ?? '').data.url);
  await phone.getByLabel('Email').fill(email);
  await phone.getByLabel('Password', { exact: true }).fill(ADMIN.password);
  await phone.getByRole('button', { name: 'Sign in', exact: true }).tap();

  const latest = phone.getByRole('list', { name: 'Latest' });
  await expectInView(
    phone.getByRole('heading', { name: 'Steam pressure', level: 1 }),
    phone.getByRole('link', { name: /Boiler 1 \(B-1\)/ }),
    ...['148 psi', '80 – 110', plant.a.name, answer.note].map((text) => latest.getByText(text)),
    latest.getByRole('img', { name: 'Photo' }),
  );

  const counted = await phone.evaluateHandle(() => {
    const count = { taps: 0, scrolls: 0 };
    addEventListener('pointerdown', () => count.taps++, true);
    addEventListener('scroll', () => count.scrolls++, true);
    return count;
  });
  const button = (name: string): Locator => phone.getByRole('button', { name, exact: true });
  for (const name of ['Acknowledge and assign', 'Tomorrow', plant.b.name]) {
    await expectInView(button(name));
    await button(name).tap();
  }
  await expect(phone.getByRole('dialog')).toBeHidden();
  expect(await counted.jsonValue()).toEqual({ taps: 3, scrolls: 0 });

  const params = { findingId: confirm.requestId };
  const { attention, seen, assignee, due } = await plant.console.call(getFinding, { params });
  const tomorrow = dateAt(Date.now(), plant.site.timeZone).add({ days: 1 }).toString();
  expect([attention, seen?.by.name]).toEqual([undefined, 'Test supervisor']);
  expect([assignee, due]).toEqual([plant.b.name, tomorrow]);

  await test.step('search and the rest of the menu are in reach on the narrowest phone', async () => {
    await phone.setViewportSize({ width: 320, height: 640 });
    await phone.keyboard.press('/');
    await expect(phone.getByRole('searchbox', { name: 'Search this site' })).toBeFocused();
    await phone.keyboard.type('STEAM');
    await phone.keyboard.press('Enter');
    await expect(phone.getByRole('heading', { level: 2 })).toHaveText([
      'Checks (1)',
      'Findings (1)',
    ]);
    await expectAccessible(phone);
    await phone
      .getByRole('link', { name: /^Steam pressure/ })
      .first()
      .tap();
    await expect(phone.locator('tr[data-arrived]')).toContainText('148 psi');
    await expectAccessible(phone);
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

    await button('More').tap();
    await phone.getByRole('link', { name: 'Set-up' }).tap();
    const doors = phone.getByRole('main').getByRole('link');
    await expect(doors).toHaveText(['Checklists', 'Schedules', 'Operators', 'Tablets', 'Alerts']);
  });
});
