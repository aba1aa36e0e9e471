import { activeAuthorisation, type TaskDetail } from '../../../shared/tasks/api.ts';
import type { Language } from '../../../shared/words/languages.ts';
import { wordsIn } from '../../core/words.ts';
import { csvHeader, csvRow } from '../../platform/spreadsheet.ts';
import { pageOfTasks, type Reader } from './details.ts';
import { ORDER_COLUMNS, orderFacts, orderState } from './order-lines.ts';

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
    const order = activeAuthorisation(detail);
    if (!order) return [];
    const state = t(orderState(detail, order));
    const authorisedAt = time.format(order.authorisedAtMs);
    return [[detail.task.id, order.version, state, ...orderFacts(detail, order), authorisedAt]];
  }

  const lines = [csvHeader(ORDER_COLUMNS.map((column) => t(column)))];
  let before: number | undefined;
  do {
    const { items, next } = await pageOfTasks(reader, { show: 'orders', limit: 500, before });
    lines.push(...items.flatMap(linesOf).map(csvRow));
    before = next ?? undefined;
  } while (before);
  return lines.join('');
}
