import { type Column, columnOf, kindOf } from '../columns.ts';
import { MACHINE_COLUMNS } from '../equipment/machine-columns.ts';
import { filledFields, type Line, spanAt } from '../mapping/lines.ts';
import type { Block, FieldRole, LineRole } from '../mapping/mapping.ts';
import { isMarkedHeading, isNote, marginRole } from '../margins.ts';
import { isBarePrompt, readPrompt } from '../prompts.ts';
import { isUnitSign, namesTick } from '../read/stacked-names.ts';
import { distinct, filled } from '../sheet.ts';
import { namesRound } from '../times.ts';
import { namesMeasure } from '../units.ts';
import { findEntries, isTimeTitle } from './entries.ts';
import { findHeader, isSameLine, knownTitles, NAME_TITLES, titlesOver } from './header.ts';
import { criticalLimitOf, mayHoldCodes } from './loose-columns.ts';
import { isFormFields, isName, isWords, mostly, shapeOf } from './shapes.ts';

// Checks run across in a log, which has a row for each round, and in a matrix, which has one for
// each machine. Both are looked for by rows, as a person would.

const MAX_HEADER_ROWS = 8;
const SIDE: Column[] = ['number', 'section', 'location', ...NAME_TITLES, ...MACHINE_COLUMNS];
const MARGIN: Column[] = ['remarks', 'signature', 'number'];
const SAID: Column[] = ['unit', 'min', 'max', 'standard', 'criticalMin', 'criticalMax'];

export interface Across {
  header: Line[];
  /** The first column of checks. */
  checksAt: number;
  /** The rows of a log's rounds. A matrix has none. */
  entries?: Set<Line>;
}

function isAmong(columns: Column[], title: string | undefined): boolean {
  return columns.some((column) => column === columnOf(title ?? ''));
}

/** The header rows that end above this one, up to a title or a form's fields. */
function headerAbove(rows: Line[], end: number): Line[] {
  const header: Line[] = [];
  for (const row of rows.slice(Math.max(end - MAX_HEADER_ROWS, 0), end).reverse()) {
    const [below] = header;
    const isTied = row.spans.some(({ lastLine }) => below && lastLine >= below.index);
    const isWide = filled(row.cells).length > 1 && !below?.afterGap && !isFormFields(row.cells);
    const isInner = !below && row.cells.findIndex(Boolean) > 0 && !isFormFields(row.cells);
    if (!isWide && !isTied && !isInner) break;
    header.unshift(row);
  }
  return header;
}

function asksSomething(header: Line[], column: number): boolean {
  const titles = titlesOver(header, column);
  return titles.some((title) => namesMeasure(title) || /^(unit|limit)$/.test(shapeOf(title)));
}

function findLog(rows: Line[], isSure: boolean): Across | undefined {
  const entries = findEntries(rows);
  // A log that is still blank ends with its header, or with a row that numbers its columns.
  const [first] = entries?.rows ?? [];
  const lastWide = rows.findLastIndex(
    ({ cells }) =>
      filled(cells).filter(isName).length > 1 && !isFormFields(cells) && !marginRole(cells),
  );
  const header = headerAbove(rows, first ? rows.indexOf(first) : lastWide + 1);
  const columns = filledFields(header);
  const corner = entries?.column ?? columns[0] ?? 0;
  const checks = columns.filter((column) => column > corner);
  if (checks.length === 0) return undefined;
  const log = { header, checksAt: corner + 1, entries: entries?.rows ?? new Set<Line>() };
  if (isSure) return log;
  // A corner often says "Item" too, but under it are times and not names.
  const listsChecks = columns.some((column) => {
    const title = titlesOver(header, column).at(-1);
    const names = [...log.entries].map(({ cells }) => cells[column]).filter(isWords);
    return isAmong(NAME_TITLES, title) && new Set(names).size > 1;
  });
  const isMeasuring =
    checks.filter((column) => asksSomething(header, column)).length * 3 >= checks.length;
  const isTimed = header.some(({ cells }) => isTimeTitle(cells[corner]));
  const isTiered = header.filter(({ spans }) => spans.length > 1).length > 1 && checks.length > 5;
  const hasTimes = [...log.entries].some(({ cells }) => shapeOf(cells[corner]) === 'round');
  const isBlankLog =
    !entries &&
    header.length <= MAX_HEADER_ROWS - 1 &&
    !findHeader(rows).some((tier) => knownTitles(tier) > 1) &&
    header
      .slice(1)
      .every(
        ({ cells }) =>
          !cells[corner] ||
          (cells[corner] === '1' && cells[corner + 1] === '2') ||
          isAmong(SAID, cells[corner]),
      );
  const isTyped = findHeader(rows).some(
    (tier) => knownTitles(tier) > 1 && tier.cells.some((cell) => isAmong(['kind'], cell)),
  );
  if (listsChecks || isTyped || (!entries && !isBlankLog)) return undefined;
  return hasTimes ||
    isTiered ||
    (isTimed && (entries || isMeasuring)) ||
    (isMeasuring && (entries || header.length > 1))
    ? log
    : undefined;
}

