import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { newRequest } from '../server/testing/client.ts';
import { revokeDevice } from '../shared/devices/api.ts';
import { decideTask, getTask } from '../shared/tasks/api.ts';
import { LEASE_MS } from '../shared/tasks/task.ts';
import { MINUTE_MS } from '../shared/time.ts';
import { expectAccessible } from './support/accessibility.ts';
import { controls } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';
import { expectUsable } from './support/round.ts';
import { openOutbox, switchOperator, syncNow, workOffline } from './support/tablet.ts';

const FINDING = 'Fan belt is frayed';
const AUTHORISED = 'Authorised, awaiting order check';

/** Every record of every database as text, with bytes read as UTF-8. */
function everythingStored(page: Page) {
  return page.evaluate(async () => {
    const ask = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) =>
        request.addEventListener('success', () => resolve(request.result)),
      );
    const records: unknown[] = [{ ...localStorage }];
    for (const { name = '' } of await indexedDB.databases()) {
      const db = await ask(indexedDB.open(name));
      for (const store of db.objectStoreNames)
        records.push(await ask(db.transaction(store).objectStore(store).getAll()));
      db.close();
    }
    return JSON.stringify(records, (_, value) => {
      if (value instanceof CryptoKey) return `extractable: ${value.extractable}`;
      const isBytes = value instanceof ArrayBuffer || value instanceof Uint8Array;
      return isBytes ? new TextDecoder().decode(value) : value;
    });
  });
}

