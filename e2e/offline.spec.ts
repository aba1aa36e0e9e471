import type { CDPSession, Page } from '@playwright/test';
import { newConfirm } from '../server/testing/client.ts';
import { expectAccessible, expectFitForGloves } from './support/accessibility.ts';
import { registeredSyncs } from './support/background-sync.ts';
import { expect, test } from './support/fixtures.ts';
import { answer, checkOf, expectState, finishRound, leaveRound } from './support/round.ts';
import { PORTS, POWER, RACK, startSampleRound } from './support/sample-round.ts';
import {
  bannerOf,
  openOutbox,
  switchOperator,
  syncNow,
  typePin,
  workOffline,
} from './support/tablet.ts';
import { readStore, writeOutbox } from './support/tablet-store.ts';

test('T1 T9: the app starts with no network, and what A ticks is confirmed once, as A, though B sends it', async ({
  openTablet,
  plant,
  server,
}) => {
  const first = await openTablet();
  const context = first.context();
  await context.setOffline(true);
  await first.close();
  const page = await context.newPage();
  await page.goto(server.url);

  const { manifest, iconSizes } = await page.evaluate(async () => {
    const link = document.querySelector<HTMLLinkElement>('link[rel=manifest]');
    const manifest = await (await fetch(link?.href ?? '')).json();
    const icons = manifest.icons.map(async ({ src }: { src: string }) => {
      const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
      return `${width}x${height}`;
    });
    return { manifest, iconSizes: await Promise.all(icons) };
  });
  expect(manifest).toMatchObject({ name: 'ShiftCheck', display: 'standalone', start_url: '/' });
  expect(manifest.icons).toMatchObject(iconSizes.map((sizes) => ({ sizes })));
  expect(iconSizes).toEqual(expect.arrayContaining(['192x192', '512x512']));

  const bannerBox = await bannerOf(page).boundingBox();
  const round = await startSampleRound(page, plant);
  await round.tick(POWER);
  await page.reload();
  await expectState(page, POWER, 'On this tablet');
  await syncNow(page);
  await expect(bannerOf(page)).toContainText(/1 waiting.*No connection.*Last contact/);
  expect(await bannerOf(page).boundingBox()).toEqual(bannerBox);

  await leaveRound(page);
  await switchOperator(page, plant.b);
  const unfinished = page.getByRole('region', { name: 'To do now' }).getByRole('link');
  await expect(unfinished).toContainText(/1 of 3 answered.*Operator A/);
  await expectAccessible(page);
  await expectFitForGloves(page);
  await unfinished.click();
  await context.setOffline(false);
  await expectState(page, POWER, 'Confirmed');
  await syncNow(page);
  await expect(bannerOf(page)).toContainText(/Nothing waiting.*Synced/);
  expect(await round.record(POWER)).toEqual(['Operator A ok accepted v1']);

  await answer(page, RACK);
  await answer(page, PORTS);
  await finishRound(page);
  await leaveRound(page);
  await expect(page.getByRole('region', { name: 'Recently finished' })).toContainText(
    /3 of 3 answered.*Operator B/,
  );
});

test('S6: another operator got there first: one conflict each, nothing overwritten, and both ways out work', async ({
  openTablet,
  plant,
}) => {
  const page = await openTablet();
  await workOffline(page);
  const round = await startSampleRound(page, plant);
  await round.tick(RACK);
  await round.tick(PORTS);
  // The first of these agrees with B's answer, and must not let the second overwrite it.
  await round.tick(POWER, 'Fail');
  await round.tick(POWER);
  const theirs = { value: { status: 'fail' }, note: 'Fan is rattling' } as const;
  await (await plant.enrol('Tablet 2')).sync(
    ...[PORTS, POWER].map((check) => newConfirm(plant.b.id, round.ref, round.idOf(check), theirs)),
  );

  await syncNow(page);
  await expectState(page, RACK, 'Confirmed');
  await expectState(page, POWER, 'Conflict');
  await expect(bannerOf(page)).toContainText('2 conflicts');
  expect(await round.record(POWER)).toEqual([
    'Operator B fail accepted v1',
    'Operator A fail accepted v1',
    'Operator A ok conflict v1',
  ]);

  // Another tablet counts them only for an operator who had a part in them.
  const bystander = await openTablet({ name: 'Tablet 3', operator: null });
  await syncNow(bystander);
  await expect(bannerOf(bystander)).toContainText('Synced');
  await expect(bannerOf(bystander)).not.toContainText('conflict');
  await typePin(bystander, plant.b);
  await expect(bannerOf(bystander)).toContainText('2 conflicts');

  await openOutbox(page);
  const conflicts = page.getByRole('region', { name: 'Conflicts' });
  const conflict = (check: string) => conflicts.getByRole('listitem').filter({ hasText: check });
  await expect(conflict(PORTS)).toContainText(
    /Fail.*Operator B · Tablet 2 · .*\d\d:\d\d.*Fan is rattling.*OK.*Operator A · Tablet 1/,
  );
  const settled = page.getByRole('region', { name: 'Settled' }).getByRole('group');
  await expect(settled).toHaveCount(3);
  await settled.getByText(RACK).click();
  await expect(settled.filter({ hasText: RACK })).toContainText(/Receipt \d+ · Version 1/);
  await expectAccessible(page);
  await expectFitForGloves(page);

  await conflict(PORTS).getByRole('button', { name: 'Keep theirs' }).click();
  await conflict(POWER).getByRole('button', { name: 'Use mine' }).click();
  await expect(conflicts).toBeHidden();
  await workOffline(page, false);
  await expect(bannerOf(page)).toContainText('Nothing waiting');
  await expect(bannerOf(page)).not.toContainText('conflict');
  expect((await round.history(PORTS)).at(-1)).toMatchObject({
    confirm: theirs,
    receipt: { outcome: 'accepted', version: 2 },
  });
  expect((await round.record(POWER)).at(-1)).toBe('Operator A ok accepted v2');
});

