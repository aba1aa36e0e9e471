import { isName } from './clipboard-lines.ts';
import { type Column, columnOf } from './columns.ts';
import { MACHINE_COLUMNS } from './equipment/machine-columns.ts';
import { namesTick } from './log-columns.ts';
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
}

/** A matrix has machines down the side, and across the top the checks that each of them gets. */
export function findMatrix({ rows }: Sheet): Matrix | undefined {
  const at = rows.slice(0, MAX_ROWS_ABOVE).findIndex(({ cells }) => mayBeHeader(cells));
  const top = rows[at];
  if (!top) return undefined;
  const corner = top.cells.findIndex(Boolean);
  const checksAt = top.cells.findIndex(
    (cell, index) => index > corner && cell && !isAmong(NAMING, cell),
  );
  const titles = filled(top.cells.slice(checksAt)).filter((title) => !isAmong(FILLED_IN, title));
  // Beside a column of checks, "Done?" and "Working?" are places for the answer.
  const listsChecks = top.cells.some((cell) => isAmong(['check'], cell));
  const asks = (title: string): boolean =>
    namesMeasure(title) || (namesTick(title) && !listsChecks);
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
  return named.length * 2 <= body.length ? { header: rows.slice(at, bodyAt), checksAt } : undefined;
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
