import { type Answer, answerKey, MAX_SEEN } from '../../shared/answers/answer.ts';
import { changedRowsOfRounds } from '../rounds/working-set.ts';
import type { Feed } from '../sync/feed.ts';
import type { AnswerRow } from './tables.ts';
import { answers } from './tables.ts';

export function toAnswer({
  roundId,
  checkId,
  version,
  value,
  standing,
  conflicts,
  replaced,
}: AnswerRow): Answer {
  return { roundId, checkId, version, value, standing, conflicts, replaced };
}

export function toAnswerRow(siteId: string, seq: number, answer: Answer): AnswerRow {
  const { roundId, checkId, version, value, standing, conflicts, replaced } = answer;
  const abnormal = standing.some((confirm) => confirm.abnormal);
  return { siteId, roundId, checkId, seq, version, value, abnormal, standing, conflicts, replaced };
}

export const answerFeed: Feed<'answer'> = async (db, query) =>
  (await changedRowsOfRounds(db, answers, query)).map((row) => ({
    type: 'answer',
    key: answerKey(row.roundId, row.checkId),
    seq: row.seq,
    row: { ...toAnswer(row), replaced: row.replaced.slice(-MAX_SEEN) },
  }));
