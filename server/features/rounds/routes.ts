import { and, eq, inArray, type SQL, sql } from 'drizzle-orm';
import type { Page, QueryOf } from '../../../shared/api/endpoint.ts';
import {
  getOversight,
  getRound,
  listRounds,
  listUnvouchedRounds,
  type RoundSummary,
} from '../../../shared/rounds/api.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { inSnapshot } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { pager } from '../../platform/page.ts';
import { readRoundRecord, summariseRounds } from './records.ts';
import { hasUnvouchedWork, rounds } from './tables.ts';

/** Rounds run by when they were walked. Many can share a time, so `before` names a round. */
async function pageOfRounds(
  { db, now }: Deps,
  siteId: string,
  where: SQL | undefined,
  query: QueryOf<typeof listRounds>,
): Promise<Page<RoundSummary>> {
  const { limit, page } = pager(rounds.firstSeq, query);
  const ofChecklist = query.checklistId ? eq(rounds.checklistId, query.checklistId) : undefined;
  const earlier =
    query.before === undefined
      ? undefined
      : sql`(${rounds.atMs}, ${rounds.firstSeq}) < (
          select at_ms, first_seq from ${rounds} as last
          where last.site_id = ${siteId} and last.first_seq = ${query.before})`;
  const summaries = await summariseRounds(
    db,
    siteId,
    and(where, ofChecklist, earlier),
    limit,
    now(),
  );
  const ids = summaries.map(({ id }) => id);
  const keys = await db
    .select({ id: rounds.id, firstSeq: rounds.firstSeq })
    .from(rounds)
    .where(and(eq(rounds.siteId, siteId), inArray(rounds.id, ids)));
  return page(
    summaries,
    (summary) => found(keys.find(({ id }) => id === summary.id)).firstSeq,
    (summary) => summary,
  );
}

export const roundRoutes: Route[] = [
  route(listRounds, ({ deps, params, query }) =>
    pageOfRounds(deps, params.siteId, undefined, query),
  ),

  route(listUnvouchedRounds, ({ deps, params, query }) =>
    pageOfRounds(deps, params.siteId, hasUnvouchedWork, query),
  ),

  route(getOversight, async ({ deps, params }) => {
    const [row] = await deps.db
      .select({ oversight: rounds.oversight })
      .from(rounds)
      .where(and(eq(rounds.siteId, params.siteId), eq(rounds.id, params.roundId)));
    return found(row).oversight;
  }),

  route(getRound, ({ deps, params }) =>
    inSnapshot(deps.db, (db) => readRoundRecord(db, params.siteId, params.roundId, deps.now())),
  ),
];
