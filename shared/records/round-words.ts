import { phrasebook } from './phrasebook.ts';

/** Words for a round's state and its gaps, keyed as `assessRound` gives them. */
export const roundWordsIn = phrasebook({
  unfinished: ['Not finished', '未完成'],
  skipped: ['Skipped', '已跳过'],
  incomplete: ['Incomplete', '未完成（有漏项）'],
  finished: ['Finished', '已完成'],
  unanswered: ['No answer', '未填写'],
  outOfService: ['Out of service', '设备停用'],
  notApplicable: ['Does not apply', '不适用'],
  otherVersion: ['Not in this version', '不在此版本中'],
  answered: ['Answered', '已填写'],
  answeredOf: ['{{answered}} of {{checkCount}} answered', '已填写 {{answered}}/{{checkCount}} 项'],
});
export type RoundWords = ReturnType<typeof roundWordsIn>;
