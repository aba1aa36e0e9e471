import { cp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures.ts';
import { answer, expectState, leaveRound } from './support/round.ts';
import { POWER, RACK, startSampleRound } from './support/sample-round.ts';
import { runShiftCheck } from './support/server-process.ts';
import { bannerOf, openOutbox, openTab, workOffline } from './support/tablet.ts';

const ROOT = resolve(import.meta.dirname, '..');

/** A copy of the built package, whose web files a test may change. */
async function copyPackage(to: string) {
  await cp(join(ROOT, 'dist'), join(to, 'dist'), { recursive: true });
  for (const name of ['package.json', 'node_modules', 'drizzle'])
    await symlink(join(ROOT, name), join(to, name));
}

/** As a new build would: every script gets a new name, and the old files are gone. */
async function releaseNextVersion(web: string) {
  const files = (await readdir(web, { recursive: true })).filter((name) =>
    /\.(js|html)$/.test(name),
  );
  const scripts = new Set(
    files.filter((name) => name.startsWith('assets')).map((name) => basename(name)),
  );
  const renamed = (text: string) =>
    text.replace(/[\w.-]+\.js\b/g, (name) => (scripts.has(name) ? `next-${name}` : name));
  for (const name of files) {
    const text = await readFile(join(web, name), 'utf8');
    await rm(join(web, name));
    const revised = renamed(text).replace(/("revision":")(\w{32})/g, '$1next-$2');
    await writeFile(join(web, renamed(name)), revised);
  }
}

/** As on a link that drops: the browser finds a new worker, which cannot finish installing. */
async function failAnUpdate(page: Page, web: string) {
  const file = join(web, 'service-worker.js');
  const worker = await readFile(file, 'utf8');
  await writeFile(
    file,
    "addEventListener('install', (event) => event.waitUntil(Promise.reject()));",
  );
  await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    let hasFailed = false;
    registration.addEventListener('updatefound', () => {
      hasFailed = true;
    });
    while (!hasFailed || registration.installing) {
      if (!hasFailed) await registration.update().catch(() => {});
      await new Promise((next) => setTimeout(next, 100));
    }
  });
  await writeFile(file, worker);
}

test('T9: unsent work and an old tab in mid-round come through an update whole', async ({
  openTablet,
  plant,
  server,
}, testInfo) => {
  const folder = testInfo.outputPath('package');
  await copyPackage(folder);
  const upgradable = await runShiftCheck(
    ['start', '--port', '0'],
    { DATABASE_URL: server.databaseUrl },
    join(folder, 'dist/server/cli/main.js'),
  );
  try {
    const home = await openTablet({ url: upgradable.url });
    await workOffline(home);
    const old = await openTab(home);
    const round = await startSampleRound(old, plant);
    await round.tick(RACK);

    await failAnUpdate(home, join(folder, 'dist/web'));
    await releaseNextVersion(join(folder, 'dist/web'));
    // A look for updates that is already under way would swallow a single new one.
    await expect(async () => {
      await home.evaluate(() => dispatchEvent(new Event('online')));
      await expect(home.getByRole('button', { name: 'Update now' })).toBeVisible({ timeout: 5000 });
    }).toPass();
    await home.getByRole('button', { name: 'Update now' }).click();
    const script = 'script[type=module]';
    await expect(home.locator(script)).toHaveAttribute('src', /next-/);
    await expect(bannerOf(home)).toContainText('1 waiting');
    await expect(home.getByRole('button', { name: 'Update now' })).toBeHidden();

    // The old tab is neither reloaded nor asked, and can still load a screen that it has not shown.
    await (await old.context().newCDPSession(old)).send('Network.clearBrowserCache');
    await expect(old.getByRole('button', { name: 'Update now' })).toBeHidden();
    await answer(old, POWER);
    await expect(bannerOf(home)).toContainText('2 waiting');
    await openOutbox(old);
    await expect(old.locator(script)).not.toHaveAttribute('src', /next-/);

    await leaveRound(old);
    await old.getByRole('button', { name: 'Update now' }).click();
    await expect(old.locator(script)).toHaveAttribute('src', /next-/);
    await old.goto(round.url);
    await workOffline(old, false);
    for (const check of [RACK, POWER]) {
      await expectState(old, check, 'Confirmed');
      expect(await round.record(check)).toEqual(['Operator A ok accepted v1']);
    }
  } finally {
    await upgradable.stop();
    await rm(folder, { recursive: true });
  }
});
