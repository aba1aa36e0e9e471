import { and, eq, lt, sql } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import { listRejected, loadRequests, submitRequests, sync } from '../../../shared/protocol/api.ts';
import { admitNeeds } from '../../../shared/restores/api.ts';
import { onlyLacked } from '../../../shared/sync/receipt.ts';
import { type Route, route } from '../../core/api/route.ts';
import { readPage } from '../../core/log/read-page.ts';
import { log } from '../../core/log/tables.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { arrive } from '../../core/sync/arrival.ts';
import { callOffsetMs } from '../../core/sync/origin.ts';
import { receiptOf } from '../../core/sync/receipts.ts';
import { sealsOf } from '../../core/sync/seals.ts';
import { submit } from '../../core/sync/submit.ts';
import { takesWorkOf } from '../../features/devices/enrolment.ts';
import { admit } from '../../features/restores/consent.ts';
import { noteMissing } from '../../features/restores/lost-work.ts';
import { takeBack } from '../../features/restores/take-back.ts';
import { INTAKE } from './features.ts';
import { syncTablet } from './sync-tablet.ts';
import { takeIn } from './take-in.ts';
import { appliedAs, tryRejectedAgain } from './try-again.ts';

export const syncRoutes: Route[] = [
  route(sync, ({ deps, caller, body }) => syncTablet(deps, caller, body)),

  route(submitRequests, ({ deps, caller, params, body }) => {
    const origin = { clockOffsetMs: callOffsetMs(body, deps.now()) };
    return writeSite(deps, params.siteId, caller, async (write) => {
      const { receipts } = await submit(INTAKE, write, origin, body.requests.map(arrive));
      return { receipts };
    });
  }),

  route(loadRequests, async ({ deps, caller, params: { siteId }, body }) => {
    const { tablet, times, rows = [], heardOf = [] } = body;
    if (!(await takesWorkOf(deps.db, siteId, body.siteId ?? siteId)))
      throw new Problem('other_site');
    const seals = await sealsOf(deps.db);
    const { receipts } = await writeSite(deps, siteId, caller, async (write) => {
      await takeBack(write, seals, { name: tablet.name }, rows);
      await noteMissing(write, heardOf);
      const taken = await takeIn(
        write,
        { tablet, times, fromFile: true },
        body.requests.map(arrive),
      );
      // No tablet will send these again, so the console must ask for the file.
      const work = {
        type: 'file',
        atMs: write.nowMs,
        byName: caller.name,
        atLeast: false,
      } as const;
      await noteMissing(write, [
        { ...work, tabletName: tablet.name, requestIds: taken.waitingIds },
      ]);
      return taken;
    });
    if (rows.length > 0) await tryRejectedAgain(deps, siteId);
    return { receipts };
  }),

  route(admitNeeds, async ({ deps, caller, params, body }) => {
    await writeSite(deps, params.siteId, caller, (write) => admit(write, body));
    await tryRejectedAgain(deps, params.siteId);
    return {};
  }),

  route(listRejected, async ({ deps, params, query: { before, limit = 50 } }) => {
    const earlier = before === undefined ? undefined : lt(log.seq, before);
    const rejected = and(eq(log.siteId, params.siteId), sql`outcome = 'rejected'`, earlier);
    const { events, more } = await readPage(deps.db, rejected, limit, 'newest');
    const ids = events.flatMap(({ requestId }) => requestId ?? []);
    const applied = await appliedAs(deps.db, params.siteId, ids);
    const items = events.map((event) => ({
      receipt: receiptOf(event),
      receivedAtMs: event.atMs,
      senderName: event.actorName,
      request: event.request ?? '',
      applied: onlyLacked(receiptOf(event)) && applied.has(event.requestId ?? ''),
    }));
    const next = (more && events.at(-1)?.seq) || null;
    return { items, next };
  }),
];
