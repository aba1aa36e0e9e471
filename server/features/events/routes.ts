import { and, eq, gt } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import { followEvents, type SiteEvent } from '../../../shared/events/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { logHolds } from '../../core/log/chain.ts';
import { dataOf } from '../../core/log/read-events.ts';
import { readPage } from '../../core/log/read-page.ts';
import { type LogEvent, log } from '../../core/log/tables.ts';
import { inSnapshot } from '../../platform/database.ts';

function toSiteEvent(stored: LogEvent): SiteEvent {
  const { seq, atMs, actorKind, actorId, actorName, subject, outcome, hash } = stored;
  const actor = { kind: actorKind, id: actorId, name: actorName };
  const [data, request] = [dataOf(stored), JSON.parse(stored.request ?? 'null')];
  return { seq, atMs, type: stored.type, actor, subject, data, outcome, request, hash };
}

export const eventRoutes: Route[] = [
  route(followEvents, ({ deps, params: { siteId }, query: { cursor, limit = 200 } }) =>
    inSnapshot(deps.db, async (db) => {
      const [seq = '0', hash = ''] = cursor?.split('.') ?? [];
      const after = { seq: Number(seq), hash };
      if (cursor && !(await logHolds(db, siteId, after))) {
        throw new Problem('stale', 'The log no longer has this event. Go on from an earlier one.');
      }
      const later = and(eq(log.siteId, siteId), gt(log.seq, after.seq));
      const page = await readPage(db, later, limit);
      const events = page.events.map(toSiteEvent);
      const last = events.at(-1) ?? after;
      return { events, cursor: `${last.seq}.${last.hash}`, more: page.more };
    }),
  ),
];
