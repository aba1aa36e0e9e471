import { isName } from './clipboard-lines.ts';
import { type Column, columnOf, kindOf } from './columns.ts';
import { MACHINE_COLUMNS } from './equipment/machine-columns.ts';
import { namesTick } from './log-columns.ts';
import { criticalLimitOf, mayHoldCodes } from './loose-columns.ts';
import { marginRole } from './margins.ts';
import { isBarePrompt } from './prompts.ts';
import { distinct, filled, type Row, type Sheet } from './sheet.ts';
import { namesMeasure } from './units.ts';

const MAX_ROWS_ABOVE = 12;
/** The columns at the side, which say what a row is about. */
const NAMING: Column[] = [
  'number',
  'equipment',
  'section',
  'location',
  'check',
  'detail',
  ...MACHINE_COLUMNS,
];
/** Any other known column makes it a table, with a row for each check. */
const FILLED_IN: Column[] = ['result', 'remarks', 'signature'];

export interface Matrix {
  header: Row[];
  /** The first column after those that name a machine. */
  checksAt: number;
  /** What each column before that holds. */
  side: (Column | undefined)[];
}

/** A matrix has machines down the side, and across the top the checks that each of them gets. */
export function findMatrix({ rows }: Sheet): Matrix | undefined {
  const at = rows.slice(0, MAX_ROWS_ABOVE).findIndex(({ cells }) => mayBeHeader(cells));
  const top = rows[at];
  if (!top) return undefined;
  const corner = top.cells.findIndex(Boolean);
  const columns = top.cells.map((cell, index) => sideColumnOf(cell, index, rows.slice(at + 1)));
  const checksAt = top.cells.findIndex(
    (cell, index) => index > corner && cell && !NAMING.some((each) => each === columns[index]),
  );
  const titles = filled(top.cells.slice(checksAt)).filter((title) => !isAmong(FILLED_IN, title));
  // Beside a column of checks, "Done?" and "Working?" are places for the answer, and "Trip high (bar)" a limit.
  const listsChecks = top.cells.some((cell) => isAmong(['check'], cell));
  const asks = (title: string): boolean =>
    listsChecks
      ? namesMeasure(title) && !criticalLimitOf(title)
      : namesMeasure(title) || namesTick(title);
  const namesChecks =
    checksAt > 0 &&
    distinct(titles).length > 1 &&
    !titles.some((title) => columnOf(title) || (isBarePrompt(title) && !asks(title))) &&
    titles.filter(asks).length * 2 >= titles.length;
  const bodyAt = rows.findIndex((row, index) => index > at && !subdivides(row, checksAt));
  if (!namesChecks || bodyAt < 0) return undefined;
  // Where the other rows name checks too, the first is one of them and no header.
  const body = rows.slice(bodyAt).filter(({ cells }) => !marginRole(cells));
  const named = body.filter(({ cells }) =>
    cells.some((cell, index) => titles.includes(top.cells[index] ?? '') && cell && isName(cell)),
  );
  if (named.length * 2 > body.length) return undefined;
  return { header: rows.slice(at, bodyAt), checksAt, side: columns.slice(0, checksAt) };
}

/** Where each row is a machine, a plain "Code" or "Type" is the machine's, as in the register's table. */
function sideColumnOf(title: string, index: number, below: Row[]): Column | undefined {
  if (mayHoldCodes(title)) return 'equipmentCode';
  const column = columnOf(title);
  if (column !== 'kind') return column;
  const types = filled(below.map(({ cells }) => cells[index]));
  return types.filter(kindOf).length * 2 > types.length ? column : 'equipmentType';
}

function isAmong(columns: Column[], title: string): boolean {
  return columns.some((column) => column === columnOf(title));
}

/** Rather than a title, or a form's fields. */
function mayBeHeader(cells: string[]): boolean {
  const texts = filled(cells);
  const isFields = texts.some((text) => /[:：]$|__/.test(text)) || marginRole(cells);
  return !isFields && (texts.length > 2 || (texts.length > 1 && texts.some(isBarePrompt)));
}

/** A further row of names, or one of units or limits. */
function subdivides({ cells }: Row, checksAt: number): boolean {
  return filled(cells.slice(0, checksAt)).every((cell) =>
    isAmong(['unit', 'min', 'max', 'standard'], cell),
  );
}
