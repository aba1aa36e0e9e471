import { type Column, columnOf } from '../cells/columns.ts';
import { marginRole } from '../cells/margins.ts';
import { isBarePrompt } from '../cells/prompts.ts';
import { namesRound } from '../cells/times.ts';
import { namesMeasure } from '../cells/units.ts';
import { MACHINE_COLUMNS } from '../equipment/machine-columns.ts';
import { filledFields, type Line } from '../mapping/lines.ts';
import { namesTick } from '../read/stacked-names.ts';
import { distinct, filled } from '../texts.ts';
import { findEntries, isTimeTitle } from './entries.ts';
import {
  findHeader,
  isAmong,
  knownTitles,
  NAME_TITLES,
  namesRounds,
  titlesOver,
} from './header.ts';
import { countsUp, isFormFields, isName, isWords, mostly, shaped } from './shapes.ts';
import { ALARM_TITLE } from './unknown-fields.ts';

// Checks run across in a log, which has a row for each round, and in a matrix, which has one for
// each machine. Both are looked for by rows, as a person would.

const MAX_HEADER_ROWS = 8;
const SIDE: Column[] = ['number', 'section', 'location', ...NAME_TITLES, ...MACHINE_COLUMNS];
/** Columns that are filled in, and are no checks. */
export const MARGIN: Column[] = ['remarks', 'signature', 'number'];
/** What a header row can give besides names. */
export const SAID = [
  'unit',
  'min',
  'max',
  'standard',
  'criticalMin',
  'criticalMax',
] as const satisfies Column[];

export interface Across {
  header: Line[];
  /** The first column of checks. */
  checksAt: number;
  /** The rows of a log's rounds. A matrix has none. */
  entries?: Set<Line>;
}

/** If it `isSure` that the checks run across, there is always a result. */
export function findAcross(rows: Line[], isSure: boolean): Across | undefined {
  const tiers = findHeader(rows);
  const [log, matrix] = [asLog(rows), asMatrix(rows, tiers)];
  const isMatrix = matrix && namesChecks(rows, matrix);
  // A matrix may have the shifts down its side as well as the machines.
  const hasMachines =
    isMatrix &&
    log &&
    matrix.checksAt > log.checksAt &&
    !tiers.some(({ cells }) => isTimeTitle(cells[matrix.checksAt - 1]));
  if (log && !hasMachines && isLog(log, tiers)) return log;
  if (isMatrix) return matrix;
  if (!isSure) return undefined;
  const widest = rows.reduce((a, b) => (filled(b.cells).length > filled(a.cells).length ? b : a));
  const bare = {
    header: [widest],
    checksAt: widest.cells.findIndex(Boolean) + 1,
    entries: new Set<Line>(),
  };
  const found = (log?.entries?.size ? log : (matrix ?? log)) ?? bare;
  // With nothing down its side, a corner that is too long to say "Time" is a check.
  const corner = found.checksAt - 1;
  const hasSide = rows.some((row) => {
    const cell = row.cells[corner];
    return cell && (isTimeTitle(cell) || cell.length < 7 || !found.header.includes(row));
  });
  return hasSide || !found.entries ? found : { ...found, checksAt: corner };
}

/** The header rows that end above this one, up to a title or a form's fields. */
function headerAbove(rows: Line[], end: number): Line[] {
  const header: Line[] = [];
  for (const row of rows.slice(Math.max(end - MAX_HEADER_ROWS, 0), end).reverse()) {
    const [below] = header;
    const isTied = row.spans.some(({ lastLine }) => below && lastLine >= below.index);
    const isTitles = below ? filled(row.cells).length > 1 && !below.afterGap : row.cells.length > 1;
    if (!isTied && (!isTitles || isFormFields(row.cells))) break;
    header.unshift(row);
  }
  return header;
}

/** A log that is still blank has its widest row of names in its header, and only tiers under that. */
function endOfTitles(rows: Line[]): number {
  const widths = rows.map(({ cells }) => (isFormFields(cells) ? 0 : cells.filter(isName).length));
  const widest = widths.indexOf(Math.max(...widths));
  const end = rows.findIndex((row, at) => at > widest && (row.afterGap || (widths[at] ?? 0) < 2));
  return end < 0 ? rows.length : end;
}

function asLog(rows: Line[]): Across | undefined {
  const entries = findEntries(rows);
  const [first] = entries?.rows ?? [];
  const end = first ? rows.indexOf(first) : endOfTitles(rows);
  const header = headerAbove(rows, end);
  const columns = filledFields(header);
  const checksAt = (entries?.column ?? columns[0] ?? 0) + 1;
  const hasChecks = columns.some((column) => column >= checksAt);
  // Names down the side of what seemed a blank log are a table's.
  const named = first
    ? []
    : rows.slice(end, end + MAX_HEADER_ROWS).filter(({ cells }) => isWords(cells[checksAt - 1]));
  return hasChecks && named.length < 4
    ? { header, checksAt, entries: entries?.rows ?? new Set() }
    : undefined;
}

