import { and, eq } from 'drizzle-orm';
import { blankAnswer } from '../../../shared/answers/answer.ts';
import { applyConfirm } from '../../../shared/answers/apply.ts';
import { canonicalJson } from '../../../shared/hash.ts';
import type { Fault } from '../../core/log/check-chain.ts';
import type { Db } from '../../platform/database.ts';
import { type LoggedConfirm, readHistories } from './history.ts';
import { toAnswerRow } from './rows.ts';
import { type AnswerRow, answers } from './tables.ts';

/** The row that one check's confirms give, if it has any. */
export function replayAnswer(siteId: string, history: LoggedConfirm[]): AnswerRow | undefined {
  let row: AnswerRow | undefined;
  const earlier: LoggedConfirm[] = [];
  for (const logged of history) {
    const before = row ?? blankAnswer(logged.body.round.id, logged.body.checkId);
    row = toAnswerRow(siteId, logged.confirm.seq, applyConfirm(before, logged, earlier).answer);
    earlier.push(logged);
  }
  return row;
}

/** Replays a round's confirms from the log, and compares what they give with its stored answers. */
export async function checkAnswers(db: Db, siteId: string, roundId: string): Promise<Fault[]> {
  const byCheck = (rows: AnswerRow[]): Map<string, AnswerRow> =>
    new Map(rows.map((row) => [row.checkId, row]));
  const histories = await readHistories(db, { siteId, roundIds: [roundId] });
  const replayed = byCheck(
    [...histories.values()].flatMap((each) => replayAnswer(siteId, each) ?? []),
  );
  const stored = byCheck(
    await db
      .select()
      .from(answers)
      .where(and(eq(answers.siteId, siteId), eq(answers.roundId, roundId))),
  );
  const differs = (checkId: string): boolean =>
    canonicalJson(stored.get(checkId)) !== canonicalJson(replayed.get(checkId));
  return [...new Map([...stored, ...replayed]).values()]
    .filter(({ checkId }) => differs(checkId))
    .map(({ seq, checkId }) => ({
      seq,
      what: `does not give the stored answer to check ${checkId} in round ${roundId}`,
    }));
}
