import { isHeading, marginRole } from '../cells/margins.ts';
import { usedArea } from '../mapping/areas.ts';
import { filledFields, type Line, linesOf } from '../mapping/lines.ts';
import type { Area, Sheet } from '../sheet.ts';
import { filled } from '../texts.ts';
import {
  echoes,
  findHeader,
  headerScore,
  isSameLine,
  knownTitles,
  repeatsOf,
  tiersFrom,
} from './header.ts';
import { isFormFields, isName, isNumber, isSeries, isWords, mostly } from './shapes.ts';

const MAX_TITLE_ROWS = 3;
const MAX_TIERS = 5;
/** A wrong cut takes a table's rows away from their header, so a likely header is not enough. */
const SURE_SCORE = 7;

export interface Found {
  area: Area;
  /** The rows of the header that tables side by side share, which one alone may not show to be one. */
  header?: number[];
}

/** The tables of a sheet, stacked or side by side. Together they cover it. */
export function areasOf(sheet: Sheet): Found[] {
  const whole = usedArea(sheet);
  const tops = [0, ...laterTops(linesOf(sheet, { area: whole, runs: 'down' }))];
  return tops.flatMap((top, at) =>
    sideBySide(sheet, { ...whole, top, bottom: (tops[at + 1] ?? whole.bottom + 1) - 1 }),
  );
}

/** A row of a log: times and figures, and no names. */
function isEntry(row: Line | undefined): boolean {
  return !!row && !row.cells.some(isName);
}

function isHeader(rows: Line[], at: number): boolean {
  const row = rows[at] as Line;
  if (filled(row.cells).length < 2 || isFormFields(row.cells) || isSeries(filled(row.cells)))
    return false;
  const isOverEntries = rows.slice(at + 1, at + 1 + MAX_TIERS).filter(isEntry).length > 1;
  const startsLog =
    isOverEntries &&
    row.cells.filter(isWords).length > 1 &&
    !isNumber(filled(row.cells)[0]) &&
    !marginRole(row.cells);
  return startsLog || headerScore(rows, at) >= SURE_SCORE;
}

/** Rules out most rows of a long table, before the slower look at them. */
function mayStartTable(rows: Line[], at: number, header: Line[]): boolean {
  const [above, row] = rows.slice(at - 1, at + 1) as [Line, Line];
  const [known, width] = [knownTitles(row), filled(row.cells).length];
  if (known > 2 && known * 3 > width * 2) return true;
  // Tables side by side end at different rows.
  if (header.some((tier) => repeatsOf(tier).length > 0)) return repeatsOf(row).length > 0;
  const isTitle = filled(above.cells).length === 1 && above.cells.some(isWords);
  const isUnderTitle =
    (isTitle || isFormFields(above.cells)) && (above.afterGap || above.spans.length > 0);
  return (row.afterGap || isUnderTitle) && (width > 2 || known > 1);
}

/** A table starts where another header does. The same header again is only the next page. */
function laterTops(rows: Line[]): number[] {
  const tops: number[] = [];
  let header: Line[] = [];
  let end = -1;
  for (const [at, row] of rows.entries()) {
    // Nearly all of a long log is ruled out by its first words.
    if (at <= end || !row.cells.some((cell) => /\p{L}/u.test(cell))) continue;
    if (header.some((tier) => isSameLine(tier, row) || echoes(row, tier))) continue;
    if ((header.length > 0 && !mayStartTable(rows, at, header)) || !isHeader(rows, at)) continue;
    const tiers = tiersFrom(rows, at);
    const start = rows.indexOf(tiers[0] as Line, Math.max(at - MAX_TIERS, 0));
    if (header.length > 0 && start > end + 1)
      tops.push(rows[topOfTitles(rows, start, end + 1)]?.index ?? row.index);
    header = tiers;
    end = start + tiers.length - 1;
  }
  return tops;
}

/** The title and the fields straight above a header belong to its table. */
function topOfTitles(rows: Line[], at: number, floor: number): number {
  let top = at;
  while (top > floor + 1 && at - top < MAX_TITLE_ROWS && !rows[top]?.afterGap) {
    const { cells } = rows[top - 1] as Line;
    const isTitle = filled(cells).length === 1 && cells.some(isWords) && !marginRole(cells);
    if (isTitle && isHeading(filled(cells).join())) return top - 1;
    if (!isTitle && !isFormFields(cells)) break;
    top -= 1;
  }
  return top;
}

/** To save paper, a table often goes on beside itself, under the same titles again. */
function sideBySide(sheet: Sheet, area: Area): Found[] {
  const rows = linesOf(sheet, { area, runs: 'down' });
  const header = findHeader(rows);
  const below = rows.filter(({ index }) => index > (header.at(-1)?.index ?? Infinity));
  const named = filledFields(below).filter(
    (column) => below.filter(({ cells }) => isWords(cells[column])).length * 5 > below.length,
  );
  const hasNames = (left: number, at: number, starts: number[]): boolean =>
    named.some((column) => column >= left && column < (starts[at + 1] ?? Infinity));
  const starts = header
    .flatMap((tier) => [repeatsOf(tier), afterAnswers(tier, named)])
    .find((each) => each.length > 1 && each.every(hasNames));
  if (!starts) return [{ area }];
  return starts.map((left, at) => ({
    area: {
      ...area,
      left: at === 0 ? area.left : left,
      right: (starts[at + 1] ?? area.right + 1) - 1,
    },
    header: header.map(({ index }) => index),
  }));
}

/** In "Hoist | State | Trolley | State", the names after each "State" start a table. */
function afterAnswers({ cells }: Line, named: number[]): number[] {
  const [first = 0] = named;
  const title = cells.find((cell, column) => cell && column > first && !named.includes(column));
  const answers = cells.flatMap((cell, column) => (cell === title ? column : []));
  const starts = answers.flatMap((answer) => named.find((column) => column > answer) ?? []);
  return answers.length > 1 && mostly(starts, (start) => cells[start])
    ? [...new Set([first, ...starts])]
    : [];
}
