import { and, eq, gte, lt, type SQL, sql } from 'drizzle-orm';
import type { Confirm } from '../../../shared/answers/answer.ts';
import { valueCredit } from '../../../shared/answers/credits.ts';
import { Problem } from '../../../shared/api/problems.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { LONGEST_WINDOW_DAYS } from '../../../shared/schedules/recurrence.ts';
import { authorName, type Stamp, trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { DAY_MS } from '../../../shared/time.ts';
import {
  MAX_TREND_POINTS,
  type Trend,
  type TrendLimits,
  type TrendPoint,
} from '../../../shared/trends/api.ts';
import type { Db } from '../../platform/database.ts';
import { answers, hasConflict } from '../answers/tables.ts';
import { checklistVersions } from '../checklists/tables.ts';
import { rounds } from '../rounds/tables.ts';

export interface TrendQuery {
  siteId: string;
  checklistId: string;
  checkId: string;
  fromMs: number;
  toMs: number;
}

function readAtMs(read: Stamp, finished: Stamp | null): number {
  const finishedAtMs = finished ? trustedTimeMs(finished) : Infinity;
  return Math.min(trustedTimeMs(read), read.paper ? Infinity : finishedAtMs);
}

/** Finds the period's rounds by their index, then each one's answer by its key. */
async function readPoints(db: Db, query: TrendQuery): Promise<TrendPoint[]> {
  const { siteId, checklistId, checkId, fromMs, toMs } = query;
  const answer = db
    .select({
      confirm: sql<Confirm>`${answers.standing}->0`.as('confirm'),
      inConflict: sql<boolean>`${hasConflict}`.as('in_conflict'),
    })
    .from(answers)
    .where(
      and(
        eq(answers.siteId, rounds.siteId),
        eq(answers.roundId, rounds.id),
        eq(answers.checkId, checkId),
        sql`${answers.value} ? 'reading'`,
      ),
    )
    // The limit keeps the planner from a join that would walk every answer of the site.
    .limit(1)
    .as('answer');
  const rows = await db
    .select({
      roundId: rounds.id,
      finished: sql<Stamp | null>`${rounds.round}->'finished'`,
      confirm: answer.confirm,
      inConflict: answer.inConflict,
    })
    .from(rounds)
    .crossJoinLateral(answer)
    .where(
      and(
        eq(rounds.siteId, siteId),
        eq(rounds.checklistId, checklistId),
        // A round is filed under its window's opening, which may be long before it was walked.
        gte(rounds.atMs, fromMs - LONGEST_WINDOW_DAYS * DAY_MS),
        lt(rounds.atMs, toMs),
      ),
    );

  const points = rows.flatMap(({ roundId, finished, confirm, inConflict }) => {
    const { value, checklistVersion, abnormal, decimals } = confirm;
    const read = valueCredit(confirm);
    const atMs = readAtMs(read, finished);
    if (!value || !('reading' in value) || atMs < fromMs || atMs >= toMs) return [];
    return {
      roundId,
      atMs,
      reading: value.reading,
      decimals,
      checklistVersion,
      abnormal,
      byName: authorName(read),
      inConflict,
    };
  });
  if (points.length > MAX_TREND_POINTS) {
    throw new Problem(
      'invalid',
      `There are over ${MAX_TREND_POINTS} readings; shorten the period.`,
    );
  }
  return points.sort((a, b) => a.atMs - b.atMs);
}

async function readLimits(db: Db, query: TrendQuery, points: TrendPoint[]): Promise<TrendLimits[]> {
  const { siteId, checklistId, checkId, fromMs, toMs } = query;
  const { version, publishedAtMs, content } = checklistVersions;
  const ofChecklist = and(
    eq(checklistVersions.siteId, siteId),
    eq(checklistVersions.checklistId, checklistId),
  );
  const all = await db
    .select({ version, publishedAtMs })
    .from(checklistVersions)
    .where(ofChecklist)
    .orderBy(publishedAtMs, version);
  if (all.length === 0) throw new Problem('not_found');

  const currentAt = (atMs: number): number =>
    all.findLast((each) => each.publishedAtMs <= atMs)?.version ?? 1;
  const wanted = [
    currentAt(fromMs),
    currentAt(toMs),
    ...points.map((each) => each.checklistVersion),
  ];
  const check: SQL<Check | null> = sql`jsonb_path_query_first(
    ${content}, '$.sections[*].checks[*] ? (@.id == $id)', jsonb_build_object('id', ${checkId}::text))`;
  const rows = await db
    .select({ version, publishedAtMs, check })
    .from(checklistVersions)
    .where(
      and(ofChecklist, gte(version, Math.min(...wanted)), lt(version, Math.max(...wanted) + 1)),
    )
    .orderBy(version);
  return rows.map(({ check, ...published }) => {
    const { unit, normal } = measureOf(check) ?? {};
    return { ...published, unit, normal };
  });
}

export async function readTrend(db: Db, query: TrendQuery): Promise<Trend> {
  const points = await readPoints(db, query);
  return { points, limits: await readLimits(db, query, points) };
}
