import * as z from 'zod';
import { oneLine, plain } from '../../checks/plain.ts';
import type { Operator, OperatorChange } from '../../operators/api.ts';
import { crewsSchema, readCrews } from '../../operators/crews.ts';
import { pinSchema } from '../../operators/pin.ts';
import { guardFormula } from '../../text.ts';
import { LANGUAGE_NAMES, LANGUAGES } from '../../words/languages.ts';
import { isBlankMark } from '../cells/prompts.ts';
import { readFlag, unguardFormula, writeFlag } from '../cells/table-cells.ts';
import { readDate } from '../schedules/amounts.ts';
import { type Row, type Sheet, sourceSchema } from '../sheet.ts';
import { clip, filled, vocabulary, wordKey } from '../texts.ts';

export const MAX_TABLE_OPERATORS = 500;
const MAX_ROWS_ABOVE = 30;

/** An export writes the first word of each as the header. It has no PIN column. */
const TITLES = {
  name: 'Name|operator|operator name|full name|nombre|operador|姓名|巡检员',
  crews: 'Crews|crew|team|teams|cuadrillas|cuadrilla|班组',
  endDate: 'End date|ends|until|last day|contract end|fecha de fin|截止日期|结束日期',
  language: 'Language|idioma|语言',
  disabled: 'Disabled|sin acceso|已停用|停用',
  pin: 'PIN|PIN码',
};
type Column = keyof typeof TITLES;
const COLUMNS = Object.keys(TITLES) as [Column, ...Column[]];
const columnOf = vocabulary(TITLES);

export function isPinTitle(title: string): boolean {
  return columnOf(title) === 'pin';
}

export const operatorFaultSchema = z.object({
  source: sourceSchema,
  code: z.enum([...COLUMNS, 'twice', 'no-header', 'too-many']),
  /** The cell at fault or, for a PIN, the operator's name. */
  text: z.string(),
});
export type OperatorFault = z.infer<typeof operatorFaultSchema>;

export type OperatorRow = OperatorChange & { name: string };

export interface OperatorTable {
  outcome: 'read';
  rows: OperatorRow[];
  faults: OperatorFault[];
  /** The titles of the other columns. */
  unused: string[];
}

export function toOperatorTable(operators: Operator[]): string[][] {
  const titles = COLUMNS.filter((column) => column !== 'pin').map(
    (column) => TITLES[column].split('|')[0] ?? '',
  );
  const rows = operators.map(({ name, crews = [], endDate, language, disabled }) =>
    [
      name,
      crews.join(', '),
      endDate,
      language && LANGUAGE_NAMES[language],
      writeFlag(disabled),
    ].map((cell = '') => guardFormula(cell)),
  );
  return [titles, ...rows];
}

/** Each gives undefined for a cell that makes no sense. An empty cell clears what can be cleared. */
const READERS: Record<Column, (cell: string) => OperatorChange | undefined> = {
  name: (name) => (name && name.length <= 100 ? { name } : undefined),
  crews(cell) {
    const crews = crewsSchema.safeParse(readCrews(cell)).data;
    return crews && { crews };
  },
  endDate(cell) {
    const endDate = cell ? readDate(cell) : null;
    return endDate === undefined ? undefined : { endDate };
  },
  language(cell) {
    const language = LANGUAGES.find((each) =>
      [each, LANGUAGE_NAMES[each]].map(wordKey).includes(wordKey(cell)),
    );
    return cell && !language ? undefined : { language: language ?? null };
  },
  disabled(cell) {
    const disabled = readFlag(cell);
    return cell && disabled === undefined ? undefined : { disabled };
  },
  pin(cell) {
    const pin = pinSchema.safeParse(plain(cell)).data;
    return cell && !pin ? undefined : { pin };
  },
};

/** Names that differ only in case or spaces are one person's. */
export function nameKey(name: string): string {
  return oneLine(name).normalize().toLowerCase();
}

function headerOf({ rows }: Sheet): Row | undefined {
  const named = rows
    .slice(0, MAX_ROWS_ABOVE)
    .filter(({ cells }) => cells.map(columnOf).includes('name'));
  const knownIn = ({ cells }: Row): number => filled(cells.map(columnOf)).length;
  return named.find((row) => knownIn(row) > 1) ?? named[0];
}

/** Reads the first sheet that has a Name column. */
export function readOperatorTable(sheets: Sheet[]): OperatorTable {
  const sheet = sheets.find((each) => !each.isHidden && headerOf(each));
  const header = sheet && headerOf(sheet);
  const table: OperatorTable = { outcome: 'read', rows: [], faults: [], unused: [] };
  if (!sheet || !header)
    return { ...table, faults: [{ source: { sheet: '', row: 1 }, code: 'no-header', text: '' }] };
  const columns = header.cells.map(columnOf);
  const isRead = (at: number): boolean => !!columns[at] && columns.indexOf(columns[at]) === at;
  table.unused = filled(header.cells.filter((_, at) => !isRead(at))).map((title) =>
    clip(title, 100),
  );

  const body = sheet.rows
    .slice(sheet.rows.indexOf(header) + 1)
    .filter(({ cells }) => cells.join() !== header.cells.join());
  const beyond = body[MAX_TABLE_OPERATORS];
  if (beyond) return { ...table, faults: [{ source: beyond.source, code: 'too-many', text: '' }] };
  const names = new Set<string>();
  for (const { cells, source } of body) {
    const row: OperatorRow = { name: '' };
    for (const column of COLUMNS.filter((each) => columns.includes(each))) {
      const typed = oneLine(unguardFormula(cells[columns.indexOf(column)] ?? ''));
      const cell = column !== 'name' && isBlankMark(typed) ? '' : typed;
      const part = READERS[column](cell);
      if (!part)
        table.faults.push({
          source,
          code: column,
          text: clip(column === 'pin' ? row.name : cell, 100),
        });
      Object.assign(row, part);
    }
    if (row.name && names.has(nameKey(row.name)))
      table.faults.push({ source, code: 'twice', text: row.name });
    names.add(nameKey(row.name));
    table.rows.push(row);
  }
  return table;
}
