import { mkdir, readdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { logLines, shiftcheck, test } from '../scripts/testing/command.ts';
import { attachCluster } from '../server/hosting/cluster/private-cluster.ts';
import { query } from '../server/hosting/cluster/testing/servers.ts';
import { ADMIN } from '../server/testing/admin.ts';
import { createPlant } from '../server/testing/plant.ts';
import { freshDatabase } from '../server/testing/postgres.ts';
import { addOperator } from '../shared/operators/api.ts';
import { restoreCommandLine } from '../shared/storage/restore-command.ts';
import { expectAccessible } from './support/accessibility.ts';
import { setUpAdmin } from './support/admin.ts';
import { controls } from './support/console-page.ts';
import { copied } from './support/copy.ts';
import type { ServerProcess } from './support/server-process.ts';

async function gauges(server: ServerProcess): Promise<Record<string, number>> {
  const { metricsPort } = logLines(server).find(({ msg }) => msg === 'listening');
  const text = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
  const found = [...text.matchAll(/^shiftcheck_(\w+) (.+)$/gm)];
  return Object.fromEntries(found.map(([, name, value]) => [name, Number(value)]));
}

async function rowsIn(dataDir: string, ...selects: string[]) {
  const { url, stop } = await attachCluster(dataDir);
  return Promise.all(selects.map(async (select) => [...(await query(url, select))])).finally(stop);
}

test('an admin sees the copy go and catch up, and --at goes back to before a mistake', async ({
  folder,
  serve,
  newPage,
}) => {
  const [dataDir, copyDir, newDir] = ['data', 'copy', 'new'].map((name) => join(folder, name));
  const server = await serve(['start', '--data', dataDir, '--metrics-port', '0'], {
    SHIFTCHECK_COPY_TO: copyDir,
  });
  const admin = await setUpAdmin(server);
  const plant = await createPlant(admin);
  const add = (name: string) => plant.console.call(addOperator, { body: { name, pin: '2580' } });
  await copied(admin);

  const page = await newPage();
  await page.request.post(`${server.url}/api/v1/session`, { data: ADMIN });
  await page.goto(`${server.url}/console/sites/${plant.site.id}`);
  await expect(page.getByText('The copy is on the same disk as the data')).toBeVisible();
  await controls(page).menu('Disk and copy');
  await expect(page.getByRole('region', { name: 'Continuous copy' })).toContainText('just now');
  await expect(page.getByText(restoreCommandLine(copyDir, dataDir))).toContainText('--data');
  await expectAccessible(page);
  expect(await gauges(server)).toMatchObject({
    copy_up: 1,
    copy_age_seconds: expect.any(Number),
    copy_free_bytes: expect.any(Number),
    disk_free_bytes: expect.any(Number),
  });

  // Briefly: a copy whose folder stays away for half a minute begins again.
  await rename(copyDir, `${copyDir}.away`);
  await expect(page.getByText('The copy is not up to date · its folder is missing')).toBeVisible();
  await expect(page.getByText('Needs attention')).toBeVisible();
  expect((await gauges(server)).copy_up).toBe(0);
  await add('While it was gone');
  await rename(`${copyDir}.away`, copyDir);
  await add('A mistake');
  await copied(admin);
  await expect(page.getByText('The copy is not up to date')).toBeHidden();
  await controls(page).menu('Audit trail');
  const mistake = page.getByRole('row', { name: 'A mistake' });
  await mistake.locator('summary').click();
  const at = (await mistake.getByText('Received: ').innerText()).replace('Received: ', '');
  const SECRETS = 'select * from secrets order by name';
  const [secrets] = await rowsIn(dataDir, SECRETS);
  await server.stop();
  expect(logLines(server)).toContainEqual(expect.objectContaining({ msg: 'stopping' }));

  const restore = (time: string) =>
    shiftcheck(['restore', copyDir, '--data', newDir, '--at', time]);
  expect(await restore('2020-01-01T00:00Z')).toMatchObject({
    ok: false,
    stderr: expect.stringContaining('it reaches:\n  any time from'),
  });
  expect(await readdir(folder)).not.toContain('new');
  expect(await restore(at)).toMatchObject({ ok: true });
  const [operators, restores, restoredSecrets] = await rowsIn(
    newDir,
    'select name from operators',
    `select data from log where type = 'site.restored' and site_id = '${plant.site.id}'`,
    SECRETS,
  );
  expect(operators).toContainEqual({ name: 'While it was gone' });
  expect(operators).not.toContainEqual({ name: 'A mistake' });
  const atMs = Date.parse(at);
  expect(JSON.parse(restores[0].data)).toMatchObject({ wentBackToMs: atMs, backupAtMs: atMs });
  expect(restoredSecrets).toEqual(expect.arrayContaining(secrets));
});

test('with DATABASE_URL the copy is a daily dump, and the disk is not guessed at', async ({
  folder,
  serve,
}) => {
  const [copyDir, data] = [join(folder, 'copy'), ['--data', join(folder, 'data')]];
  await mkdir(copyDir);
  const server = await serve(['start', ...data, '--copy-to', copyDir, '--metrics-port', '0'], {
    DATABASE_URL: await freshDatabase(),
  });
  await setUpAdmin(server);
  await expect.poll(async () => (await gauges(server)).copy_up).toBe(1);
  expect(await gauges(server)).not.toHaveProperty('disk_free_bytes');
  await server.stop();

  const DATABASE_URL = await freshDatabase({ empty: true });
  expect(await shiftcheck(['restore', copyDir, ...data], { DATABASE_URL })).toMatchObject({
    stdout: expect.stringContaining('Restored a dump of the copy'),
  });
  expect(await query(DATABASE_URL, 'select email from users')).toEqual([{ email: ADMIN.email }]);
});

test('until there is a copy, the overview tells an admin how to make one', async ({
  openConsole,
}) => {
  const page = await openConsole();
  await expect(page.getByText('--copy-to /mnt/backup/shiftcheck')).toBeVisible();
  await page.getByRole('link', { name: 'Details' }).click();
  await expect(page.getByRole('region', { name: 'Database' })).toContainText('Not known');
  await expect(page.getByText('Nobody at this site is alerted')).toBeVisible();
});
