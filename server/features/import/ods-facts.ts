import { type CellObject, SSF, type WorkBook } from '@e965/xlsx';
import { Parser } from 'htmlparser2';
import { MAX_COLUMNS } from '../../../shared/import/sheet.ts';
import { MAX_DECLARED_CELLS } from './declared-cells.ts';

type Attributes = Record<string, string | undefined>;

interface Table {
  name?: string;
  style?: string;
  /** Each from its first row up to, and without, its second. */
  hiddenRows: [number, number][];
  columns: { hidden: boolean }[];
  /** Cells with a value or a formula but no paragraph of text. */
  bareCells: { row: number; column: number; cell: CellObject }[];
}

/** What the library leaves out of an .ods file. */
export interface OdsFacts {
  tables: Table[];
  hiddenStyles: Set<string | undefined>;
  /** The cells and spaces that its repeat counts would make the library write out. */
  cellCount: number;
}

const countOf = (text: string | undefined): number => Math.max(Number(text) || 1, 1);
const isHidden = (tag: Attributes): boolean => (tag['table:visibility'] ?? 'visible') !== 'visible';

function bareCell(tag: Attributes): CellObject | undefined {
  const [value, formula] = [tag['office:value'], tag['table:formula']];
  const z = tag['office:value-type'] === 'percentage' ? '0%' : undefined;
  if (value) return { t: 'n', v: Number(value), z };
  if (!formula || tag['office:value-type']) return undefined;
  return { t: 'z', f: formula.replace(/^\w*:?=|\[\.|(?<=:)\.|\]/g, '') };
}

/** The library loses the text of a cell that a picture is anchored in, and reads that of a text box. */
export function withoutDrawings(content: string): string {
  if (!content.includes('<draw:')) return content;
  const kept: string[] = [];
  let [from, depth] = [0, 0];
  const parser: Parser = new Parser(
    {
      onopentag(name) {
        if (name.startsWith('draw:') && depth++ === 0)
          kept.push(content.slice(from, parser.startIndex));
      },
      onclosetag(name) {
        if (name.startsWith('draw:') && --depth === 0) from = parser.endIndex + 1;
      },
    },
    { xmlMode: true },
  );
  parser.end(content);
  return kept.join('') + content.slice(from);
}

export function odsFacts(content: string): OdsFacts {
  const facts: OdsFacts = { tables: [], hiddenStyles: new Set(), cellCount: 0 };
  let table: Table = { hiddenRows: [], columns: [], bareCells: [] };
  let style: string | undefined;
  let cell: Attributes = {};
  let [row, rowCount, column, hasText] = [0, 0, 0, false];
  const onopentag = (name: string, tag: Attributes): void => {
    if (name === 'style:style') style = tag['style:name'];
    else if (name === 'style:table-properties') {
      if (tag['table:display'] === 'false') facts.hiddenStyles.add(style);
    } else if (name === 'table:table') {
      table = {
        name: tag['table:name'],
        style: tag['table:style-name'],
        hiddenRows: [],
        columns: [],
        bareCells: [],
      };
      facts.tables.push(table);
      [row, rowCount] = [0, 0];
    } else if (name === 'table:table-column') {
      const left = MAX_COLUMNS - table.columns.length;
      const length = Math.min(countOf(tag['table:number-columns-repeated']), left);
      table.columns.push(...Array.from({ length }, () => ({ hidden: isHidden(tag) })));
    } else if (name === 'table:table-row') {
      [row, rowCount, column] = [row + rowCount, countOf(tag['table:number-rows-repeated']), 0];
      if (isHidden(tag)) table.hiddenRows.push([row, row + rowCount]);
    } else if (name.endsWith('table-cell')) [cell, hasText] = [tag, false];
    else if (name === 'text:p') hasText = true;
    else if (name === 'text:s') facts.cellCount += countOf(tag['text:c']);
  };
  const onclosetag = (name: string): void => {
    if (!name.endsWith('table-cell')) return;
    const width = countOf(cell['table:number-columns-repeated']);
    const bare = hasText || name !== 'table:table-cell' ? undefined : bareCell(cell);
    if (hasText || bare || cell['office:value-type']) facts.cellCount += width * rowCount;
    for (
      let at = 0;
      bare && at < width * rowCount && facts.cellCount <= MAX_DECLARED_CELLS;
      at += 1
    ) {
      const place = { row: row + Math.floor(at / width), column: column + (at % width) };
      table.bareCells.push({ ...place, cell: bare });
    }
    column += width;
  };
  new Parser({ onopentag, onclosetag }, { xmlMode: true }).end(content);
  return facts;
}

/** Puts the facts where the library puts those of an .xlsx file. */
export function addOdsFacts(book: WorkBook, { tables, hiddenStyles }: OdsFacts): void {
  const Sheets = tables.map(({ style }) => ({ Hidden: hiddenStyles.has(style) ? 1 : 0 }) as const);
  book.Workbook = { ...book.Workbook, Sheets };
  book.SheetNames.forEach((name, at) => {
    const [sheet, table] = [book.Sheets[name], tables[at]];
    if (!sheet || !table) return;
    // It leaves the entities in a name.
    book.SheetNames[at] = table.name ?? name;
    book.Sheets[table.name ?? name] = sheet;
    const grid: CellObject[][] = sheet['!data'] ?? [];
    sheet['!cols'] = table.columns;
    sheet['!rows'] = [];
    // Its number formats are often wrong or missing, but each cell has the text that was shown.
    for (const cell of Object.values(grid).flatMap((cells) => Object.values(cells)))
      if (!SSF.is_date(String(cell.z ?? '')) || cell.t !== 'n') cell.z = undefined;
    for (const { row, column, cell } of table.bareCells) {
      grid[row] ??= [];
      grid[row][column] = cell;
    }
    let next = 0;
    for (const row of Object.keys(grid).map(Number)) {
      while ((table.hiddenRows[next]?.[1] ?? Infinity) <= row) next += 1;
      if ((table.hiddenRows[next]?.[0] ?? Infinity) <= row) sheet['!rows'][row] = { hidden: true };
    }
  });
}
