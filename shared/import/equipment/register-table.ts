import * as z from 'zod';
import { idOfCode } from '../../equipment/equipment.ts';
import type { Register } from '../../equipment/register.ts';
import { inNaturalOrder } from '../../names.ts';
import { codesOf } from '../../register/faults.ts';
import { guardFormula } from '../../text.ts';
import { columnOf, EXPORTED } from '../cells/columns.ts';
import { marginRole } from '../cells/margins.ts';
import { unguardFormula } from '../cells/table-cells.ts';
import { MAX_FILLED_ROWS, type Refusal, refusal } from '../refusal.ts';
import { type Row, type Sheet, type Source, sourceSchema } from '../sheet.ts';
import { clip, filled, vocabulary } from '../texts.ts';
import { readFacts, writeFacts } from './cells.ts';
import { FACT_COLUMNS } from './machine-columns.ts';
import { matchRows } from './match-rows.ts';
import { type EquipmentRow, FACTS, type Fact, factsOf } from './row.ts';

// The register as a table of its own, with a row for each machine or place.

const MAX_ROWS_ABOVE = 30;
const MAX_QUOTE_LENGTH = 160;

/** An export writes the first word of each. */
const HEADERS = {
  code: 'Code|código|编号|编码|位号',
  name: 'Name|description|descripción|名称',
  type: 'Type|class|category|clase|类型|类别',
  place: 'Place|parent|location|area|room|lugar|ubicación|área|场所|位置|上级|区域',
  tags: 'Tags|tag|asset tag|etiquetas|etiqueta|标签',
  documents: EXPORTED.documents,
  id: 'Id',
};
type Title = keyof typeof HEADERS;
const shortTitleOf = vocabulary(HEADERS, {
  code: ['trail.field.code'],
  name: ['term.name'],
  type: ['trail.field.type'],
  place: ['trail.field.place'],
  tags: ['trail.field.tags'],
  documents: ['trail.field.documents'],
});

export function titleOf(text: string): Title | undefined {
  return shortTitleOf(text) ?? FACTS.find((fact) => FACT_COLUMNS[fact] === columnOf(text));
}

export function toRegisterTable(register: Register): string[][] {
  const rows = register.entries
    .filter((entry) => register.get(entry.id) === entry)
    .map((entry) => {
      const cells = writeFacts(factsOf(register, entry));
      const path = register.lineage(entry.id).map(({ name }) => name);
      const order = path.reverse().join('\t');
      return { order, cells: [...FACTS.map((fact) => cells[fact] ?? ''), entry.id] };
    })
    .sort((a, b) => inNaturalOrder(a.order, b.order));
  const header = Object.values(HEADERS).map((words) => words.replace(/\|.*/, ''));
  return [header, ...rows.map(({ cells }) => cells.map((cell) => guardFormula(cell.trim())))];
}

export const rowFaultSchema = z.object({
  source: sourceSchema,
  code: z.enum(['spoiled-code', 'too-much', 'unnamed', 'repeated']),
  text: z.string(),
});
export type RowFault = z.infer<typeof rowFaultSchema>;

export interface RegisterTable {
  outcome: 'read';
  rows: (EquipmentRow & { source: Source })[];
  faults: RowFault[];
  /** The titles of columns, and the names of sheets, that were not read. */
  unused: string[];
}

function columnsIn({ cells }: Row): Partial<Record<Title, number>> {
  const columns: Partial<Record<Title, number>> = {};
  for (const [at, title] of cells.map(titleOf).entries()) if (title) columns[title] ??= at;
  // A plant's own list may call its codes "ID" or "Tag".
  const { id, tags, ...rest } = columns;
  if (columns.code !== undefined) return columns;
  if (id !== undefined) return { ...rest, code: id, ...(tags !== undefined && { tags }) };
  return /tag$/i.test(cells[tags ?? -1] ?? '') ? { ...rest, code: tags } : columns;
}

function readSheet(sheet: Sheet, table: RegisterTable): void {
  const known = (row: Row): number => {
    const columns = columnsIn(row);
    return (columns.code ?? columns.name) === undefined ? 0 : Object.keys(columns).length;
  };
  const [header] = sheet.rows.slice(0, MAX_ROWS_ABOVE).sort((a, b) => known(b) - known(a));
  if (!header || sheet.isHidden || known(header) === 0) {
    table.unused.push(sheet.name);
    return;
  }
  const columns = columnsIn(header);
  const whole = FACTS.filter((fact) => columns[fact] !== undefined);
  table.unused.push(
    ...filled(header.cells.filter((_, at) => !Object.values(columns).includes(at))),
  );
  for (const { cells, source } of sheet.rows.slice(sheet.rows.indexOf(header) + 1)) {
    const isMargin = filled(cells).length === 1 && marginRole(cells);
    if (isMargin || cells.join() === header.cells.join()) continue;
    const cellOf = (title: Title): string => unguardFormula(cells[columns[title] ?? -1] ?? '');
    const { facts, faults } = readFacts(
      Object.fromEntries(whole.map((fact: Fact) => [fact, cellOf(fact)])),
    );
    const fault = (code: RowFault['code'], text: string): void =>
      void table.faults.push({ source, code, text: clip(text, MAX_QUOTE_LENGTH) });
    for (const { code, text } of faults) fault(code, text);
    if (facts.code ?? facts.name) table.rows.push({ ...facts, id: cellOf('id'), whole, source });
    else if (faults.length === 0) fault('unnamed', filled(cells).join(' | '));
  }
}

export function readRegisterTable(all: Sheet[]): RegisterTable | Refusal {
  const sheets = all.filter(({ rows }) => rows.length > 0);
  if (sheets.length === 0) return refusal('empty');
  if (sheets.flatMap(({ rows }) => rows).length > MAX_FILLED_ROWS) return refusal('too-many-rows');
  const table: RegisterTable = { outcome: 'read', rows: [], faults: [], unused: [] };
  for (const sheet of sheets) readSheet(sheet, table);
  return table.rows.length + table.faults.length > 0 ? table : refusal('no-equipment');
}

/** The table's own faults, and those that only show beside the register. */
export function faultsBeside(register: Register, { rows, faults }: RegisterTable): RowFault[] {
  const padded = register.entries.flatMap(codesOf).filter((code) => /^0\d+$/.test(code));
  const stripped = new Set(padded.map((code) => code.replace(/^0+(?=\d)/, '')));
  const matches = matchRows(register, rows);
  const seen = new Set<string>();
  const found = rows.flatMap((row): RowFault[] => {
    const { source, code, name = '', tags = [] } = row;
    const keys = filled([matches.get(row)?.id, code && idOfCode(code)]);
    if (keys.some((key) => seen.has(key)))
      return [{ source, code: 'repeated', text: code ?? name }];
    for (const key of keys) seen.add(key);
    // Excel opens a CSV's 007 as 7, and saves it so.
    const lostZeros = filled([code, ...tags]).filter((text) => stripped.has(text));
    return lostZeros.map((text) => ({ source, code: 'spoiled-code', text }));
  });
  return [...faults, ...found]
    .filter(({ code, text }) => code !== 'spoiled-code' || !register.withCode(text))
    .sort((a, b) => a.source.row - b.source.row);
}
