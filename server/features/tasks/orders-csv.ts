import { activeAuthorisation, type TaskDetail } from '../../../shared/tasks/api.ts';
import type { Language } from '../../../shared/words/languages.ts';
import type { Label } from '../../../shared/words/words.ts';
import { wordsIn } from '../../core/words.ts';
import { csvHeader, csvRow } from '../../platform/spreadsheet.ts';
import { pageOfTasks, type Reader } from './details.ts';

const COLUMNS: Label[] = [
  'orders.column.task',
  'term.version',
  'term.state',
  'orders.column.part',
  'tasks.candidate.sku',
  'tasks.quantity',
  'tasks.candidate.price',
  'tasks.wantedSku',
  'findings.finding',
  'orders.column.authorisedBy',
  'orders.column.authorisedAt',
];

/** One line for each task, so that authorising a part again for the next shift never doubles it. */
export async function ordersCsv(
  reader: Reader,
  timeZone: string,
  language: Language,
): Promise<string> {
  const t = wordsIn(language);
  // Swedish writes dates as ISO 8601 does, which Excel reads in any language.
  const time = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });

  function linesOf(detail: TaskDetail): (string | number)[][] {
    const { task } = detail;
    const order = activeAuthorisation(detail);
    if (!order) return [];
    const { version, candidate, quantity, authorisedBy, authorisedAtMs } = order;
    const progress =
      task.status === 'CHECKED' ? t('orders.state.checked') : t('orders.state.unchecked');
    return [
      [
        ...[task.id, version, task.restored ? t('orders.state.restored') : progress],
        ...[candidate.title, candidate.sku, quantity, candidate.price],
        ...[task.sku, task.finding.title, authorisedBy, time.format(authorisedAtMs)],
      ],
    ];
  }

  const lines = [csvHeader(COLUMNS.map((column) => t(column)))];
  let before: number | undefined;
  do {
    const { items, next } = await pageOfTasks(reader, { show: 'orders', limit: 500, before });
    lines.push(...items.flatMap(linesOf).map(csvRow));
    before = next ?? undefined;
  } while (before);
  return lines.join('');
}
