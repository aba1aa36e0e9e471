import { and, asc, desc, eq, gt, gte, lt, lte, type SQL, sql } from 'drizzle-orm';
import type { CheckRef } from '../../../shared/checklists/places.ts';
import { type Reading, type ReadRound, readingIn } from '../../../shared/readings/reading.ts';
import { LOOK_BACK } from '../../../shared/readings/use.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import type { Db } from '../../platform/database.ts';
import { answers } from '../answers/tables.ts';
import { withReadings } from './read-rounds.ts';
import { rounds } from './tables.ts';

export interface Span {
  fromMs: number;
  toMs: number;
  /** Also the few after it, whose use depends on those within. */
  withLater?: boolean;
}

/** The rounds of the span in which a check was read, and the last few before it. */
async function roundsRead(db: Db, siteId: string, check: CheckRef, span: Span): Promise<Round[]> {
  // A subquery, and not a join, so that the rounds are walked by their index and only so far.
  const wasRead = sql`(select a.value ? 'reading' from ${answers} as a where a.site_id = ${siteId}
    and a.round_id = ${rounds}.id and a.check_id = ${check.checkId})`;
  const read = (order: typeof asc, limit: number, ...when: SQL[]): Promise<{ round: Round }[]> =>
    db
      .select({ round: rounds.round })
      .from(rounds)
      .where(
        and(eq(rounds.siteId, siteId), eq(rounds.checklistId, check.checklistId), ...when, wasRead),
      )
      .orderBy(order(rounds.atMs))
      .limit(limit);
  const { atMs } = rounds;
  const found = await Promise.all([
    read(desc, Number.MAX_SAFE_INTEGER, gte(atMs, span.fromMs), lte(atMs, span.toMs)),
    // One more, since the round in hand was begun before its reading.
    read(desc, LOOK_BACK + 1, lt(atMs, span.fromMs)),
    span.withLater ? read(asc, LOOK_BACK, gt(atMs, span.toMs)) : [],
  ]);
  return found.flat().map(({ round }) => round);
}

/**
 * For each of these checks, all of its rounds that bear on use within a span. Each checklist's
 * versions and answers are read once, however many meters it has.
 */
export async function meterRounds(
  db: Db,
  siteId: string,
  checks: CheckRef[],
  span: Span,
): Promise<(check: CheckRef) => ReadRound[]> {
  const byChecklist = new Map<string, ReadRound[]>();
  for (const checklistId of new Set(checks.map((check) => check.checklistId))) {
    const own = checks.filter((check) => check.checklistId === checklistId);
    const checkIds = [...new Set(own.map(({ checkId }) => checkId))];
    const found = await Promise.all(
      checkIds.map((checkId) => roundsRead(db, siteId, { checklistId, checkId }, span)),
    );
    const walked = [...new Map(found.flat().map((round) => [round.id, round])).values()];
    const wanted = { siteId, checklistId, checkIds, rounds: walked };
    byChecklist.set(checklistId, await withReadings(db, wanted));
  }
  return ({ checklistId }) => byChecklist.get(checklistId) ?? [];
}

/** The readings of `meterRounds`. */
export async function meterReadings(
  ...wanted: Parameters<typeof meterRounds>
): Promise<(check: CheckRef) => Reading[]> {
  const roundsOf = await meterRounds(...wanted);
  return (check) => roundsOf(check).flatMap((round) => readingIn(round, check.checkId) ?? []);
}
