import type { Answer } from '../../../shared/answers/answer.ts';
import type { AnswerRow } from './tables.ts';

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
