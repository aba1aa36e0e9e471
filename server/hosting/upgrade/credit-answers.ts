import { and, eq, sql } from 'drizzle-orm';
import { answerKey, type Confirm } from '../../../shared/answers/answer.ts';
import { creditsIn } from '../../../shared/answers/credits.ts';
import { type LoggedConfirm, readHistories } from '../../features/answers/history.ts';
import { replayAnswer } from '../../features/answers/replay.ts';
import { answers } from '../../features/answers/tables.ts';
import type { Db } from '../../platform/database.ts';
import { rewriteFindings } from './rewrite-findings.ts';

/** Stores an answer's confirms as its history now gives them. Its value and version stay as they are. */
export async function rewriteConfirms(
  db: Db,
  siteId: string,
  history: LoggedConfirm[],
): Promise<void> {
  const row = replayAnswer(siteId, history);
  if (!row) return;
  const { roundId, checkId, standing, conflicts } = row;
  await db
    .update(answers)
    .set({ standing, conflicts })
    .where(
      and(eq(answers.siteId, siteId), eq(answers.roundId, roundId), eq(answers.checkId, checkId)),
    );
}

/** 0.1.0 gave a whole answer to whoever touched it last. The log still says who did what (A1). */
export async function creditStoredAnswers(db: Db): Promise<void> {
  const rounds = await db
    .select({
      siteId: answers.siteId,
      roundId: answers.roundId,
      checkIds: sql<string[]>`json_agg(${answers.checkId})`,
    })
    .from(answers)
    .where(sql`${answers.replaced} <> '[]'`)
    .groupBy(answers.siteId, answers.roundId);

  for (const { siteId, roundId, checkIds } of rounds) {
    const histories = await readHistories(db, { siteId, roundIds: [roundId], checkIds });
    const credited = new Map<string, Confirm>();
    for (const checkId of checkIds) {
      const history = histories.get(answerKey(roundId, checkId)) ?? [];
      const credit = creditsIn(history);
      for (const { confirm } of history) credited.set(confirm.requestId, credit(confirm));
      await rewriteConfirms(db, siteId, history);
    }
    await rewriteFindings(db, siteId, roundId, (entry) => {
      const { credits } = credited.get(entry.stamp.requestId) ?? {};
      return entry.kind === 'sighting' && credits ? { ...entry, credits } : entry;
    });
  }
}
