import { randomUUID } from 'node:crypto';
import type { AppDeps } from '../../server/core/api/route.ts';
import { writeSite } from '../../server/core/log/write-site.ts';
import { enrol, issueEnrolCode } from '../../server/features/devices/enrolment.ts';
import { addSite } from '../../server/features/members/add-site.ts';
import { createOperator } from '../../server/features/operators/operators.ts';
import { publish } from '../../server/features/publishing/publish.ts';
import { createCallQueue } from '../../server/platform/http/call-queue.ts';
import { createLogger } from '../../server/platform/logger.ts';
import { newRound } from '../../server/testing/client.ts';
import { UNLIMITED } from '../../server/testing/unlimited.ts';
import type { SyncResponse } from '../../shared/protocol/api.ts';
import type { Fetch } from '../../web/api/call.ts';
import { readSettled } from '../../web/store/outbox.ts';
import { saveEnrolment } from '../../web/store/start-afresh.ts';
import { openTestTablet } from '../../web/store/testing/tablet.ts';
import { type SimDatabase, SUPERVISOR } from './database.ts';
import { pagedApp } from './paged-app.ts';

/** The signal is lost after this many calls. */
export function failAfter(calls: number, fetch: Fetch): Fetch {
  let made = 0;
  return (path, init) =>
    made++ < calls ? fetch(path, init) : Promise.reject(new TypeError('Failed to fetch'));
}

/** The server answers, but its response arrives only once it is released. */
export function holdResponse(fetch: Fetch) {
  let answer = (_response: SyncResponse): void => {};
  let release = (): void => {};
  const answered = new Promise<SyncResponse>((resolve) => {
    answer = resolve;
  });
  const held: Fetch = async (path, init) => {
    const response = await fetch(path, init);
    const body = await response.clone().json();
    return new Promise((resolve) => {
      release = () => resolve(response);
      answer(body);
    });
  };
  return { fetch: held, answered, release: () => release() };
}

/** Two tablets in one round of three checks, for a test that scripts every step by hand. */
export async function openTwoTablets(database: SimDatabase, pageRows = 1000) {
  const deps = {
    db: database.db,
    logger: createLogger('silent'),
    now: Date.now,
    newId: randomUUID,
    queueCall: createCallQueue(),
    ...UNLIMITED,
  };
  const app = pagedApp(deps as AppDeps, pageRows);
  const fetch: Fetch = async (path, init) => app.request(path, init);
  const admin = { kind: 'user', ...SUPERVISOR } as const;
  const site = await addSite(deps, admin, { name: 'Sample plant', timeZone: 'UTC' });
  const checks = [1, 2, 3].map(
    (number) => ({ id: randomUUID(), kind: 'status', label: `Pump ${number}` }) as const,
  );
  const content = {
    title: 'Sample round',
    sections: [{ id: randomUUID(), title: 'Pumps', checks }],
  };
  const { round, operator } = await writeSite(deps, site.id, admin, async (write) => ({
    round: newRound(await publish(write, randomUUID(), 0, content)),
    operator: await createOperator(write, 'Operator A', '1111'),
  }));

  async function addTablet(name: string) {
    const disk = { commitsLeft: Infinity };
    const tablet = await openTestTablet(fetch, ({ read, write }) => ({
      read,
      write: (stores, work) =>
        disk.commitsLeft-- > 0
          ? write(stores, work)
          : Promise.reject(new Error('The page has died')),
    }));
    const { code } = await writeSite(deps, site.id, admin, issueEnrolCode);
    await saveEnrolment(tablet.store, await enrol(deps, { code, name }));
    const view = (check: number) => tablet.screen().answer(round.id, checks[check]?.id ?? '');
    return {
      ...tablet,
      disk,
      tap(status: 'ok' | 'fail', check = 0) {
        const body = {
          round,
          checkId: checks[check]?.id ?? '',
          value: { status },
          seen: view(check).seen,
        };
        return tablet.record({ operatorId: operator.id }, [{ kind: 'confirm', body }]);
      },
      /** The first check's value and state. */
      shows: () => `${Object.values(view(0).value ?? ['blank'])}, ${view(0).state}`,
      receipts: async () => (await readSettled(tablet.store, 10)).map(({ receipt }) => receipt),
    };
  }

  const [a, b] = [await addTablet('A'), await addTablet('B')];
  await a.drain();
  await b.drain();
  /** Gives the function that restores this backup. */
  async function backUp() {
    const copy = await database.copy(site.id);
    return () => database.rewind(site.id, copy);
  }
  return { a, b, fetch, backUp };
}