function findMatrix(rows: Line[], isSure: boolean): Across | undefined {
  const tiers = findHeader(rows);
  const [top] = tiers;
  if (!top) return undefined;
  const start = rows.indexOf(top);
  const columns = filledFields(tiers);
  const below = rows.slice(start + tiers.length).filter(({ cells }) => !marginRole(cells));
  const isSide = (column: number, at: number): boolean => {
    const title = titlesOver(tiers, column).at(-1) ?? '';
    const cells = filled(below.map((row) => row.cells[column]));
    const isType = isAmong(['kind'], title) && !mostly(cells, kindOf);
    return (
      at === 0 ||
      isAmong(SIDE, title) ||
      mayHoldCodes(title) ||
      isType ||
      (cells.length > 1 && mostly(cells, isWords) && !columnOf(title))
    );
  };
  const checksAt = columns.find((column, at) => !isSide(column, at));
  if (checksAt === undefined) return undefined;
  const end = rows.findIndex(
    ({ cells }, at) =>
      at >= start + tiers.length &&
      !filled(cells.slice(0, checksAt)).every((cell) => isAmong(SAID, cell)),
  );
  const header = rows.slice(start, end < 0 ? undefined : end);
  const matrix = { header, checksAt };
  if (isSure) return matrix;
  const titles = columns
    .filter((column) => column >= checksAt)
    .map((column) => titlesOver(tiers, column));
  const named = titles.filter(
    (each) =>
      !isAmong(MARGIN, each.at(-1)) &&
      !each.some((title) => isAmong(['result'], title)) &&
      !namesRound(each.at(-1) ?? ''),
  );
  // Beside a column of checks, "Done?" is a place for the answer, and "Trip high (bar)" a limit.
  const listsChecks = filled(top.cells).some((cell) => isAmong(['check'], cell));
  const asks = (title: string): boolean =>
    listsChecks
      ? namesMeasure(title) && !criticalLimitOf(title)
      : namesMeasure(title) || namesTick(title);
  const isChecks =
    end >= 0 &&
    distinct(named.map((each) => each.join())).length > 1 &&
    !named.some(
      ([title = '', inner]) => columnOf(title) || (!inner && isBarePrompt(title) && !asks(title)),
    ) &&
    named.filter((each) => each.some(asks)).length * 2 >= named.length;
  // Where the other rows name checks too, the first is one of them and no header.
  const isWorded = ({ cells }: Line): boolean =>
    cells
      .slice(checksAt)
      .some((cell, at) => isWords(cell) && !isAmong(MARGIN, top.cells[checksAt + at]));
  return isChecks && !mostly(below, isWorded) ? matrix : undefined;
}

/** If it `isSure` that the checks run across, there is always a result. */
export function findAcross(rows: Line[], isSure: boolean): Across | undefined {
  const [log, matrix] = [findLog(rows, false), findMatrix(rows, false)];
  if (
    log &&
    !(
      matrix &&
      matrix.checksAt > log.checksAt &&
      !isTimeTitle(matrix.header[0]?.cells[matrix.checksAt - 1])
    )
  )
    return log;
  if (matrix || !isSure) return matrix;
  const widest = rows.reduce(
    (a, b) => (filled(b.cells).length > filled(a.cells).length ? b : a),
    rows[0] as Line,
  );
  const last = widest && {
    header: [widest],
    checksAt: widest.cells.findIndex(Boolean) + 1,
    entries: new Set<Line>(),
  };
  return (
    (findEntries(rows) ? findLog(rows, true) : (findMatrix(rows, true) ?? findLog(rows, true))) ??
    last
  );
}