test('T6: with every page closed, the service worker sends when signal returns', async ({
  openTablet,
  plant,
}) => {
  const page = await openTablet();
  const context = page.context();
  await context.setOffline(true);
  const round = await startSampleRound(page, plant);
  await round.tick(POWER);
  await expect.poll(() => registeredSyncs(page)).toHaveLength(1);
  // A blank page keeps the profile open, as an Android tablet's browser stays alive.
  await context.newPage();
  await page.close();

  await context.setOffline(false);
  await expect
    .poll(() => round.record(POWER).catch(() => []))
    .toEqual(['Operator A ok accepted v1']);
});

test('T2 T8: a full disk, a dropped connection, a corrupt record and a wipe are each told truly', async ({
  openTablet,
  plant,
  server,
}) => {
  const quotaBytes = 20_000_000;
  let devTools = undefined as unknown as CDPSession;
  const setQuota = (quotaSize?: number) =>
    devTools.send('Storage.overrideQuotaForOrigin', { origin: server.url, quotaSize });
  const page = await openTablet({
    async prepare(context) {
      devTools = await context.newCDPSession(context.pages()[0] as Page);
      await setQuota(quotaBytes);
      await context.addInitScript(() => {
        const { transaction } = IDBDatabase.prototype;
        IDBDatabase.prototype.transaction = function (...args) {
          addEventListener('drop-connections', () => this.close());
          return transaction.apply(this, args);
        };
      });
    },
  });
  await workOffline(page);
  const round = await startSampleRound(page, plant);
  await round.tick(RACK);

  await test.step('the disk is full: Not saved, and B can still sign in and send', async () => {
    await setQuota(1);
    // Chromium looks at the quota again only for a write that is over what it last saw.
    await expect(writeOutbox(page, ['x'.repeat(quotaBytes)])).rejects.toThrow(/Quota/);
    await answer(page, POWER);
    await expectState(page, POWER, 'Not saved');
    await expect(checkOf(page, POWER).getByRole('button', { pressed: true })).toHaveCount(0);
    await leaveRound(page);
    await switchOperator(page, plant.b);
    await openOutbox(page);
    await expect(page.getByRole('region', { name: 'Waiting' })).toContainText(RACK);
    await syncNow(page);
    await expect(bannerOf(page)).toContainText(/1 waiting.*Storage is full/);
    expect(await round.record(RACK)).toEqual(['Operator A ok accepted v1']);
    await setQuota(undefined);
    await syncNow(page);
    await expect(bannerOf(page)).toContainText('Nothing waiting');
    expect(await round.record(RACK)).toHaveLength(1);
  });

  await test.step('the browser closes IndexedDB: the next tap is saved', async () => {
    // B's sign-in never reached the disk, and A's must not come back in its place.
    await page.goto(round.url);
    await typePin(page, plant.b);
    await page.evaluate(() => dispatchEvent(new Event('drop-connections')));
    await round.tick(PORTS);
    await round.tick(POWER);
  });

  await test.step('a record is corrupt: it is set aside, and the rest are sent', async () => {
    const [ports] = await readStore<{ text: string }>(page, 'outbox');
    const corrupt = { ...ports, text: ports?.text.replace('"ok"', '"fail"') };
    await writeOutbox(page, [corrupt], 2);
    await workOffline(page, false);
    await expectState(page, POWER, 'Confirmed');
    expect(await round.record(PORTS)).toEqual([]);
    expect(await readStore(page, 'setAside')).toEqual([corrupt]);
    await expect(bannerOf(page)).toContainText('1 to look at');
    await openOutbox(page);
    await expect(page.getByRole('alert')).toContainText('1 record on this tablet is damaged');
    await page.getByRole('button', { name: 'I have seen these' }).click();
    await expect(bannerOf(page)).not.toContainText('to look at');
  });

  await test.step('the store is wiped under an open page: it never says that all is sent', async () => {
    await workOffline(page);
    await page.goto(round.url);
    await round.tick(PORTS);
    const wipe = { origin: server.url, storageTypes: 'indexeddb' };
    await devTools.send('Storage.clearDataForOrigin', wipe);
    await page.evaluate(() => dispatchEvent(new Event('online')));
    await expect(page.getByRole('alert')).toContainText('its storage has been cleared');
    await expect(bannerOf(page)).toBeHidden();
  });
});