function isLog({ header, checksAt, entries: rows = new Set() }: Across, tiers: Line[]): boolean {
  const entries = [...rows];
  const corner = checksAt - 1;
  const columns = filledFields(header);
  // A corner often says "Item" too, but under it are times and not names.
  const listsChecks = (column: number): boolean =>
    isAmong(NAME_TITLES, titlesOver(header, column).at(-1)) &&
    new Set(entries.map(({ cells }) => cells[column]).filter(isWords)).size > 1;
  const known = tiers.filter((tier) => knownTitles(tier) > 1);
  const isTyped = known.some(({ cells }) => cells.some((cell) => isAmong(['kind'], cell)));
  if (isTyped || columns.some(listsChecks)) return false;

  const checks = columns.filter((column) => column > corner);
  const measures = (title: string): boolean =>
    namesMeasure(title) || shaped('unit', 'limit')(title);
  const isMeasuring =
    checks.filter((column) => titlesOver(header, column).some(measures)).length * 3 >=
    checks.length;
  // A list of revisions has dates down its side too.
  const answers = entries.flatMap(({ cells }) => filled(checks.map((column) => cells[column])));
  if (!isMeasuring && mostly(answers, isWords)) return false;
  const isTimed = header.some(({ cells }) => isTimeTitle(cells[corner]));
  const isTiered = checks.length > 5 && header.filter(({ spans }) => spans.length > 1).length > 1;
  if (entries.length > 0)
    return (
      isTimed ||
      isTiered ||
      isMeasuring ||
      entries.some(({ cells }) => namesRound(cells[corner] ?? ''))
    );
  const isUnnamed = ({ cells }: Line): boolean =>
    !cells[corner] || isAmong([...SAID], cells[corner]) || countsUp(filled(cells));
  // Figures along a header are the days of a month, unless they number a row of names.
  const hasManyNames = new Set(header.at(-1)?.cells.filter(isWords)).size > 5;
  const isBlank =
    known.length === 0 &&
    (hasManyNames || !tiers.some(namesRounds)) &&
    header.slice(1).every((tier) => isUnnamed(tier) && filled(tier.cells).length > 1);
  return isBlank && (isTiered || (isMeasuring && (isTimed || header.length > 1)));
}

function asMatrix(rows: Line[], tiers: Line[]): Across | undefined {
  const start = rows.indexOf(tiers[0] as Line);
  const below = rows.slice(start + tiers.length).filter(({ cells }) => !marginRole(cells));
  const isSide = (column: number): boolean => {
    const title = titlesOver(tiers, column).at(-1) ?? '';
    const cells = filled(below.map((row) => row.cells[column]));

    const isNames = !columnOf(title) && cells.length > 1 && mostly(cells, isName);
    return isAmong(SIDE, title) || isNames;
  };
  const checksAt = filledFields(tiers)
    .slice(1)
    .find((column) => !isSide(column));
  if (checksAt === undefined) return undefined;
  const isMachine = ({ cells }: Line): boolean =>
    filled(cells.slice(0, checksAt)).some((cell) => !isAmong([...SAID], cell));
  const end = rows.findIndex((row, at) => at >= start + tiers.length && isMachine(row));
  return end < 0 ? undefined : { header: rows.slice(start, end), checksAt };
}

/** Whether the titles across the top ask for readings or ticks, rather than hold a check's details. */
function namesChecks(rows: Line[], { header, checksAt }: Across): boolean {
  const columns = filledFields(header).filter((column) => {
    const titles = titlesOver(header, column);
    const isAnswer = (title: string): boolean =>
      isAmong([...MARGIN, 'result'], title) || namesRound(title);
    return column >= checksAt && !titles.some(isAnswer);
  });
  const titles = columns.map((column) => titlesOver(header, column));
  // Beside a column of checks, "Done?" is a place for the answer, and "Trip high (bar)" a limit.
  const listsChecks = header.some(({ cells }) => cells.some((cell) => isAmong(['check'], cell)));
  const asks = (title: string): boolean =>
    listsChecks
      ? namesMeasure(title) && !ALARM_TITLE.test(title)
      : namesMeasure(title) || namesTick(title);
  const isDetail = ([title = '']: string[]): boolean =>
    columnOf(title) !== undefined || (isBarePrompt(title) && !asks(title));
  // Where the other rows name checks too, the first is one of them and no header.
  const below = rows.filter(
    ({ index, cells }) => index > (header.at(-1)?.index ?? 0) && !marginRole(cells),
  );
  const isWorded = mostly(below, ({ cells }) => columns.some((column) => isWords(cells[column])));
  const isAsking = titles.filter((each) => each.some(asks)).length * 2 >= titles.length;
  return distinct(titles.map(String)).length > 1 && isAsking && !titles.some(isDetail) && !isWorded;
}
