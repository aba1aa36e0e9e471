import { and, desc, eq, type SQL } from 'drizzle-orm';
import type { RoundRecord, RoundSummary } from '../../../shared/rounds/api.ts';
import { found } from '../../core/api/route.ts';
import type { Db } from '../../platform/database.ts';
import { toAnswer } from '../answers/rows.ts';
import { answers } from '../answers/tables.ts';
import { assessGiven, givenInRound, roundSettings } from './assess.ts';
import { roundEntries, rounds } from './tables.ts';

/** The latest rounds to be walked, of those that match, with how far each has got. */
export async function summariseRounds(
  db: Db,
  siteId: string,
  where: SQL | undefined,
  limit: number,
  nowMs: number,
): Promise<RoundSummary[]> {
  const rows = await db
    .select({ round: rounds.round, oversight: rounds.oversight, given: givenInRound })
    .from(rounds)
    .where(and(eq(rounds.siteId, siteId), where))
    .orderBy(desc(rounds.atMs), desc(rounds.firstSeq))
    .limit(limit);
  if (rows.length === 0) return [];

  const settingOf = await roundSettings(db, siteId, nowMs);
  const summaries: RoundSummary[] = [];
  for (const { round, oversight, given } of rows) {
    const setting = await settingOf(round);
    const { title } = found(setting.checklists[0]);
    const { assessment } = assessGiven(setting, given);
    summaries.push({
      ...round,
      ...assessment,
      title,
      oversight,
      conflicts: given.conflictIds.length,
    });
  }
  return summaries;
}

export async function readRoundRecord(
  db: Db,
  siteId: string,
  roundId: string,
  nowMs: number,
): Promise<RoundRecord> {
  const [row] = await db
    .select()
    .from(rounds)
    .where(and(eq(rounds.siteId, siteId), eq(rounds.id, roundId)));
  const { round, oversight } = found(row);
  const [settingOf, answerRows, entries] = await Promise.all([
    roundSettings(db, siteId, nowMs),
    db
      .select()
      .from(answers)
      .where(and(eq(answers.siteId, siteId), eq(answers.roundId, roundId)))
      .orderBy(answers.seq),
    db
      .select()
      .from(roundEntries)
      .where(and(eq(roundEntries.siteId, siteId), eq(roundEntries.roundId, roundId)))
      .orderBy(roundEntries.seq),
  ]);
  return {
    ...(await settingOf(round)),
    oversight,
    answers: answerRows.map(toAnswer),
    entries: entries.map(({ entry }) => entry),
  };
}
