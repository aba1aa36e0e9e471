import { and, eq, lt, sql } from 'drizzle-orm';
import { fileRejected } from '../../../shared/answers/api.ts';
import { listRejected, loadRequests, submitRequests, sync } from '../../../shared/protocol/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { readPage } from '../../core/log/read-page.ts';
import { log } from '../../core/log/tables.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { arrive } from '../../core/sync/arrival.ts';
import { callOffsetMs } from '../../core/sync/origin.ts';
import { receiptOf } from '../../core/sync/receipts.ts';
import { submit } from '../../core/sync/submit.ts';
import { INTAKE } from './features.ts';
import { file, withFilings } from './filing.ts';
import { syncTablet } from './sync-tablet.ts';

export const syncRoutes: Route[] = [
  route(sync, ({ deps, caller, body }) => syncTablet(deps, caller, body)),

  route(submitRequests, ({ deps, caller, params, body }) => {
    const clockOffsetMs = callOffsetMs(body, deps.now());
    return writeSite(deps, params.siteId, caller, async (write) => ({
      receipts: await submit(INTAKE, write, { clockOffsetMs }, body.requests.map(arrive)),
    }));
  }),

  route(loadRequests, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, async (write) => ({
      receipts: await submit(
        INTAKE,
        write,
        { tablet: body.tablet, times: body.times },
        body.requests.map(arrive),
      ),
    })),
  ),

  route(fileRejected, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, async (write) => ({
      receipts: await file(write, body.filings),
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