test('C1 to C10 a part goes from a finding with no signal to a checked order', async ({
  plant,
  faultProxy,
  openTablet,
  openConsole,
}) => {
  test.slow();
  const report = newRequest(plant.a.id, 'finding.report', { title: FINDING, severity: 'medium' });
  const other = await plant.enrol('Tablet 2');
  await other.sync(report);
  const tablet = await openTablet({ url: faultProxy.url });
  const tap = (name: string) => tablet.getByRole('button', { name, exact: true }).click();
  const stage = tablet.getByRole('main').getByRole('status');
  const acks: Record<string, string>[] = [];
  tablet.on('request', (request) => {
    if (request.url().endsWith('/ack'))
      acks.push({ ...request.headers(), ...request.postDataJSON(), url: request.url() });
  });

  await test.step('with no signal, an operator opens a task and drafts two candidates', async () => {
    await tablet.context().setOffline(true);
    await tablet.getByRole('link', { name: /^Findings/ }).click();
    await tablet.getByRole('link', { name: FINDING }).click();
    await tap('Ask for a part');
    await tablet.getByLabel('SKU wanted').fill('B-42');
    await tablet.getByLabel('Quantity').fill('٢');
    await tap('Save');
    await tablet.getByRole('link', { name: '2 × B-42' }).click();
    for (const [title, sku] of [
      ['Plain belt', 'B-42'],
      ['Cogged belt 齿形带', 'BX-42'],
    ] as const) {
      await tap('Add a candidate');
      await tablet.getByLabel('Part name').fill(title);
      await tablet.getByLabel('SKU').fill(sku);
      await tablet.getByLabel('Price').fill('¥38.00');
      await tablet.locator('input[type=file]').first().setInputFiles('web/public/icon-192.png');
      await tablet.locator('input[type=file]').last().setInputFiles('web/public/icon-512.png');
      await expect(tablet.getByRole('button', { name: 'Add', exact: true })).toBeEnabled();
      if (sku === 'BX-42') {
        for (const address of [/\/findings\/./, /\/findings$/, /\d\/$/]) {
          await tablet.getByRole('link', { name: 'Back', exact: true }).click();
          await expect(tablet).toHaveURL(address);
        }
        await tablet.getByRole('button', { name: /^Part to buy Cogged belt.*2 photos$/ }).click();
        await expect(tablet.getByLabel('Price')).toHaveValue('¥38.00');
        await expectUsable(tablet);
      }
      await tap('Add');
      await expect(tablet.getByRole('heading', { name: title })).toBeVisible();
    }
    await tablet.reload();
    await expect(tablet.getByRole('listitem')).toContainText(['Plain belt', 'Cogged belt']);
    await expect(tablet.getByText('Not saved yet').first()).toBeVisible();
    await tap('Take this task');
    await expect(tablet.getByRole('alert')).toContainText('needs signal');
  });

  await test.step('C8 once they are sent, there is nothing to choose or finish', async () => {
    await tablet.context().setOffline(false);
    await tap('Take this task');
    await tap('Send to a supervisor');
    await expect(stage).toHaveText('Waiting for a supervisor');
    await expect(tablet.getByRole('main').locator('button:not(:has(img))')).toHaveCount(0);
    await workOffline(tablet);
  });

  const desk = await openConsole(`/findings/${report.requestId}`);
  const press = (name: string) => desk.getByRole('button', { name, exact: true }).last().click();

  await test.step('candidates that are sent back show on the home screen, and go again', async () => {
    await desk.getByRole('link', { name: '2 × B-42' }).click();
    await press('Send back');
    await desk.getByRole('dialog').getByRole('textbox').fill('Ask for a discount');
    await press('Send back');
    await expect(desk.getByRole('dialog')).toBeHidden();
    await tablet.goto(faultProxy.url);
    await syncNow(tablet);
    const sentBack = tablet.getByRole('region', { name: 'To do now' }).getByRole('link');
    await expect(sentBack).toHaveText(/2 × B-42.*sent the candidates back.*Ask for a discount/);
    await expect(tablet.getByRole('region', { name: 'Not saved yet' })).toBeHidden();
    await expectUsable(tablet);
    await sentBack.click();
    await tap('Send to a supervisor');
    await expect(stage).toHaveText('Not sent to a supervisor yet');
    await syncNow(tablet);
    await expect(stage).toHaveText('Waiting for a supervisor');
  });

  await test.step('a supervisor compares them and authorises one', async () => {
    await desk.getByRole('button', { name: 'Send back' }).waitFor();
    const cogged = desk.getByRole('listitem').filter({ hasText: 'Cogged belt' });
    await expect(cogged).toContainText('Not the SKU wanted');
    await expectAccessible(desk);
    await press('Authorise');
    await desk.getByLabel('Quantity').fill('3');
    await desk.getByRole('dialog').getByRole('button', { name: 'Authorise' }).click();
    await expect(desk.getByText('Pending delivery')).toBeVisible();
  });

  await test.step('C7 a lost ACK response shows nothing as authorised, and is retried after a restart', async () => {
    const lost = faultProxy.inject(
      { kind: 'cut-body' },
      { match: ({ path }) => path.endsWith('/ack'), times: Infinity },
    );
    await syncNow(tablet);
    await lost.struck;
    await expect(stage).toHaveText('Confirming with the server');
    await tablet.reload();
    await expect(stage).toHaveText('Confirming with the server');
    expect(acks).toHaveLength(1);
    lost.release();
    await workOffline(tablet, false);
    await expect(stage).toHaveText(AUTHORISED);
    expect(acks.length).toBeGreaterThan(1);
    expect(new Set(acks.map((ack) => ack['idempotency-key'])).size).toBe(1);
    await expect(desk.getByText(AUTHORISED)).toBeVisible();
    await expectUsable(tablet);
  });

  await test.step('C5 neither the command nor the claim token is stored in plain text', async () => {
    const stored = await everythingStored(tablet);
    const [ack = {}] = acks;
    const commandId = ack.url?.split('/').at(-2);
    for (const secret of [
      ack['x-claim-token'],
      ack['idempotency-key'],
      ack.command_sha256,
      commandId,
    ]) {
      expect(secret?.length).toBeGreaterThan(30);
      expect(stored).not.toContain(secret);
    }
    expect(stored).not.toContain('CREATE_PENDING_ORDER');
    expect(stored).toContain('extractable: false');
  });

  await test.step('C10 one step hands the order to the next shift, who checks the part', async () => {
    await press('Release');
    await press('Release');
    await expect(desk.getByText('Authorised for the next operator')).toBeVisible();
    await syncNow(tablet);
    await expect(tablet.getByText('released this task')).toBeVisible();
    await tablet.goto(faultProxy.url);
    await switchOperator(tablet, plant.b);
    await tablet.getByRole('link', { name: /^Tasks/ }).click();
    await tablet.getByRole('link', { name: '2 × B-42' }).click();
    await expect(stage).toHaveText('Authorised, waiting for an operator');
    await tap('Take this task');
    await expect(stage).toHaveText(AUTHORISED);
    await expect(tablet.getByRole('definition')).toHaveText(['BX-42', '¥38.00', '3']);
    await tap('It matches');
    await expectUsable(tablet);
    await tap('Save');
    await expect(stage).toHaveText('Order checked');
  });

  await test.step('purchasing gets the order once', async () => {
    await controls(desk).menu('Tasks');
    await desk.getByLabel('Show').selectOption('orders');
    await expect(desk.getByRole('row').last()).toContainText('Order checked');
    await expectAccessible(desk);
    const download = desk.waitForEvent('download');
    await desk.getByRole('link', { name: 'Export orders' }).click();
    const lines = (await readFile(await (await download).path(), 'utf8')).trim().split('\r\n');
    expect(lines.slice(1)).toEqual([expect.stringContaining('Cogged belt 齿形带,BX-42,3,¥38.00')]);
  });

  await test.step('C9 a cancellation, a lapsed lease and a revocation each say why', async () => {
    async function takeTaskFor(sku: string) {
      const finding = { id: report.requestId, title: FINDING };
      const opening = newRequest(plant.a.id, 'task.open', { finding, sku, quantity: 1 });
      await other.sync(opening);
      await tablet.goto(`${faultProxy.url}/tasks/${opening.requestId}`);
      await tap('Take this task');
      await expect(stage).toHaveText('Looking for the part');
      return { taskId: opening.requestId };
    }
    const params = await takeTaskFor('C-1');
    await workOffline(tablet);
    await tap('No part found');
    await tablet.getByLabel('Note').fill('Nobody stocks it');
    await tap('End the task');
    await expect(stage).toContainText('On this tablet');
    const { task } = await plant.console.call(getTask, { params });
    const decision = { kind: 'cancel', note: 'Found one in stores' } as const;
    await plant.console.call(decideTask, { params, body: { revision: task.revision, decision } });
    await workOffline(tablet, false);
    await expect(tablet.getByRole('main')).toContainText(
      /cancelled this task.*Found one in stores/,
    );
    await tap('I have read this');
    await expect(tablet.getByRole('button', { name: 'I have read this' })).toBeHidden();
    await openOutbox(tablet);
    await expect(tablet.getByRole('region', { name: 'Rejected' })).toContainText(
      /Nobody stocks it.*taken over or ended by then. Tell a supervisor/,
    );

    const held = await plant.console.call(getTask, { params: await takeTaskFor('C-2') });
    await tablet.goto(`${faultProxy.url}/findings/${report.requestId}`);
    await tap('Close the finding');
    await expect(tablet.getByRole('main')).toContainText(/still being bought.*1 × C-2/);
    await tap('Ask for a part');
    await tablet.getByLabel('SKU wanted').fill('c 2');
    await expect(tablet.getByRole('button', { name: 'Ask again anyway' })).toBeVisible();
    await tablet.getByLabel('SKU wanted').clear();
    await tablet.goto(`${faultProxy.url}/tasks/${held.task.id}`);
    await expect(stage).toHaveText('Looking for the part');
    await tablet.context().setOffline(true);
    await tablet.clock.setFixedTime(Date.now() + LEASE_MS + MINUTE_MS);
    await tablet.reload();
    await expect(tablet.getByText('Paused after ten minutes')).toBeVisible();

    const deviceId = held.task.execution?.tablet.id ?? '';
    await plant.console.call(revokeDevice, { params: { deviceId } });
    await tablet.context().setOffline(false);
    await expect(tablet.getByRole('alert')).toContainText('This tablet was revoked');
    await tablet.goto(faultProxy.url);
    await expect(tablet.getByText('A task has stopped')).toBeVisible();
  });
});
