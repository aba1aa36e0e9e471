import { and, desc, eq, sql } from 'drizzle-orm';
import {
  getFinding,
  getRaisedFindings,
  listFindingEntries,
  listOwners,
} from '../../../shared/findings/api.ts';
import { SEVERITIES } from '../../../shared/findings/finding.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { pager } from '../../platform/page.ts';
import { matching, severityOf } from './matching.ts';
import { ownersAt } from './owners.ts';
import { readFinding } from './store.ts';
import { findingEntries, findings } from './tables.ts';

const PRESSING_SHOWN = 5;

export const findingRoutes: Route[] = [
  route(getRaisedFindings, async ({ deps: { db }, params }) => {
    const rank = sql`array_position(${sql.param(SEVERITIES)}::text[], ${severityOf})`;
    // In the order of `byUrgency`, so that five High findings cannot hide a critical one.
    const stands = sql`not finding ? 'corrected'`;
    const isCritical = sql`coalesce(${stands} and finding->'sightings'->-1 ? 'critical', false)`;
    const rows = await db
      .select({ finding: findings.finding, count: sql<number>`(count(*) over ())::int` })
      .from(findings)
      .where(await matching(db, params.siteId, { status: 'raised' }))
      .orderBy(desc(isCritical), desc(rank), desc(stands), desc(findings.seq))
      .limit(PRESSING_SHOWN);
    return { count: rows[0]?.count ?? 0, pressing: rows.map((row) => row.finding) };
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
