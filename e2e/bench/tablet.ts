import type { Page } from '@playwright/test';
import type { SyncRequest } from '../../shared/protocol/request.ts';
import { seal } from '../../web/store/entry.ts';
import { enrol, typePin, workOffline } from '../support/tablet.ts';
import type { BigPlant } from './rig.ts';

export const goOnline = (page: Page) => page.getByRole('button', { name: 'Go online' });

/** An enrolled tablet with "Work offline" on, and these requests in its outbox as taps leave them. */
export async function prepareTablet(page: Page, url: string, plant: BigPlant, unsent: object[]) {
  await enrol(page, url, plant.console);
  await typePin(page, plant.a);
  await workOffline(page);
  await fillOutbox(page, plant, unsent);
}

export async function fillOutbox(page: Page, plant: BigPlant, unsent: object[]) {
  const records = await Promise.all(
    unsent.map((request) => seal(plant.site.id, request as SyncRequest)),
  );
  await page.evaluate(async (json) => {
    const opening = indexedDB.open('shiftcheck');
    await new Promise((opened) => opening.addEventListener('success', opened));
    const tx = opening.result.transaction('outbox', 'readwrite');
    for (const record of JSON.parse(json)) tx.objectStore('outbox').add(record);
    await new Promise((committed) => tx.addEventListener('complete', committed));
    opening.result.close();
  }, JSON.stringify(records));
  await page.reload();
  await page.getByRole('region', { name: 'Start a round' }).waitFor();
}

export async function slowCpu(page: Page) {
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', {
    rate: 4,
  });
}
