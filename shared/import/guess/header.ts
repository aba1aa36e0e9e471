import { type Column, columnOf } from '../cells/columns.ts';
import { marginRole, printsPrompt } from '../cells/margins.ts';
import { isShiftName, namesRound, timesOf } from '../cells/times.ts';
import { type Line, shownAt, spanAt } from '../mapping/lines.ts';
import { distinct, filled } from '../texts.ts';
import {
  countsUp,
  isFormFields,
  isLimit,
  isName,
  isNumber,
  isPrinted,
  isWords,
  mostly,
  shaped,
  shapeOf,
} from './shapes.ts';

const MAX_LINES_ABOVE = 40;
const SAMPLED_LINES = 8;
const MAX_TIERS = 5;
const MAX_TITLE_LENGTH = 60;
const DAYS_TO_BE_SURE = 5;

export const NAME_TITLES: Column[] = ['check', 'detail', 'component', 'equipment'];
export const FIGURE_TITLE = /^(value|reading|valor|lectura|数值|读数|实测值|messwert|istwert)s?$/i;

export function isAmong(columns: Column[], title: string | undefined): boolean {
  return columns.some((column) => column === columnOf(title ?? ''));
}

/** What stands over a field, outermost first. */
export function titlesOver(header: Line[], field: number): string[] {
  return distinct(filled(header.map((line) => shownAt(line, field))));
}

/** Whether times, shifts or the days of a month run along a line, beside the names. */
export function namesRounds({ cells }: Line): boolean {
  const times = timesOf(cells);
  const starts = cells.flatMap((cell, field) => (times[field] || isShiftName(cell) ? field : []));
  const isTitled =
    /^(time|round|时间|巡检时间)/i.test(filled(cells)[0] ?? '') && times.some(Boolean);
  const names = distinct(filled(starts.map((field) => cells[field])));
  const days = filled(cells.slice(1)).filter(isNumber);
  const isMonth = days.length >= DAYS_TO_BE_SURE && countsUp(days);
  const isCalendar = filled(cells.slice(1)).filter(namesRound).length >= DAYS_TO_BE_SURE;
  return isMonth || isCalendar || ((names.length > 1 || isTitled) && (starts[0] ?? 0) > 0);
}

/** How many of a line's cells are titles that we know, if one of them is for the checks' names. */
export function knownTitles({ cells }: Line): number {
  const known = filled(cells).map(columnOf);
  const isNamed = known.some((column) => column && NAME_TITLES.includes(column));
  return isNamed ? known.filter((column) => column && column !== 'signature').length : 0;
}

export function isSameLine(a: Line, b: Line): boolean {
  return a.cells.join() === b.cells.join();
}

/** Whether a line has another's texts in the same places, but for its first. */
export function echoes(line: Line, other: Line): boolean {
  const start = line.cells.findIndex(Boolean);
  const rest = ({ cells }: Line): string => cells.slice(start + 1).join();
  return filled(line.cells).length > 2 && rest(line) === rest(other);
}

/** The fields at which a line's first two titles come again, as over tables side by side. */
export function repeatsOf({ cells }: Line): number[] {
  const [first, second] = filled(cells);
  if (!first || first === second || !isTitle(first) || isNumber(second)) return [];
  const isFirst = (cell: string): boolean => cell.replace(/\.$/, '') === first.replace(/\.$/, '');
  const starts = cells.flatMap((cell, field) =>
    isFirst(cell) && filled(cells.slice(field + 1))[0] === second ? field : [],
  );
  return starts.length > 1 ? starts : [];
}

function isTitle(cell: string): boolean {
  return shaped('words', 'round')(cell) || columnOf(cell) !== undefined;
}

/** Whether a line only subdivides the header above it: it has no name, and no names under it. */
function subdivides(line: Line, top: Line, below: Line[]): boolean {
  const texts = filled(line.cells);
  const isUnnamed = !line.cells[top.cells.findIndex(Boolean)];
  const isTitles = texts.every((cell) => isTitle(cell) || isName(cell) || isNumber(cell));
  const isOverWords = line.cells.some(
    (cell, field) => isName(cell) && below.some(({ cells }) => isWords(cells[field])),
  );
  return texts.length > 1 && !line.afterGap && isUnnamed && isTitles && !isOverWords;
}

/** A header's tiers: the lines that its merged cells reach, and those that subdivide it. */
export function tiersFrom(lines: Line[], at: number): Line[] {
  const top = lines[at] as Line;
  const isTiedDown = (upper: number): boolean =>
    !!lines[upper]?.spans.some(({ lastLine }) => lastLine >= (lines[upper + 1]?.index ?? Infinity));
  const goesOn = (last: number): boolean => {
    const [next, ...below] = lines.slice(last + 1, last + 1 + SAMPLED_LINES);
    if (!next || below.length === 0 || startsNumbering(next, top)) return false;
    return isTiedDown(last) || subdivides(next, top, below);
  };
  let [first, last] = [at, at];
  while (
    last - first < MAX_TIERS &&
    isTiedDown(first - 1) &&
    !isFormFields(lines[first - 1]?.cells ?? [])
  )
    first -= 1;
  while (last - first < MAX_TIERS && goesOn(last)) last += 1;
  return lines.slice(first, last + 1);
}

