import { type AnyNode, DomHandler, type Element, isTag } from 'domhandler';
import { Parser } from 'htmlparser2';
import { MAX_FILLED_ROWS, type Refusal, refusal } from '../../../shared/import/refusal.ts';
import {
  type Area,
  MAX_COLUMNS,
  pointMayGroupIn,
  type Sheet,
  toSheet,
  withMerges,
} from '../../../shared/import/sheet.ts';
import { holdsTable, shownText, storedNumber } from './html-text.ts';
import { unrounded } from './number-text.ts';

const MAX_DEPTH = 200;
const MAX_ELEMENTS = 300_000;

interface Cell {
  text: string;
  stored?: number;
}

/** The page so far: its tables and paragraphs, one below the other. */
interface Page {
  grid: Cell[][];
  merges: Area[];
  hiddenRows: Set<number>;
  hiddenColumns: Set<number>;
}

/** Stops the parser at more markup than a real table has. */
class BoundedHandler extends DomHandler {
  #count = 0;

  override onopentag(name: string, attributes: Record<string, string>): void {
    this.#count += 1;
    if (this.#count > MAX_ELEMENTS || this.tagStack.length > MAX_DEPTH)
      throw new RangeError('There is too much markup.');
    super.onopentag(name, attributes);
  }
}

/**
 * Tables as a spreadsheet or a word processor puts them on the clipboard, or as a program saves them
 * under an .xls name. Only text is taken from the markup. The spreadsheet library is not used, as it
 * drops the paragraphs between tables and most entities.
 */
export function readHtml(html: string): Sheet[] | Refusal {
  const handler = new BoundedHandler();
  try {
    new Parser(handler).end(html);
  } catch {
    return refusal('too-complex');
  }
  if (!holdsTable(handler.root)) return refusal('not-a-sheet');
  const page: Page = { grid: [], merges: [], hiddenRows: new Set(), hiddenColumns: new Set() };
  addFlow(page, handler.root.children);
  const filled = page.grid.filter((cells) => cells.length > 0);
  if (filled.length > MAX_FILLED_ROWS) return refusal('too-many-rows');
  const pointMayGroup = pointMayGroupIn(filled.map((cells) => cells.map(({ text }) => text)));
  const sheet = toSheet('', page.grid, ({ text, stored }) =>
    stored === undefined ? text : unrounded(text, stored, pointMayGroup),
  );
  for (const row of sheet.rows) if (page.hiddenRows.has(row.source.row - 1)) row.isHidden = true;
  const merged = withMerges(sheet, page.merges);
  return [{ ...merged, hiddenColumns: [...page.hiddenColumns], pointMayGroup }];
}

/** Each line of text outside the tables gets a row. */
function addFlow(page: Page, nodes: AnyNode[]): void {
  let loose: AnyNode[] = [];
  const addLoose = (): void => {
    for (const text of shownText(loose).split('\n')) if (text) page.grid.push([{ text }]);
    loose = [];
  };
  for (const node of nodes) {
    if (!isTag(node) || !holdsTable(node)) loose.push(node);
    else {
      addLoose();
      if (node.name === 'table') addTable(page, node);
      else addFlow(page, node.children);
    }
  }
  addLoose();
}

/** The nearest descendants with these names, whatever wraps them. */
function partsOf(parent: Element, ...names: string[]): Element[] {
  return parent.children.filter(isTag).flatMap((child) => {
    if (names.includes(child.name)) return child;
    return ['table', 'tr'].includes(child.name) ? [] : partsOf(child, ...names);
  });
}

const isHidden = ({ attribs }: Element): boolean => /display:\s*none/i.test(attribs.style ?? '');
const spanOf = (text = ''): number => Math.max(Number.parseInt(text, 10) || 1, 1);

function addTable(page: Page, table: Element): void {
  addFlow(page, partsOf(table, 'caption'));
  let left = 0;
  for (const column of partsOf(table, 'col')) {
    const end = Math.min(left + spanOf(column.attribs.span), MAX_COLUMNS);
    for (; left < end; left += 1) if (isHidden(column)) page.hiddenColumns.add(left);
  }
  const rows = partsOf(table, 'tr');
  /** For each column, the last row that a cell from above reaches down to. */
  const takenTo: number[] = [];
  rows.forEach((row, at) => {
    const cells = partsOf(row, 'td', 'th');
    // A table that only frames another is no part of the grid.
    if (cells.length === 1 && cells.some(holdsTable)) addFlow(page, cells);
    else {
      if (isHidden(row)) page.hiddenRows.add(page.grid.length);
      addRow(page, cells, takenTo, rows.length - at);
    }
  });
  page.grid.push([]);
}

function addRow(page: Page, cells: Element[], takenTo: number[], rowsLeft: number): void {
  const top = page.grid.length;
  const row: Cell[] = [];
  let left = 0;
  for (const cell of cells) {
    while ((takenTo[left] ?? -1) >= top) left += 1;
    const { colspan, rowspan, style = '' } = cell.attribs;
    const bottom = top + (rowspan === '0' ? rowsLeft : Math.min(spanOf(rowspan), rowsLeft)) - 1;
    const end = Math.min(left + spanOf(colspan), MAX_COLUMNS);
    const text = shownText(cell.children);
    if (text) row[left] ??= { text, stored: storedNumber(cell) };
    // Excel also spans a cell whose text only spills over its empty neighbours.
    if (text && (bottom > top || end > left + 1) && !/mso-ignore:\s*colspan/.test(style))
      page.merges.push({ top, left, bottom, right: end - 1 });
    for (; left < end; left += 1) takenTo[left] = bottom;
  }
  page.grid.push(row);
}
