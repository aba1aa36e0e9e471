import { type Line, linesOf } from '../mapping/lines.ts';
import { marginRole } from '../margins.ts';
import { type Area, filled, type Sheet } from '../sheet.ts';
import { findHeader, headerScore, isSameLine, knownTitles, tiersFrom } from './header.ts';
import { isFormFields, isName, isWords } from './shapes.ts';

const MAX_TITLE_ROWS = 3;

export function wholeOf({ rows }: Sheet): Area {
  const right = rows.reduce((most, { cells }) => Math.max(most, cells.length - 1), 0);
  return { top: 0, left: 0, bottom: (rows.at(-1)?.source.row ?? 1) - 1, right };
}

/** The tables of a sheet, stacked or side by side. Together they cover it. */
export function areasOf(sheet: Sheet): Area[] {
  const whole = wholeOf(sheet);
  const tops = [0, ...laterTops(linesOf(sheet, { area: whole, runs: 'down' }))];
  return tops.flatMap((top, at) =>
    sideBySide(sheet, { ...whole, top, bottom: (tops[at + 1] ?? whole.bottom + 1) - 1 }),
  );
}

/** A table starts where another header does. The same header again is only the next page. */
function laterTops(rows: Line[]): number[] {
  const tops: number[] = [];
  const isEntry = (row: Line | undefined): boolean => !!row && !filled(row.cells).some(isName);
  let header: Line[] = [];
  let bodyCount = 0;
  let start = 0;
  for (let at = 0; at < rows.length; at += 1) {
    const row = rows[at] as Line;
    const texts = filled(row.cells);
    if (header.some((tier) => isSameLine(tier, row)) || texts.length < 2) {
      if (header.length > 0 && isEntry(row)) bodyCount += 1;
      continue;
    }
    const isWide = texts.filter(isWords).length > 1 && !isFormFields(row.cells);
    const isSetApart =
      row.afterGap || (filled(rows[at - 1]?.cells ?? []).length === 1 && !isEntry(rows[at - 1]));
    const shared = texts.filter((text) => header.some(({ cells }) => cells.includes(text))).length;
    const startsLog =
      isWide && rows.slice(at + 1, at + 6).filter(isEntry).length > 1 && !marginRole(row.cells);
    const isTitles = knownTitles(row) * 3 >= texts.length * 2 && knownTitles(row) > 1;
    const isHeader =
      header.length === 0
        ? startsLog || ((isWide || isTitles) && headerScore(rows, at) > 0)
        : bodyCount > 0 &&
          ((isTitles && (isSetApart || knownTitles(row) > 2)) ||
            (startsLog && isSetApart) ||
            (isWide && shared > 1 && shared * 3 > texts.length && headerScore(rows, at) > 0));
    if (!isHeader) {
      if (header.length > 0 && !isFormFields(row.cells)) bodyCount += 1;
      continue;
    }
    if (header.length > 0) {
      start = topOfTitles(rows, at, start);
      tops.push(rows[start]?.index ?? row.index);
    }
    const tiers = tiersFrom(rows, at);
    header = tiers;
    bodyCount = 0;
    at = Math.max(at, rows.indexOf(tiers.at(-1) ?? row));
  }
  return tops;
}

/** The titles and fields straight above a header belong to its table. */
function topOfTitles(rows: Line[], at: number, after: number): number {
  let top = at;
  while (top > after + 1 && at - top < MAX_TITLE_ROWS && !rows[top]?.afterGap) {
    const { cells = [] } = rows[top - 1] ?? {};
    const isTitle = filled(cells).length === 1 && filled(cells).some(isWords) && !marginRole(cells);
    if (!isTitle && !isFormFields(cells)) break;
    top -= 1;
    if (isTitle) break;
  }
  return top;
}

/** To save paper, a table often goes on beside itself, under the same header again. */
function sideBySide(sheet: Sheet, area: Area): Area[] {
  const rows = linesOf(sheet, { area, runs: 'down' });
  const header = findHeader(rows).findLast(({ cells }) => filled(cells).length > 3);
  const [first, second] = filled(header?.cells ?? []);
  const starts = (header?.cells ?? []).flatMap((cell, column) =>
    cell === first && filled(header?.cells.slice(column + 1) ?? [])[0] === second ? column : [],
  );
  const below = rows.filter(({ index }) => header && index > header.index);
  const hasNames = (left: number, at: number): boolean =>
    below.some(({ cells }) => cells.slice(left, starts[at + 1]).some(isWords));
  if (starts.length < 2 || first === second || !starts.every(hasNames)) return [area];
  return starts.map((left, at) => ({
    ...area,
    left: at === 0 ? area.left : left,
    right: (starts[at + 1] ?? area.right + 1) - 1,
  }));
}
