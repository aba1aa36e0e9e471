import { execFileSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { type RequestListener, request } from 'node:http';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { type Browser, chromium, expect, type Page } from '@playwright/test';
import { test as base } from '../scripts/testing/command.ts';
import { withConnection } from '../server/cli/with-database.ts';
import {
  type Credentials,
  createAuthority,
  issueCertificate,
  storedAuthority,
} from '../server/hosting/tls/local-ca.ts';
import { ADMIN } from '../server/testing/admin.ts';
import type { Plant } from '../server/testing/plant.ts';
import { enrolDevice } from '../shared/devices/api.ts';
import { expectAccessible, expectFitForGloves } from './support/accessibility.ts';
import { clientOf } from './support/admin.ts';
import { launchOptions } from './support/launch-options.ts';
import { answer, expectState } from './support/round.ts';
import { enrol, startRound, TABLET_SCREEN, typePin } from './support/tablet.ts';

const HOST = 'rounds.plant.test';
const CHECK = 'Backup power';
const ON_LOOPBACK = [
  '--no-proxy-server',
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND',
];

interface Fixtures {
  /** A Chromium that has this CA in its trust store, as a person would put it there. */
  trusting(authority?: string): Promise<Page>;
  /** Another HTTPS server on loopback. Gives its port. */
  listen(credentials: Credentials, handle: RequestListener): Promise<number>;
}

const test = base.extend<Fixtures>({
  trusting: async ({ folder }, use) => {
    const browsers: Browser[] = [];
    await use(async (authority) => {
      const home = join(folder, `home-${browsers.length}`);
      const store = join(home, '.pki/nssdb');
      mkdirSync(store, { recursive: true });
      execFileSync('certutil', ['-N', '--empty-password', '-d', `sql:${store}`]);
      if (authority) {
        execFileSync('certutil', ['-A', '-a', '-n', 'CA', '-t', 'C,,', '-d', `sql:${store}`], {
          input: authority,
        });
      }
      const args = [...launchOptions.args, ...ON_LOOPBACK];
      const browser = await chromium.launch({
        ...launchOptions,
        args,
        env: { ...process.env, HOME: home },
      });
      browsers.push(browser);
      return (await browser.newContext(TABLET_SCREEN)).newPage();
    });
    // A context gives up its trace as it closes, which it cannot do once its browser has gone.
    for (const context of browsers.flatMap((browser) => browser.contexts())) await context.close();
    await Promise.all(browsers.map((browser) => browser.close()));
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  listen: async ({}, use) => {
    const servers: Server[] = [];
    await use(async (credentials, handle) => {
      const server = createServer(credentials, handle);
      servers.push(server);
      await once(server.listen(0, '127.0.0.1'), 'listening');
      return (server.address() as AddressInfo).port;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});

async function expectWorksOffline(page: Page, origin: string, plant: Plant) {
  await enrol(page, origin, plant.console);
  await page.context().setOffline(true);
  await page.reload();
  await typePin(page, plant.a);
  await startRound(page, plant.checklist.title);
  await answer(page, CHECK);
  await expectState(page, CHECK, 'On this tablet');
  await page.context().setOffline(false);
  await expectState(page, CHECK, 'Confirmed');
}

async function expectSecureSignIn(page: Page, origin: string) {
  await page.goto(`${origin}/console`);
  await page.getByLabel('Email').fill(ADMIN.email);
  await page.getByLabel('Password').fill(ADMIN.password);
  await page.getByRole('button', { name: 'Sign in', exact: true }).click();
  await expect(page).toHaveURL(/\/console\/sites\//);
  expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true }]);
}

test('the guide takes a tablet from a warning to working offline, under a CA that can vouch for nothing else', async ({
  server,
  plant,
  serve,
  trusting,
  listen,
}) => {
  const secure = await serve(['start', '--host', HOST, '--listen', '127.0.0.1'], {
    DATABASE_URL: server.databaseUrl,
  });
  const { port } = new URL(secure.url);

  const fresh = await trusting();
  await fresh.goto(`http://${HOST}:${new URL(server.url).port}/`);
  await expect(fresh.getByText('This address is not secure')).toBeVisible();

  await fresh.goto(`http://${HOST}:${port}/`);
  await expect(fresh.getByRole('heading', { level: 2 })).toHaveText([
    /Open/,
    /Trust/,
    /Install/,
    /Enrol/,
  ]);
  await expect(fresh.getByText('Install anyway')).toBeVisible();
  const drawn = () => [...document.images].map((image) => image.naturalWidth > 0);
  expect(await fresh.evaluate(drawn)).toEqual([true, true]);
  await expectAccessible(fresh);
  await expectFitForGloves(fresh);
  const downloading = fresh.waitForEvent('download');
  await fresh.getByRole('link', { name: 'Download the certificate' }).click();
  const authority = readFileSync(await (await downloading).path(), 'utf8');
  const { fingerprint256 } = new X509Certificate(authority);
  expect(secure.output).toContain(fingerprint256);
  await expect(fresh.getByText(fingerprint256)).toBeVisible();
  await fresh.getByRole('link', { name: 'iPad' }).click();
  await fresh.getByRole('link', { name: '中文' }).click();
  await expect(fresh.getByText('证书信任设置')).toBeVisible();
  await expect(fresh.goto(secure.url)).rejects.toThrow('ERR_CERT_AUTHORITY_INVALID');
  const inTheClear = clientOf(`http://127.0.0.1:${port}`).send(enrolDevice, {
    body: { code: '', name: 'A' },
  });
  expect(await (await inTheClear).text()).toBe(`Use ${secure.url}.\n`);

  const page = await trusting(authority);
  await page.goto(`http://${HOST}:${port}/connect`);
  await page.getByRole('link', { name: 'Open ShiftCheck' }).click();
  await expect(page.getByRole('heading', { name: 'Enrol this tablet' })).toBeVisible();
  await expectWorksOffline(page, secure.url, plant);
  await expectSecureSignIn(page, secure.url);

  const stolen = await withConnection(server.databaseUrl, (db) => storedAuthority(db, HOST));
  async function visitSignedFor(name: string) {
    const elsewhere = await listen(
      await issueCertificate(stolen, name, Date.now()),
      (_, response) => response.end('Signed'),
    );
    return (await page.context().newPage()).goto(`https://${name}:${elsewhere}/`);
  }
  expect((await visitSignedFor(HOST))?.ok()).toBe(true);
  await expect(visitSignedFor('payroll.plant.test')).rejects.toThrow('ERR_CERT_');
});

test("behind a reverse proxy the app works offline, cookies are Secure, and limits go by the caller's address", async ({
  server,
  plant,
  serve,
  trusting,
  listen,
}) => {
  const authority = await createAuthority(HOST, Date.now());
  const proxyPort = await listen(
    await issueCertificate(authority, HOST, Date.now()),
    (incoming, response) => {
      const { method, url: path, socket } = incoming;
      const headers = { ...incoming.headers, 'x-forwarded-for': socket.remoteAddress };
      const options = { host: '127.0.0.1', port: new URL(behind.url).port, method, path, headers };
      incoming
        .pipe(
          request(options, (reply) =>
            reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
          ),
        )
        .on('error', () => response.destroy());
    },
  );
  const origin = `https://${HOST}:${proxyPort}`;
  const behind = await serve(['start', '--public-url', origin, '--trusted-proxy', '127.0.0.1'], {
    DATABASE_URL: server.databaseUrl,
  });
  expect(behind.output).toContain(`Console: ${origin}/console`);

  const page = await trusting(authority.cert);
  await expectWorksOffline(page, origin, plant);
  await expectSecureSignIn(page, origin);
  await page.goto(`${origin}/connect`);
  await expect(page.getByRole('heading', { level: 2 })).toHaveText([/Open/, /Install/, /Enrol/]);

  async function guess(url: string, forwardedFor: string) {
    const input = {
      body: { code: 'wrong', name: 'A' },
      headers: { 'x-forwarded-for': forwardedFor },
    };
    return (await clientOf(url).send(enrolDevice, input)).status;
  }
  for (let tries = 0; tries < 20; tries++) await guess(behind.url, '192.0.2.1');
  expect(await guess(behind.url, '192.0.2.9, 192.0.2.1')).toBe(429);
  expect(await guess(behind.url, '192.0.2.2')).toBe(400);
  // A server that was told of no proxy does not believe the header.
  expect(await guess(server.url, '192.0.2.1')).toBe(400);
});
