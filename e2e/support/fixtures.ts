import { type BrowserContext, test as base, expect, type Page } from '@playwright/test';
import { eq } from 'drizzle-orm';
import { withConnection } from '../../server/cli/with-database.ts';
import { memberships } from '../../server/features/access/tables.ts';
import type { ApiClient } from '../../server/testing/client.ts';
import { createPlant, type Plant } from '../../server/testing/plant.ts';
import { freshDatabase } from '../../server/testing/postgres.ts';
import { zoneWhereItIs } from '../../server/testing/time-zone.ts';
import { setUpAdmin } from './admin.ts';
import { type FaultProxy, startFaultProxy } from './fault-proxy.ts';
import { runShiftCheck, type ServerProcess } from './server-process.ts';
import { enrol, TABLET_SCREEN, typePin } from './tablet.ts';

interface TabletOptions {
  name?: string;
  /** Who signs in: operator A unless given, and nobody if null. */
  operator?: { name: string; pin: string } | null;
  /** Another address of the server, such as the fault proxy's. */
  url?: string;
  /** Runs before the app first loads. */
  prepare?(context: BrowserContext): Promise<unknown>;
}

interface Fixtures {
  /** A site of this test's own. */
  plant: Plant;
  faultProxy: FaultProxy;
  /** A browser profile of its own, enrolled at `plant`, on its home screen. */
  openTablet(options?: TabletOptions): Promise<Page>;
  /** The console, signed in as the admin, at a path within `plant`. */
  openConsole(path?: string): Promise<Page>;
}

interface WorkerFixtures {
  server: ServerProcess & { admin: ApiClient; databaseUrl: string };
}

export const test = base.extend<
  Fixtures & { newPage(options?: object): Promise<Page> },
  WorkerFixtures
>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const databaseUrl = await freshDatabase();
      const server = await runShiftCheck(['start', '--port', '0'], { DATABASE_URL: databaseUrl });
      await use({ ...server, databaseUrl, admin: await setUpAdmin(server) });
      await server.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  // For the site and its browsers it is mid-morning, far from midnight and from any change of shift.
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  timezoneId: ({}, use) => use(zoneWhereItIs(10)),

  plant: async ({ server, timezoneId }, use) => {
    const plant = await createPlant(server.admin, timezoneId);
    await use(plant);
    // The inbox shows all of a person's sites, so this one would be in the next test's.
    await withConnection(server.databaseUrl, (db) =>
      db.delete(memberships).where(eq(memberships.siteId, plant.site.id)),
    );
  },

  faultProxy: async ({ server }, use) => {
    const proxy = await startFaultProxy(server.url);
    await use(proxy);
    await proxy.close();
  },

  // An uncaught error in any page fails the test.
  newPage: async ({ browser }, use) => {
    const contexts: BrowserContext[] = [];
    const errors: string[] = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      context.on('weberror', (error) => errors.push(error.error().stack ?? error.error().message));
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors).toEqual([]);
  },

  openTablet: ({ newPage, server, plant }, use) =>
    use(async ({ name, operator = plant.a, url = server.url, prepare } = {}) => {
      const page = await newPage(TABLET_SCREEN);
      await prepare?.(page.context());
      await enrol(page, url, plant.console, name);
      if (operator) await typePin(page, operator);
      return page;
    }),

  openConsole: ({ newPage, server, plant }, use) =>
    use(async (path = '') => {
      const page = await newPage({ viewport: { width: 1366, height: 900 } });
      const [name = '', value = ''] = (server.admin.headers.cookie ?? '').split('=');
      await page.context().addCookies([{ name, value, url: server.url }]);
      await page.goto(`${server.url}/console/sites/${plant.site.id}${path}`);
      return page;
    }),
});

export { expect };
