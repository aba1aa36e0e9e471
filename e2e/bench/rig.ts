import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { mkdtemp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { connected } from '../../server/hosting/backup/database.ts';
import { type ApiClient, newRequest } from '../../server/testing/client.ts';
import { createPlant } from '../../server/testing/plant.ts';
import { freshDatabase } from '../../server/testing/postgres.ts';
import { type Check, checksOf } from '../../shared/checklists/checklist.ts';
import { roundRef } from '../../web/view/rounds.ts';
import { setUpAdmin } from '../support/admin.ts';
import { untunedOptions } from '../support/launch-options.ts';
import { runShiftCheck } from '../support/server-process.ts';
import { TABLET_SCREEN } from '../support/tablet.ts';

export const ROUND_CHECKS = 500;

/** A scratch folder, and what must be stopped when a row ends. */
export interface Rig {
  dir: string;
  defer(stop: () => unknown): void;
}

export async function startServer(rig: Rig, databaseUrl: string) {
  const server = await runShiftCheck(['start', '--port', '0'], { DATABASE_URL: databaseUrl });
  rig.defer(() => server.stop());
  /** Linux's own high-water mark of the process's resident memory. */
  const peakMemoryMb = async () =>
    Number(/VmHWM:\s+(\d+)/.exec(await readFile(`/proc/${server.pid}/status`, 'utf8'))?.[1]) / 1024;
  return { ...server, databaseUrl, peakMemoryMb };
}

export async function startFreshServer(rig: Rig) {
  const server = await startServer(rig, await freshDatabase());
  return { ...server, admin: await setUpAdmin(server) };
}
export type BenchServer = Awaited<ReturnType<typeof startFreshServer>>;

/** A site with a round of 50 sections, each of six status checks and then four readings. */
export async function createBigPlant(admin: ApiClient) {
  const plant = await createPlant(admin);
  const check = (n: number): Check =>
    n % 10 < 6
      ? { id: randomUUID(), kind: 'status', label: `Check ${n}` }
      : {
          id: randomUUID(),
          kind: 'reading',
          label: `Check ${n}`,
          unit: 'psi',
          normal: { min: 40, max: 60 },
        };
  const sections = Array.from({ length: ROUND_CHECKS / 10 }, (_, section) => ({
    id: randomUUID(),
    title: `Section ${section}`,
    checks: Array.from({ length: 10 }, (_, n) => check(section * 10 + n)),
  }));
  const checklist = await plant.publish({ title: 'Big round', sections });
  const checks = checksOf(checklist);

  /** Normal answers as a tablet makes them, in as many new rounds as it takes. */
  const confirms = (count: number) =>
    Array.from({ length: Math.ceil(count / ROUND_CHECKS) }, () => roundRef(randomUUID(), checklist))
      .flatMap((round) =>
        checks.map(({ id, kind }, n) => {
          const value = kind === 'status' ? { status: 'ok' } : { reading: 45 + (n % 100) / 10 };
          return newRequest(plant.a.id, 'confirm', { round, checkId: id, value, seen: [] });
        }),
      )
      .slice(0, count);
  return { ...plant, sampleTitle: plant.checklist.title, checklist, checks, confirms };
}
export type BigPlant = Awaited<ReturnType<typeof createBigPlant>>;

/** A figure counts only if every confirm is on the server, accepted and applied once. */
export async function expectArrived(databaseUrl: string, siteId: string, count: number) {
  const [found] = await connected(
    databaseUrl,
    (sql) => sql`select
      (select count(*)::int from log where site_id = ${siteId} and outcome = 'accepted') as receipts,
      (select sum(version)::int from answers where site_id = ${siteId}) as versions`,
  );
  assert.deepEqual({ ...found }, { receipts: count, versions: count });
}

export const newProfile = (rig: Rig) => mkdtemp(join(rig.dir, 'profile-'));

/** A profile on disk: Playwright's usual contexts keep IndexedDB in memory, where no commit is slow. */
async function openBrowser(profile: string) {
  const context = await chromium.launchPersistentContext(profile, {
    ...untunedOptions,
    ...TABLET_SCREEN,
    locale: 'en-GB',
  });
  context.setDefaultTimeout(300_000);
  // The TypeScript loader names functions through this helper, in code sent to the page too.
  await context.addInitScript('globalThis.__name = (fn) => fn');
  return context.pages()[0] ?? (await context.newPage());
}

export async function inBrowser<T>(
  profile: string,
  work: (page: Awaited<ReturnType<typeof openBrowser>>) => Promise<T>,
) {
  const page = await openBrowser(profile);
  return work(page).finally(() => page.context().close());
}
