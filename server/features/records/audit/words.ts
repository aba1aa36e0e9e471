import { phrasebook } from '../../../../shared/records/phrasebook.ts';

export const auditWordsIn = phrasebook({
  doubt: ['Doubt', '疑点'],
  when: ['When', '时间'],
  count: ['How many', '数量'],
  short: ['Very short round', '巡检用时过短'],
  shortDetail: [
    '{{seconds}} s from the first answer to the last',
    '从第一项到最后一项仅用 {{seconds}} 秒',
  ],
  lateReceipt: ['Received late', '送达延迟'],
  lateDetail: ['Up to {{hours}} h after it was done', '最长延迟 {{hours}} 小时'],
  vouched: ['Vouched for since', '已有主管担保'],
  unvouched: ['Not vouched for', '尚无主管担保'],
  fromPaper: ['Typed in from paper', '纸质补录'],
  corrected: ['Corrected after the round was finished', '巡检完成后更正'],
  restoreDetail: [
    'Back to {{time}}. Console changes made after that were lost',
    '恢复至 {{time}}，此后在控制台所做的更改已丢失',
  ],
  leftOut: [
    'Too large for a log sheet, so only in answers.csv: {{titles}}',
    '以下检查表超出巡检记录表的容量，仅见于 answers.csv：{{titles}}',
  ],
  readme: [
    `ShiftCheck records for an audit
{{caption}}

compliance.xlsx  Scheduled rounds: due, on time, late, incomplete, missed and skipped
log-sheets/      One log sheet for each checklist
answers.csv      Every answer of the period's rounds
doubts.csv       What deserves a second look. None of it is proof of a fault
log/             Events {{first}} to {{last}} of the site's log, one on each line
manifest.json    The SHA-256 of every file here

To check this download, with no server:  shiftcheck verify FILE

That shows that the files match the manifest, and that the log is unbroken up to event {{last}},
whose hash is {{hash}}.
Whoever can rewrite the whole download can also rewrite its hashes, so compare that hash with one
for the same event that you obtained elsewhere. The reports are not worked out again from the log.
`,
    `ShiftCheck 审计资料
{{caption}}

compliance.xlsx  计划巡检的完成情况：应巡检、按时、超时、未完成、漏检、跳过
log-sheets/      每张检查表的巡检记录表
answers.csv      期间内各次巡检的全部结果
doubts.csv       值得复核的疑点，并不代表确有问题
log/             站点日志第 {{first}} 至 {{last}} 条事件，每行一条
manifest.json    各文件的 SHA-256

无需服务器即可校验：shiftcheck verify FILE

校验可证明各文件与清单一致，且日志直至第 {{last}} 条事件连续无缺，该事件的哈希为
{{hash}}。
能改写整个文件的人也能改写其中的哈希，因此请将该哈希与从其他途径取得的同一事件的哈希核对。
校验不会根据日志重新计算各报表。
`,
  ],
});
