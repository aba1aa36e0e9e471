import { and, eq, gte, lt, type SQL, sql } from 'drizzle-orm';
import { valueCredit } from '../../../shared/answers/credits.ts';
import { refusal } from '../../../shared/api/causes.ts';
import { Problem } from '../../../shared/api/problems.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { checksOfPoint } from '../../../shared/equipment/register.ts';
import { asRead, readingIn } from '../../../shared/readings/reading.ts';
import { usesByRound } from '../../../shared/readings/use.ts';
import { authorName, type Stamp } from '../../../shared/sync/stamp.ts';
import {
  MAX_TREND_POINTS,
  type Trend,
  type TrendLimits,
  type TrendPoint,
} from '../../../shared/trends/api.ts';
import type { Db } from '../../platform/database.ts';
import { checklistVersions } from '../checklists/tables.ts';
import { readRegister } from '../equipment/read-register.ts';
import { meterReadings } from '../rounds/meter-readings.ts';
import { withReadings } from '../rounds/read-rounds.ts';
import { rounds } from '../rounds/tables.ts';
import { mayBeWalkedIn } from '../windows/long-rounds.ts';

export interface TrendQuery {
  siteId: string;
  checklistId: string;
  checkId: string;
  fromMs: number;
  toMs: number;
}

async function readCheck(db: Db, query: TrendQuery): Promise<TrendPoint[]> {
  const { siteId, checklistId, checkId, fromMs, toMs } = query;
  const walked = await db
    .select({
      id: rounds.id,
      finished: sql<Stamp | undefined>`${rounds.round}->'finished'`,
      checklistVersions: sql<number[]>`${rounds.round}->'checklistVersions'`,
    })
    .from(rounds)
    .where(
      and(
        eq(rounds.siteId, siteId),
        eq(rounds.checklistId, checklistId),
        await mayBeWalkedIn(db, siteId, fromMs, toMs),
      ),
    );
  return (
    await withReadings(db, { siteId, checklistId, checkIds: [checkId], rounds: walked })
  ).flatMap((round) => {
    const reading = readingIn(round, checkId);
    const { confirms, measure } = asRead(round, checkId);
    const [confirm] = confirms;
    if (!reading || !confirm || reading.atMs < fromMs || reading.atMs >= toMs) return [];
    return {
      ...reading,
      checklistId,
      checklistVersion: confirm.checklistVersion,
      normal: measure?.normal,
      perDay: measure?.perDay,
      abnormal: confirm.abnormal,
      critical: confirm.critical,
      byName: authorName(valueCredit(confirm)),
      inConflict: round.isInConflict(checkId),
    };
  });
}

/** The readings of every check of the point, oldest first. */
async function readPoints(db: Db, query: TrendQuery): Promise<TrendPoint[]> {
  const { checklistId, checkId } = query;
  const checks = checksOfPoint(await readRegister(db, query.siteId), { checklistId, checkId });
  const points = (
    await Promise.all(checks.map((check) => readCheck(db, { ...query, ...check })))
  ).flat();
  if (points.length > MAX_TREND_POINTS) {
    throw refusal({ cause: 'too_many_readings', limit: MAX_TREND_POINTS });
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
    ...points.flatMap((each) => (each.checklistId === checklistId ? each.checklistVersion : [])),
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
    const { unit, normal, critical, meter, perDay } = measureOf(check) ?? {};
    return { ...published, unit, normal, critical, meter, perDay };
  });
}

/** The first reading of the period has its use from the last one before it. */
async function withUse(db: Db, query: TrendQuery, points: TrendPoint[]): Promise<TrendPoint[]> {
  const { siteId, checklistId, checkId } = query;
  const checks = checksOfPoint(await readRegister(db, siteId), { checklistId, checkId });
  const uses = usesByRound(checks.flatMap(await meterReadings(db, siteId, checks, query)));
  return points.map((point) => ({ ...point, use: uses.get(point.roundId) }));
}

export async function readTrend(db: Db, query: TrendQuery): Promise<Trend> {
  const points = await readPoints(db, query);
  const limits = await readLimits(db, query, points);
  const isMeter = limits.some(({ meter }) => meter);
  return { points: isMeter ? await withUse(db, query, points) : points, limits };
}
