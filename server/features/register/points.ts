import { and, desc, eq, sql } from 'drizzle-orm';
import { valueCredit } from '../../../shared/answers/credits.ts';
import type { Page, PageQuery } from '../../../shared/api/endpoint.ts';
import { formulaOf, limitFormulasOf } from '../../../shared/checklists/formulas/links.ts';
import { placesByCheck } from '../../../shared/checklists/places.ts';
import { unitOf } from '../../../shared/checklists/value-text.ts';
import { inputsOf } from '../../../shared/checks/formula.ts';
import type { Point } from '../../../shared/equipment/register.ts';
import { byTitle } from '../../../shared/names.ts';
import { outageOf } from '../../../shared/outages/outage.ts';
import {
  asRead,
  isInUnit,
  type ReadRound,
  readAtMs,
  readingIn,
} from '../../../shared/readings/reading.ts';
import { type MachinePoint, RECENT_READINGS } from '../../../shared/register/machine-api.ts';
import { groupBy } from '../../../shared/register/tree.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import type { Db } from '../../platform/database.ts';
import { answers } from '../answers/tables.ts';
import { checklists } from '../checklists/tables.ts';
import { outagesBetween } from '../outages/outages.ts';
import { withReadings } from '../rounds/read-rounds.ts';
import { rounds } from '../rounds/tables.ts';
import type { Reader } from '../tasks/details.ts';

/** How far back a check's answers are looked for, so that years of history cost no more. */
const ROUNDS_SEARCHED = 1000;

/** The checklist's last few rounds, and the last few in which each of these checks was answered. */
async function recentRounds(
  db: Db,
  siteId: string,
  checklistId: string,
  checkIds: string[],
): Promise<ReadRound[]> {
  const searched = db
    .select({ id: rounds.id })
    .from(rounds)
    .where(and(eq(rounds.siteId, siteId), eq(rounds.checklistId, checklistId)))
    .orderBy(desc(rounds.atMs), desc(rounds.firstSeq))
    .limit(ROUNDS_SEARCHED);
  // A subquery for a value is run row by row and in order, so each search ends when it has enough.
  const found = await db.execute<{ round: Round }>(sql`
    with searched as materialized (select array(${searched}) as ids)
    select round from ${rounds} where site_id = ${siteId} and id = any(array(
      select unnest(ids[1:${sql.raw(String(RECENT_READINGS))}]) from searched
      union
      select answered.id from searched, unnest(${sql.param(checkIds)}::uuid[]) as wanted(check_id), lateral (
        select each.id from unnest(ids) as each(id)
        where (
          select value is not null from ${answers}
          where site_id = ${siteId} and round_id = each.id and check_id = wanted.check_id
        )
        limit ${RECENT_READINGS}
      ) as answered))`);
  return withReadings(db, {
    siteId,
    checklistId,
    checkIds,
    rounds: found.map(({ round }) => round),
  });
}

function answerIn(round: ReadRound, checkId: string): MachinePoint['latest'] {
  const { confirms, worked } = asRead(round, checkId);
  const [first] = confirms;
  const version = first?.value && round.versionOf(first.checklistVersion);
  const check = version && (worked?.resolved ?? placesByCheck(version).get(checkId)?.check);
  if (!first || !check) return undefined;
  const atMs = readAtMs(valueCredit(first), round.finished);
  return { roundId: round.id, check, confirms, atMs, inConflict: round.isInConflict(checkId) };
}

function historyOf(
  { checks }: Point,
  recent: Map<string, ReadRound[]>,
): Pick<MachinePoint, 'latest' | 'readings'> {
  // Answers whose clock was in doubt can share one time, and then go by their arrival.
  const answered = checks
    .flatMap(({ checklistId, checkId }) =>
      (recent.get(checklistId) ?? []).flatMap((round) => {
        const answer = answerIn(round, checkId);
        const seq = answer?.confirms[0]?.seq ?? 0;
        return answer ? [{ answer, seq, reading: readingIn(round, checkId) }] : [];
      }),
    )
    .sort((a, b) => a.answer.atMs - b.answer.atMs || a.seq - b.seq);
  const readings = answered
    .flatMap(({ reading }) => reading ?? [])
    .filter((each) => isInUnit(each, unitOf(checks[0].check)));
  return { latest: answered.at(-1)?.answer, readings: readings.slice(-RECENT_READINGS) };
}

/** `before` is the number of points that earlier pages had. */
export async function pageOfPoints(
  { db, siteId, nowMs }: Reader,
  all: Point[],
  { before = 0, limit = 50 }: PageQuery,
): Promise<Page<MachinePoint>> {
  const points = all.slice(before, before + limit);
  const checks = points.flatMap((point) => point.checks);
  const recent = new Map<string, ReadRound[]>();
  for (const [id, asked] of groupBy(checks, ({ checklistId }) => checklistId)) {
    // A calculated reading is in the rounds that its inputs are in.
    const checkIds = asked.flatMap(({ checkId, check }) => [
      checkId,
      ...inputsOf(formulaOf(check) ?? []),
    ]);
    recent.set(id, await recentRounds(db, siteId, id, checkIds));
  }
  const lists = await db.select().from(checklists).where(eq(checklists.siteId, siteId));
  const outages = await outagesBetween(db, siteId, nowMs, nowMs);

  const items = points.map((point) => ({
    ...historyOf(point, recent),
    checks: point.checks
      .map(({ checklistId, checkId, section, check }) => {
        const { title = '', retired = false } = lists.find(({ id }) => id === checklistId) ?? {};
        const outage = outageOf(outages, { checklistId, sectionId: section.id, checkId }, nowMs);
        const isRelative = limitFormulasOf(check).length > 0;
        return { checklistId, title, retired, check, outage, ...(isRelative && { section }) };
      })
      .sort((a, b) => Number(a.retired) - Number(b.retired) || byTitle(a, b)),
  }));
  return { items, next: before + limit < all.length ? before + limit : null };
}