/** What a whole header row gives, by its name at the side or by what is in it. */
function headerRole(row: Line, { checksAt, header }: Across): FieldRole {
  const cells = filled(row.cells.slice(checksAt)).filter((cell) => shapeOf(cell) !== 'blank');
  const isNumbering =
    cells.length > 1 &&
    cells.every(
      (cell, at) =>
        Number(cell.replace(/[()]/g, '')) > Number(cells[at - 1]?.replace(/[()]/g, '') ?? 0),
    );
  const named = columnOf(filled(row.cells.slice(0, checksAt)).at(-1) ?? '');
  if (row === header[0]) return 'check';
  if (named && SAID.includes(named)) return named as FieldRole;
  // A hidden row under the names holds a program's tags for them.
  if (row.isHidden || (isNumbering && cells.length * 2 > filledFields(header).length))
    return 'skip';
  const isLimits = cells.every((cell) => /\d/.test(cell) || readPrompt(cell)?.part === undefined);
  if (isLimits && mostly(cells, (cell) => shapeOf(cell) === 'limit')) return 'standard';
  const units = cells.filter((cell) => shapeOf(cell) === 'unit');
  const isUnits = cells.every((cell) => cell.length <= 8) && units.length * 3 > cells.length * 2;
  return isUnits && units.some(isUnitSign) ? 'unit' : 'check';
}

function bodyRole(row: Line, { header, checksAt, entries }: Across): FieldRole | undefined {
  const side = filled(row.cells.slice(0, checksAt));
  const texts = filled(row.cells);
  if (entries?.has(row)) return 'result';
  if (
    marginRole(row.cells) ||
    isFormFields(row.cells) ||
    header.some((tier) => isSameLine(tier, row))
  )
    return 'skip';
  if (isNote(texts[0] ?? '')) return 'skip';
  if (entries) return texts.filter(isWords).length < 2 ? 'skip' : undefined;
  if (side.length === 0) return undefined;
  const isBanner =
    texts.length === 1 && (spanAt(row, row.cells.findIndex(Boolean))?.lastField ?? 0) >= checksAt;
  return isBanner || (/[:：、】]/.test(side.join()) && isMarkedHeading(side.join()))
    ? 'machineGroup'
    : 'machine';
}

function sideRole(column: number, rows: Line[], { header, entries, checksAt }: Across): LineRole {
  const title = titlesOver(header, column).at(-1) ?? '';
  if (entries) return 'header';
  const hasCodes = filled(header[0]?.cells ?? []).some(
    (cell) => mayHoldCodes(cell) || isAmong(['equipmentCode'], cell),
  );
  // Where each row is a machine, a plain "Code" or "Type" is the machine's, as in the register's table.
  const meaning = mayHoldCodes(title)
    ? 'equipmentCode'
    : isAmong(['kind'], title)
      ? 'equipmentType'
      : columnOf(title);
  const isCounting = mostly(
    filled(
      rows
        .filter(({ index }) => index > (header.at(-1)?.index ?? 0))
        .map(({ cells }) => cells[column]),
    ),
    (cell) => shapeOf(cell) === 'number',
  );
  const fact = hasCodes ? MACHINE_COLUMNS.find((each) => each === meaning) : undefined;
  return fact ?? (isCounting && column < checksAt - 1 ? 'skip' : 'header');
}

/** The roles of a block whose lines are columns. */
export function rolesAcross(
  rows: Line[],
  across: Across,
): Pick<Block, 'lines' | 'fields' | 'usualKind'> {
  const { header, checksAt, entries } = across;
  const fields: Block['fields'] = {};
  for (const row of rows) {
    const isAbove = row.index < (header[0]?.index ?? 0);
    const above = marginRole(row.cells) ? 'skip' : 'title';
    const role = isAbove
      ? above
      : header.includes(row)
        ? headerRole(row, across)
        : bodyRole(row, across);
    if (role) fields[row.index] = role;
  }
  const tiers = header.filter(({ index }) => fields[index] === 'check');
  if (entries && tiers[0] && tiers.length > 1) fields[tiers[0].index] = 'section';

  const lines: Block['lines'] = {};
  for (const column of filledFields(rows)) {
    const title = titlesOver(tiers, column).at(-1);
    const hasOwn =
      tiers.some(({ cells }) => cells[column]) ||
      header.some(({ cells, index }) => cells[column] && fields[index] !== 'skip');
    const isMargin =
      isAmong(MARGIN, title) ||
      (isTimeTitle(title) && !namesMeasure(title ?? '')) ||
      marginRole([title ?? '']);
    if (column < checksAt) lines[column] = sideRole(column, rows, across);
    else lines[column] = isMargin || !hasOwn ? 'skip' : 'check';
  }
  return { lines, fields, ...(entries && { usualKind: 'reading' as const }) };
}
