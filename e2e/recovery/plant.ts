import { and, eq, isNotNull } from 'drizzle-orm';
import { afterAll } from 'vitest';
import { found } from '../../server/core/api/route.ts';
import { log } from '../../server/core/log/tables.ts';
import { SYSTEM, writeSite } from '../../server/core/log/write-site.ts';
import type { Db } from '../../server/platform/database.ts';
import type { ApiClient } from '../../server/testing/client.ts';
import { testServer } from '../../server/testing/server.ts';
import type { RoundRef } from '../../shared/answers/round-ref.ts';
import { checksOf } from '../../shared/checklists/checklist.ts';
import { createEnrolCode, enrolDevice } from '../../shared/devices/api.ts';
import type { Intent } from '../../shared/protocol/request.ts';
import { admitNeeds, listNeeds } from '../../shared/restores/api.ts';
import { call, type Fetch } from '../../web/api/call.ts';
import { saveEnrolment } from '../../web/store/start-afresh.ts';
import { openTestTablet } from '../../web/store/testing/tablet.ts';
import { checklistVersion, roundRef } from '../../web/view/rounds.ts';
import { waitingWork } from '../../web/view/waiting.ts';
import { openSimDatabase } from '../sim/database.ts';

/** A server whose sites can be put back to an earlier moment, with the later database gone. */
export async function losableServer() {
  const server = await testServer();
  const database = await openSimDatabase(server.url);
  afterAll(() => database.close());

  async function plant() {
    const made = await server.plant();
    const siteId = made.site.id;
    return {
      ...made,
      /** Gives the function that restores it. `onPurpose` is as with `restore --at`. */
      async backUp() {
        const [copy, backupAtMs] = [await database.copy(siteId), Date.now()];
        await new Promise((resolve) => setTimeout(resolve, 2));
        return async ({ onPurpose = false } = {}) => {
          await database.rewind(siteId, copy);
          const data = { backupAtMs, loss: null, wentBackToMs: onPurpose ? backupAtMs : undefined };
          await writeSite(server.deps, siteId, SYSTEM, async ({ append }) =>
            append({ type: 'site.restored', data }),
          );
        };
      },
    };
  }
  return { ...server, plant };
}

/** The tablet's own store, drain and screens, enrolled and up to date. */
export async function realTablet(console: ApiClient, name = 'Tablet 1') {
  let server = console;
  const fetch: Fetch = async (path, init) => server.fetch(path, init);
  const tablet = await openTestTablet(fetch);
  const { screen } = tablet;

  async function enrolAt(site: ApiClient) {
    server = site;
    const { code } = await site.call(createEnrolCode);
    const { token, siteId, lostSiteId = siteId } = screen().link ?? {};
    const body = { code, name, formerToken: token, formerSiteId: lostSiteId };
    await saveEnrolment(tablet.store, await call(enrolDevice, { body, fetch }));
    await tablet.drain();
  }
  async function tap(operatorId: string, intent: Intent) {
    const result = await tablet.record({ operatorId }, [intent]);
    if (!result.saved) throw new Error(`Not saved: ${result.cause}`);
    return found(result.entries[0]).request;
  }

  await enrolAt(console);
  return {
    ...tablet,
    fetch,
    enrolAt,
    tap,
    waiting: () => waitingWork(screen()).count,
    /** A new round on the version that the tablet offers, and a way to answer its checks. */
    begin(checklistId: string, operatorId: string) {
      const checklist = found(checklistVersion(screen(), checklistId));
      const round: RoundRef = roundRef(crypto.randomUUID(), checklist);
      const pass = (label: string, status: 'ok' | 'fail' = 'ok') => {
        const checkId = found(checksOf(checklist).find((check) => check.label === label)).id;
        const body = { round, checkId, value: { status }, seen: [] };
        return tap(operatorId, { kind: 'confirm', body });
      };
      return { round, pass };
    },
  };
}

export async function admitAll(console: ApiClient) {
  const needs = (await console.call(listNeeds)).map(({ key }) => ({ key }));
  await console.call(admitNeeds, { body: { needs } });
}

/** A checklist of OK-or-Fail checks. A label always has the same id. */
export function checklistOf(...labels: string[]) {
  const idOf = (label: string) =>
    `00000000-0000-4000-8000-${Buffer.from(label.padEnd(6)).toString('hex').slice(0, 12)}`;
  const checks = labels.map((label) => ({ id: idOf(label), kind: 'status' as const, label }));
  return { title: 'Boiler round', sections: [{ id: idOf('Boiler'), title: 'Boiler', checks }] };
}

/** Each receipt in a site's log, oldest first. */
export async function receiptsIn(db: Db, siteId: string) {
  const receipts = and(eq(log.siteId, siteId), isNotNull(log.outcome));
  const events = await db.select().from(log).where(receipts).orderBy(log.seq);
  return events.map(({ requestId, outcome, data }) => {
    const { by, flags, time } = JSON.parse(data);
    return { requestId, outcome, by: by?.name, flags, time };
  });
}
