import { and, desc, eq, inArray, not, type SQL, sql } from 'drizzle-orm';
import {
  type FindingFilter,
  getFinding,
  getRaisedFindings,
  listFindingEntries,
  listFindings,
  listOwners,
} from '../../../shared/findings/api.ts';
import { SEVERITIES } from '../../../shared/findings/finding.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import type { Db } from '../../platform/database.ts';
import { pager } from '../../platform/page.ts';
import { holdsText } from '../../platform/plain-text.ts';
import { onEquipment } from './on-equipment.ts';
import { ownersAt } from './owners.ts';
import { readFinding } from './store.ts';
import { findingEntries, findings, isOpen, isRaised } from './tables.ts';

const PRESSING_SHOWN = 5;

const severityOf = sql`finding ->> 'severity'`;
const searchable = sql`concat_ws(' ', finding ->> 'title', finding ->> 'place', finding ->> 'assignee')`;
const STATUSES = {
  open: isOpen,
  raised: isRaised,
  closed: not(isOpen),
};

function matching(db: Db, siteId: string, filter: FindingFilter): SQL | undefined {
  const { status, severity, search, roundId } = filter;
  const seenIn = (id: string): SQL =>
    inArray(
      findings.id,
      db
        .select({ id: findingEntries.findingId })
        .from(findingEntries)
        .where(and(eq(findingEntries.siteId, siteId), eq(findingEntries.roundId, id))),
    );
  return and(
    eq(findings.siteId, siteId),
    status && STATUSES[status],
    severity && eq(severityOf, severity),
    search ? holdsText(searchable, search.trim()) : undefined,
    roundId ? seenIn(roundId) : undefined,
  );
}

export const findingRoutes: Route[] = [
  route(listFindings, async ({ deps: { db }, params, query }) => {
    const { where, limit, page } = pager(findings.firstSeq, query);
    const { equipmentId } = query;
    const on = equipmentId ? await onEquipment(db, params.siteId, equipmentId) : undefined;
    const rows = await db
      .select()
      .from(findings)
      .where(and(matching(db, params.siteId, query), on, where))
      .orderBy(desc(findings.firstSeq))
      .limit(limit);
    return page(
      rows,
      (row) => row.firstSeq,
      (row) => row.finding,
    );
  }),

  route(getRaisedFindings, async ({ deps: { db }, params }) => {
    const rank = sql`array_position(${sql.param(SEVERITIES)}::text[], ${severityOf})`;
    // In the order of `byUrgency`, so that five High findings cannot hide a critical one.
    const stands = sql`not finding ? 'corrected'`;
    const isCritical = sql`coalesce(${stands} and finding->'sightings'->-1 ? 'critical', false)`;
    const rows = await db
      .select({ finding: findings.finding, count: sql<number>`(count(*) over ())::int` })
      .from(findings)
      .where(matching(db, params.siteId, { status: 'raised' }))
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
