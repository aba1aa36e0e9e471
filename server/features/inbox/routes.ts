import { getInbox, type Inbox } from '../../../shared/inbox/api.ts';
import type { Reason } from '../../../shared/inbox/need.ts';
import { type Route, route } from '../../core/api/route.ts';
import { inSnapshot } from '../../platform/database.ts';
import { readInbox } from './read-inbox.ts';

export const inboxRoutes: Route[] = [
  route(getInbox, async ({ deps, params, query: { reason, offset = 0, limit = 50 } }) => {
    const all = await inSnapshot(deps.db, (db) => readInbox(db, params.siteId, deps.now()));
    const counts = new Map<Reason, Inbox['counts'][number]>();
    for (const { reason, urgency } of all) {
      const tally = counts.get(reason) ?? { reason, urgency, count: 0 };
      counts.set(reason, { ...tally, count: tally.count + 1 });
    }
    const asked = reason ? all.filter((item) => item.reason === reason) : all;
    const items = asked.slice(offset, offset + limit);
    return { counts: [...counts.values()], total: all.length, items };
  }),
];
