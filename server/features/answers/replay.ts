import { and, eq, inArray, sql } from 'drizzle-orm';
import { answerKey, blankAnswer } from '../../../shared/answers/answer.ts';
import { applyConfirm } from '../../../shared/answers/apply.ts';
import { canonicalJson } from '../../../shared/hash.ts';
import type { RowFaults } from '../../core/log/row-fault.ts';
import type { SiteRow } from '../../core/sites/tables.ts';
import { cursorRows } from '../../platform/cursor-pages.ts';
import type { Db } from '../../platform/database.ts';
import { type LoggedConfirm, readHistories } from './history.ts';
import { toAnswerRow } from './rows.ts';
import { type AnswerRow, answers } from './tables.ts';

/** Small rounds share their queries, until they have this many confirms and answers. */
const BATCH_ROWS = 1000;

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

async function* checkInRounds(db: Db, siteId: string, roundIds: string[]): RowFaults {
  const rows = await db
    .select()
    .from(answers)
    .where(and(eq(answers.siteId, siteId), inArray(answers.roundId, roundIds)));
  const unexplained = new Map(rows.map((row) => [answerKey(row.roundId, row.checkId), row]));
  for (const [key, history] of await readHistories(db, { siteId, roundIds })) {
    const [stored, replayed] = [unexplained.get(key), replayAnswer(siteId, history)];
    unexplained.delete(key);
    if (canonicalJson(stored) === canonicalJson(replayed)) continue;
    const what = `was ${stored ? 'altered' : 'deleted'} after event ${replayed?.seq} wrote it`;
    yield { row: `answers/${key}`, what };
  }
  for (const key of unexplained.keys())
    yield { row: `answers/${key}`, what: 'was added, and no event wrote it' };
}

/** Replays a site's confirms from the log, and compares what they give with its stored answers. */
export async function* checkAnswers(tx: Db, site: SiteRow): RowFaults {
  const rounds = cursorRows<{ id: string; size: number }>(
    tx,
    sql`
    select id, count(*)::int as size from (
      select subject as id, seq from log where site_id = ${site.id} and type = 'request.confirm'
      union all select round_id, seq from answers where site_id = ${site.id}
    ) as rows group by id order by min(seq)`,
  );
  let batch = { ids: [] as string[], size: 0 };
  for await (const { id, size } of rounds) {
    batch.ids.push(id);
    batch.size += size;
    if (batch.size < BATCH_ROWS) continue;
    yield* checkInRounds(tx, site.id, batch.ids);
    batch = { ids: [], size: 0 };
  }
  yield* checkInRounds(tx, site.id, batch.ids);
}
