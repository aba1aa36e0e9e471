import type { Page } from '@playwright/test';
import { newConfirm } from '../server/testing/client.ts';
import { checklistVersionKey } from '../shared/checklists/version-row.ts';
import { listNeeds, refuseNeeds } from '../shared/restores/api.ts';
import { expect, test } from './support/fixtures.ts';
import {
  answer,
  checkOf,
  dockOf,
  expectInHand,
  expectState,
  expectUsable,
  finishRound,
  roundIdOf,
  syncedRecord,
} from './support/round.ts';
import { idOf, plantRoom } from './support/round-checklists.ts';
import { startRound, syncNow, typePin } from './support/tablet.ts';

/** Changes a checklist version in the tablet's replica or, given nothing, loses it. */
async function spoilVersion(page: Page, key: string, change?: object) {
  await page.evaluate(
    async ({ key, change }) => {
      const result = <T>(request: IDBRequest<T>) =>
        new Promise<T>((done) => request.addEventListener('success', () => done(request.result)));
      const tx = (await result(indexedDB.open('shiftcheck'))).transaction('replica', 'readwrite');
      const cursor = await result(tx.objectStore('replica').openCursor(['checklistVersion', key]));
      if (change) cursor?.update({ ...cursor.value, row: { ...cursor.value.row, ...change } });
      else cursor?.delete();
      await new Promise((done) => tx.addEventListener('complete', done));
    },
    { key, change },
  );
  await page.reload();
}

test('S4: a pull that lands while typing changes nothing under the finger, and hides no conflict', async ({
  plant,
  openTablet,
}) => {
  const checklist = await plant.publish(plantRoom());
  const other = await plant.enrol('Other tablet');
  const page = await openTablet();
  await startRound(page, 'Plant room');
  await answer(page, 'Leaks');
  await expectState(page, 'Leaks', 'Confirmed');
  const air = checkOf(page, 'Outside air');
  await air.getByRole('button').first().click();
  await page.keyboard.type('2');
  const save = dockOf(page).getByRole('button', { name: 'Save' });
  const tops = () =>
    Promise.all([air, save].map(async (each) => (await each.boundingBox())?.y ?? 0));
  const before = await tops();

  const round = { id: roundIdOf(page), checklistId: checklist.id, checklistVersion: 1 };
  await other.sync(
    newConfirm(plant.b.id, round, idOf(checklist, 'Leaks'), {
      value: { unavailable: 'cannot_read' },
    }),
    newConfirm(plant.b.id, round, idOf(checklist, 'Outside air'), { value: { reading: 19 } }),
  );
  // Not a tap, which would take the focus from the keypad.
  await page.getByRole('button', { name: 'Sync now' }).dispatchEvent('click');
  await expectState(page, 'Leaks', 'Conflict');
  await expect.poll(tops).toEqual(before.map((top) => expect.closeTo(top, 0)));
  await page.keyboard.type('3\n');

  await expectState(page, 'Outside air', 'Conflict');
  await expect(air.getByRole('listitem')).toHaveText([/19 °C.*Operator B/, /23 °C.*Operator A/]);
  await expectUsable(page);
  await air.getByRole('button', { name: 'Use mine' }).click();
  await expectState(page, 'Outside air', 'Confirmed');
  await expect(air.getByRole('button').first()).toHaveText('23 °C');
});

test('S8: two tablets share a round that stays on its version, and each operator signs', async ({
  plant,
  openTablet,
}) => {
  const first = await openTablet();
  const second = await openTablet({ name: 'Tablet 2', operator: plant.b });
  const { title, sections, id } = plant.checklist;
  await startRound(first, title);
  await answer(first, 'Rack temperature control');
  await finishRound(first, 'Sign and hand on');
  await typePin(first, plant.a);
  await syncedRecord(first, plant.console);
  await first.context().setOffline(true);
  await answer(first, 'Backup power');
  await expectState(first, 'Backup power', 'On this tablet');

  const shorter = sections.map((section) => ({ ...section, checks: section.checks.slice(0, 1) }));
  await plant.publish({ title: 'Shorter', sections: shorter }, id, 1);
  await syncNow(second);
  await expect(second.getByRole('region', { name: 'Start a round' })).toContainText('Shorter');
  await second.goto(first.url());
  await expectInHand(second, 'Switch ports');
  await answer(second, 'Switch ports');
  await finishRound(second);
  await syncedRecord(second, plant.console);

  await first.context().setOffline(false);
  const { round, answers, entries } = await syncedRecord(first, plant.console);
  await first.reload();
  await expect(first.getByText('3 of 3 answered')).toBeVisible();
  expect(round.checklistVersions).toEqual([1]);
  const authors = plant.checkIds.map(
    (checkId) => answers.find((each) => each.checkId === checkId)?.standing[0]?.by.name,
  );
  expect(authors).toEqual([plant.a.name, plant.b.name, plant.a.name]);
  expect(entries).toMatchObject([
    { body: { finishes: false }, stamp: { by: { name: plant.a.name } } },
    { body: { finishes: true }, stamp: { by: { name: plant.b.name } } },
  ]);

  await spoilVersion(first, checklistVersionKey(id, 1));
  await expect(first.getByText('It was begun on version 1 of its checklist')).toBeVisible();
  await expectUsable(first);
  await first.getByRole('button', { name: 'Go on with version 2' }).click();
  await expectState(first, 'Rack temperature control', 'Confirmed');
});

test('T2, T3: a check says when it was not saved, or was rejected, and stays as it was', async ({
  plant,
  openTablet,
}) => {
  const page = await openTablet();
  const power = checkOf(page, 'Backup power');
  await startRound(page, plant.checklist.title);
  await answer(page, 'Backup power');
  await expectState(page, 'Backup power', 'Confirmed');

  await page.evaluate(() => {
    const { add } = IDBObjectStore.prototype;
    // A write is tried again, once documents have made way for it.
    let refusals = 2;
    IDBObjectStore.prototype.add = () => {
      if (--refusals === 0) IDBObjectStore.prototype.add = add;
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await answer(page, 'Backup power', 'Fail');
  await expectState(page, 'Backup power', 'Not saved');
  await expect(dockOf(page)).toContainText("This tablet's storage is full.");
  await expect(power.getByRole('button', { pressed: true })).toHaveText('OK');
  await answer(page, 'Backup power', 'Fail');
  await expectState(page, 'Backup power', 'Confirmed');

  // The server never issued this version, so the answer waits until an admin refuses it (R4, R5).
  await spoilVersion(page, checklistVersionKey(plant.checklist.id, 1), { digest: 'another' });
  await answer(page, 'Backup power', 'OK');
  const needs = () => plant.console.call(listNeeds);
  await expect.poll(needs).toHaveLength(1);
  await expectState(page, 'Backup power', 'On this tablet');
  await plant.console.call(refuseNeeds, { body: { keys: (await needs()).map(({ key }) => key) } });
  await syncNow(page);
  await expectState(page, 'Backup power', 'Rejected');
  await expect(power.getByRole('alert')).toContainText('checklist');
  await expect(power.getByRole('button', { pressed: true })).toHaveText('Fail');
  await expectUsable(page);
});
