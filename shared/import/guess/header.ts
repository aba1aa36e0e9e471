import { type Column, columnOf } from '../columns.ts';
import { type Line, shownAt, spanAt } from '../mapping/lines.ts';
import { marginRole, printsPrompt } from '../margins.ts';
import { distinct, filled } from '../sheet.ts';
import { isShiftName, timesOf } from '../times.ts';
import { isFormFields, isName, isWords, mostly, shapeOf } from './shapes.ts';

const MAX_LINES_ABOVE = 40;
const SAMPLED_LINES = 8;
const MAX_TIERS = 5;
export const FIGURE_TITLE = /^(value|reading|valor|lectura|数值|读数|实测值|messwert|istwert)s?$/i;
export const NAME_TITLES: Column[] = ['check', 'detail', 'component', 'equipment'];

/** Whether round times or shifts run along a line, beside the names. */
export function namesRounds({ cells }: Line): boolean {
  const times = timesOf(cells);
  const starts = cells.flatMap((cell, field) => (times[field] || isShiftName(cell) ? field : []));
  const isTitled =
    /^(time|round|时间|巡检时间)/i.test(filled(cells)[0] ?? '') && times.some(Boolean);
  const names = distinct(filled(starts.map((field) => cells[field])));
  return (names.length > 1 || isTitled) && (starts[0] ?? 0) > 0;
}

/** How many of a line's cells are titles that we know, if one of them is for the checks' names. */
export function knownTitles({ cells }: Line): number {
  const known = filled(cells).map(columnOf);
  const isNamed = known.some((column) => column && NAME_TITLES.includes(column));
  return isNamed ? known.filter((column) => column && column !== 'signature').length : 0;
}

/** The fields in which a line has words over cells that have none: figures, units or nothing. */
function contrasts({ cells, spans }: Line, below: Line[]): number[] {
  return cells.flatMap((cell, field) => {
    const last = spanAt({ spans } as Line, field)?.lastField ?? field;
    const hasWords = (line: Line): boolean => line.cells.slice(field, last + 1).some(isWords);
    const isTitle = isWords(cell) || shapeOf(cell) === 'round' || columnOf(cell) !== undefined;
    return isTitle && below.filter(hasWords).length * 4 <= below.length ? field : [];
  });
}

function hasNames(below: Line[]): boolean {
  const counts = new Map<number, number>();
  for (const { cells } of below) {
    cells.forEach((cell, field) => {
      if (isName(cell)) counts.set(field, (counts.get(field) ?? 0) + 1);
    });
  }
  return Math.max(0, ...counts.values()) * 2 >= Math.max(below.length, 1);
}

/** A header's tiers: the lines that its merged cells reach, and those that only subdivide it. */
export function tiersFrom(lines: Line[], at: number): Line[] {
  let [first, last] = [at, at];
  const isTied = (upper: number): boolean =>
    !!lines[upper]?.spans.some(({ lastLine }) => lastLine >= (lines[upper + 1]?.index ?? Infinity));
  const subdivides = (next: number): boolean => {
    const line = lines[next];
    if (!line || line.afterGap) return false;
    const corner = lines[at]?.cells.findIndex(Boolean) ?? 0;
    const texts = filled(line.cells);
    const below = lines.slice(next + 1, next + 1 + SAMPLED_LINES);
    const isTitles = texts.every(
      (cell) => isName(cell) || columnOf(cell) || /^(round|number)$/.test(shapeOf(cell)),
    );
    const names = line.cells.flatMap((cell, field) => (isName(cell) ? field : []));
    const isOverNoWords = names.every((field) => !below.some(({ cells }) => isWords(cells[field])));
    return texts.length > 1 && !line.cells[corner] && isTitles && isOverNoWords && below.length > 0;
  };
  while (
    last - first < MAX_TIERS &&
    isTied(first - 1) &&
    !isFormFields(lines[first - 1]?.cells ?? [])
  )
    first -= 1;
  while (last - first < MAX_TIERS && (isTied(last) || subdivides(last + 1))) last += 1;
  return lines.slice(first, last + 1);
}

/** Nothing for a line that is no header, and more the surer it is. */
export function headerScore(lines: Line[], at: number): number {
  const line = lines[at];
  if (!line || (isFormFields(line.cells) && knownTitles(line) < 3)) return 0;
  const texts = filled(line.cells);
  const known = knownTitles(line);
  const rounds = namesRounds(line) ? 2 : 0;
  // One known word makes a header only alone or at the very top, where no name would be.
  const isAlone =
    texts.some((text) => columnOf(text) === 'check') && (texts.length === 1 || at === 0);
  const isTitles = mostly(
    texts,
    (text) => isWords(text) || columnOf(text) || /^(round|number)$/.test(shapeOf(text)),
  );
  const isSure = rounds > 0 || known > 1 || isAlone;
  if (!isSure && (texts.length < 2 || !isTitles || texts.some((text) => shapeOf(text) === 'limit')))
    return 0;
  const end = at + tiersFrom(lines, at).filter(({ index }) => index >= line.index).length;
  const below = lines.slice(end, end + SAMPLED_LINES).filter(({ cells }) => !marginRole(cells));
  const contrast = contrasts(line, below).length;
  const isPrinted = (cell: string | undefined): boolean => /^(prompt|unit)$/.test(shapeOf(cell));
  // "Yes | No" over more of the same are a check's answers.
  const isAsking = line.cells.some(
    (cell, field) =>
      isPrinted(cell) &&
      !FIGURE_TITLE.test(cell) &&
      below.some(({ cells }) => isPrinted(cells[field])),
  );
  if (!isSure && (contrast === 0 || !hasNames(below) || isAsking)) return 0;
  return 3 * (known + rounds) + Math.min(contrast, 6) + Math.min(texts.length, 6) / 2;
}

export function isSameLine(a: Line, b: Line): boolean {
  return a.cells.join() === b.cells.join();
}

/** The likeliest header among the first lines. */
export function findHeader(lines: Line[]): Line[] {
  let best = { at: -1, score: 0 };
  let asking = 0;
  for (const [at, line] of lines.slice(0, MAX_LINES_ABOVE).entries()) {
    // Under lines that already ask for answers, "Plant | OK" is one more of them.
    if (asking > 1 && knownTitles(line) < 3) break;
    const score = headerScore(lines, at);
    const isRepeat = lines.slice(0, at).some((above) => isSameLine(above, line));
    if (score > best.score && !isRepeat) best = { at, score };
    if (printsPrompt(line.cells) && score === 0) asking += 1;
  }
  return best.at < 0 ? [] : tiersFrom(lines, best.at);
}

/** What stands over a field, outermost first. */
export function titlesOver(header: Line[], field: number): string[] {
  return distinct(filled(header.map((line) => shownAt(line, field))));
}
