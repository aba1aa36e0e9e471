import { activeAuthorisation, type TaskDetail } from '../../../shared/tasks/api.ts';
import { csvHeader, csvRow } from '../../platform/spreadsheet.ts';
import { pageOfTasks, type Reader } from './details.ts';

const WORDS = {
  en: {
    columns: [
      'Task',
      'Version',
      'State',
      'Part',
      'SKU',
      'Quantity',
      'Price',
      'SKU wanted',
      'Finding',
      'Authorised by',
      'Authorised at',
    ],
    checked: 'Checked: it matches',
    unchecked: 'Awaiting order check',
    restored: 'Restored from a backup: ask a supervisor',
  },
  'zh-CN': {
    columns: [
      '采购任务',
      '版本',
      '状态',
      '备件',
      'SKU',
      '数量',
      '价格',
      '所需 SKU',
      '缺陷',
      '批准人',
      '批准时间',
    ],
    checked: '已核对：相符',
    unchecked: '待核对订单',
    restored: '已从备份恢复：请向主管确认',
  },
};

/** One line for each task, so that authorising a part again for the next shift never doubles it. */
export async function ordersCsv(
  reader: Reader,
  timeZone: string,
  language: keyof typeof WORDS,
): Promise<string> {
  const words = WORDS[language];
  // Swedish writes dates as ISO 8601 does, which Excel reads in any language.
  const time = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });

  function linesOf(detail: TaskDetail): (string | number)[][] {
    const { task } = detail;
    const order = activeAuthorisation(detail);
    if (!order) return [];
    const { version, candidate, quantity, authorisedBy, authorisedAtMs } = order;
    const progress = task.status === 'CHECKED' ? words.checked : words.unchecked;
    return [
      [
        ...[task.id, version, task.restored ? words.restored : progress],
        ...[candidate.title, candidate.sku, quantity, candidate.price],
        ...[task.sku, task.finding.title, authorisedBy, time.format(authorisedAtMs)],
      ],
    ];
  }

  const lines = [csvHeader(words.columns)];
  let before: number | undefined;
  do {
    const { items, next } = await pageOfTasks(reader, { show: 'orders', limit: 500, before });
    lines.push(...items.flatMap(linesOf).map(csvRow));
    before = next ?? undefined;
  } while (before);
  return lines.join('');
}
