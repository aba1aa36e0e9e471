import { and, desc, eq } from 'drizzle-orm';
import {
  getFinding,
  getRaisedFindings,
  listFindingEntries,
  listOwners,
} from '../../../shared/findings/api.ts';
import { worstFindingsFirst } from '../../../shared/inbox/rule.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { pager } from '../../platform/page.ts';
import { matching } from './matching.ts';
import { ownersAt } from './owners.ts';
import { readFinding } from './store.ts';
import { findingEntries, findings } from './tables.ts';

const PRESSING_SHOWN = 5;

export const findingRoutes: Route[] = [
  route(getRaisedFindings, async ({ deps: { db }, params }) => {
    const rows = await db
      .select({ finding: findings.finding })
      .from(findings)
      .where(await matching(db, params.siteId, { status: 'raised' }));
    const raised = worstFindingsFirst(rows.map(({ finding }) => finding));
    return { count: raised.length, pressing: raised.slice(0, PRESSING_SHOWN) };
  }),

  route(listOwners, ({ deps, params }) => ownersAt(deps.db, params.siteId)),

  route(getFinding, async ({ deps, params }) =>
    found(await readFinding(deps.db, params.siteId, params.findingId)),
  ),

  route(listFindingEntries, async ({ deps: { db }, params: { siteId, findingId }, query }) => {
    const { id } = found(await readFinding(db, siteId, findingId));
    const { where, limit, page } = pager(findingEntries.seq, query);
    const rows = await db
      .select({ seq: findingEntries.seq, entry: findingEntries.entry })
      .from(findingEntries)
      .where(and(eq(findingEntries.siteId, siteId), eq(findingEntries.findingId, id), where))
      .orderBy(desc(findingEntries.seq))
      .limit(limit);
    return page(
      rows,
      (row) => row.seq,
      (row) => row,
    );
  }),
];