/** "1 | Oil level", under "No. | Item". */
function startsNumbering({ cells }: Line, header: Line): boolean {
  const field = cells.findIndex((cell) => /^1(\.[01]?)?$/.test(cell ?? ''));
  return (
    field >= 0 &&
    !isNumber(shownAt(header, field)) &&
    cells.slice(field + 1, field + 4).some(isWords)
  );
}

/** How many of a line's titles stand over cells with no words: figures, units or nothing. */
function contrastOf(line: Line, below: Line[]): number {
  return line.cells.filter((cell, field) => {
    const last = spanAt(line, field)?.lastField ?? field;
    const worded = below.filter(({ cells }) => cells.slice(field, last + 1).some(isWords));
    return isTitle(cell) && worded.length * 4 <= below.length;
  }).length;
}

function hasNames(below: Line[]): boolean {
  const isFull = (field: number): boolean =>
    below.filter(({ cells }) => isName(cells[field])).length * 2 >= below.length;
  return below.some(({ cells }) => cells.some((_, field) => isFull(field)));
}

function patternOf({ cells }: Line): string {
  return cells.map((cell) => (cell.length > MAX_TITLE_LENGTH ? 'prose' : shapeOf(cell))).join();
}

/** Whether a line in unknown words could be a header: titles, unlike the lines around them. */
function looksLikeTitles(line: Line, around: Line[], below: Line[]): boolean {
  const texts = filled(line.cells);
  if (texts.length < 2 || isNumber(texts[0]) || texts.some(isLimit)) return false;
  const pattern = patternOf(line);
  const isOneOfMany = around.some(
    (other) => patternOf(other) === pattern && !echoes(other, line) && !isSameLine(other, line),
  );
  // Over prompts, "Yes | No" are more of them, and so is what is said again for each round.
  const isAsking = line.cells.some((cell, field) => {
    const printed = below.filter(({ cells }) => isPrinted(cells[field])).length;
    if (isPrinted(cell) && !FIGURE_TITLE.test(cell)) return printed > 0;
    return texts.indexOf(cell) !== texts.lastIndexOf(cell) && printed * 3 > below.length;
  });
  return (
    mostly(texts, (text) => isTitle(text) && text.length <= MAX_TITLE_LENGTH) &&
    !isOneOfMany &&
    !isAsking &&
    hasNames(below)
  );
}

/** Nothing for a line that is no header, and more the surer it is. */
export function headerScore(lines: Line[], at: number): number {
  const line = lines[at] as Line;
  const known = knownTitles(line);
  if (isFormFields(line.cells) && known < 3) return 0;
  const texts = filled(line.cells);
  const end = lines.indexOf(tiersFrom(lines, at).at(-1) ?? line, at) + 1;
  const below = lines.slice(end, end + SAMPLED_LINES).filter(({ cells }) => !marginRole(cells));
  const signs =
    known + (namesRounds(line) ? 2 : 0) + (repeatsOf(line).length > 0 && hasNames(below) ? 2 : 0);
  // One known word makes a header only alone or at the very top, where no name would be.
  const isAlone =
    texts.some((text) => isAmong(['check'], text)) && (texts.length === 1 || at === 0);
  const contrast = contrastOf(line, below);
  const around = lines.slice(Math.max(at - SAMPLED_LINES, 0), end + SAMPLED_LINES);
  const isNumbered = below.slice(0, 2).some((next) => startsNumbering(next, line));
  const isOverNumbers =
    isNumbered &&
    texts.length > 2 &&
    texts.every((text) => isTitle(text) || isPrinted(text)) &&
    isWords(texts[0]);
  if (
    signs < 2 &&
    !isAlone &&
    !isOverNumbers &&
    !(contrast > 0 && looksLikeTitles(line, around, below))
  )
    return 0;
  const others = known > 0 ? 0 : texts.filter(columnOf).length;
  const weak = Math.min(contrast + others, 6) + Math.min(texts.length, 6) / 2;
  return 3 * (signs + Number(isNumbered)) + weak;
}

/** The likeliest header among the first lines. */
export function findHeader(lines: Line[]): Line[] {
  let best: { at: number; score: number } | undefined;
  let asking = 0;
  for (const [at, line] of lines.slice(0, MAX_LINES_ABOVE).entries()) {
    // Under lines that already ask for answers, "Plant | OK" is one more of them.
    const next = lines[at + 1];
    const isPlain = knownTitles(line) > 2 || (next && startsNumbering(next, line));
    if (asking > 1 && !isPlain) continue;
    const score = headerScore(lines, at);
    const isRepeat = lines
      .slice(0, at)
      .some((above) => isSameLine(above, line) || echoes(line, above));
    if (score > (best?.score ?? 0) && !isRepeat) best = { at, score };
    if (score === 0 && printsPrompt(line.cells)) asking += 1;
  }
  return best ? tiersFrom(lines, best.at) : [];
}
