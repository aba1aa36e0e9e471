import { and, eq, lt, sql } from 'drizzle-orm';
import { listRejected, loadRequests, submitRequests, sync } from '../../shared/sync/api.ts';
import { withFilings } from '../answers/filing.ts';
import { type Route, route } from '../http/route.ts';
import { readPage } from '../log/read-page.ts';
import { log } from '../log/tables.ts';
import { writeSite } from '../log/write-site.ts';
import { arrive } from './arrival.ts';
import { callOffsetMs } from './origin.ts';
import { receiptOf } from './receipts.ts';
import { submit } from './submit.ts';
import { syncTablet } from './sync-tablet.ts';

export const syncRoutes: Route[] = [
  route(sync, ({ deps, caller, body }) => syncTablet(deps, caller, body)),

  route(submitRequests, ({ deps, caller, params, body }) => {
    const clockOffsetMs = callOffsetMs(body, deps.now());
    return writeSite(deps, params.siteId, caller, async (write) => ({
      receipts: await submit(write, { clockOffsetMs }, body.requests.map(arrive)),
    }));
  }),

  route(loadRequests, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, async (write) => ({
      receipts: await submit(
        write,
        { tablet: body.tablet, times: body.times },
        body.requests.map(arrive),
      ),
    })),
  ),

  route(listRejected, async ({ deps, params, query: { before, limit = 50 } }) => {
    const earlier = before === undefined ? undefined : lt(log.seq, before);
    const rejected = and(eq(log.siteId, params.siteId), sql`outcome = 'rejected'`, earlier);
    const { events, more } = await readPage(deps.db, rejected, limit, 'newest');
    const items = events.map((event) => ({
      receipt: receiptOf(event),
      receivedAtMs: event.atMs,
      senderName: event.actorName,
      request: event.request ?? '',
    }));
    const next = (more && events.at(-1)?.seq) || null;
    return { items: await withFilings(deps.db, params.siteId, items), next };
  }),
];
