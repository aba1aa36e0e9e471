import { and, eq, gt, lt } from 'drizzle-orm';
import { answerKey } from '../../../shared/answers/answer.ts';
import type { Change } from '../../../shared/protocol/rows.ts';
import { roundEntryKey } from '../../../shared/rounds/kinds.ts';
import type { FeedQuery } from '../../core/sync/store.ts';
import type { Db } from '../../platform/database.ts';
import { toAnswer } from '../answers/rows.ts';
import { answers } from '../answers/tables.ts';
import { type Return, returns, roundEntries, rounds } from './tables.ts';
import { versionChanges } from './versions-in-use.ts';
import { isWorking } from './working-set.ts';

/** Those that have changed since it came back are left to their own feeds. */
async function rowsOfRound(db: Db, siteId: string, { key, seq }: Return): Promise<Change[]> {
  if ((await db.$count(rounds, and(isWorking(siteId), eq(rounds.id, key)))) === 0) return [];
  const earlier = (table: typeof answers | typeof roundEntries): ReturnType<typeof and> =>
    and(eq(table.siteId, siteId), eq(table.roundId, key), lt(table.seq, seq));
  const [answered, entered] = await Promise.all([
    db.select().from(answers).where(earlier(answers)).orderBy(answers.seq),
    db.select().from(roundEntries).where(earlier(roundEntries)).orderBy(roundEntries.seq),
  ]);
  return [
    ...answered.map((record): Change => {
      return { type: 'answer', key: answerKey(key, record.checkId), seq, row: toAnswer(record) };
    }),
    ...entered.map(
      ({ entry: row }): Change => ({ type: 'roundEntry', key: roundEntryKey(row), seq, row }),
    ),
  ];
}

/** The rows of what came back after `after`, as of the event that brought each back. Like a feed. */
export async function returnedRows(db: Db, query: FeedQuery): Promise<Change[]> {
  const { siteId, after, floor, limit } = query;
  const returned = await db
    .select()
    .from(returns)
    .where(and(eq(returns.siteId, siteId), gt(returns.seq, Math.max(after, floor))))
    .orderBy(returns.seq, returns.type, returns.key);

  const changes: Change[] = [];
  for (const each of returned) {
    if (changes.length >= limit && each.seq !== changes.at(-1)?.seq) break;
    const rows = await (each.type === 'round'
      ? rowsOfRound(db, siteId, each)
      : versionChanges(db, siteId, each.key));
    changes.push(...rows.map((row) => ({ ...row, seq: each.seq })));
  }
  return changes;
}
