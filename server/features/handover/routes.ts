import { and, desc, eq } from 'drizzle-orm';
import { listHandovers } from '../../../shared/handover/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { pager } from '../../platform/page.ts';
import { handovers } from './tables.ts';

export const handoverRoutes: Route[] = [
  route(listHandovers, async ({ deps, params, query }) => {
    const { where, limit, page } = pager(handovers.firstSeq, query);
    const rows = await deps.db
      .select()
      .from(handovers)
      .where(
        and(
          eq(handovers.siteId, params.siteId),
          query.id ? eq(handovers.id, query.id) : undefined,
          where,
        ),
      )
      .orderBy(desc(handovers.firstSeq))
      .limit(limit);
    return page(
      rows,
      (row) => row.firstSeq,
      (row) => row.handover,
    );
  }),
];
