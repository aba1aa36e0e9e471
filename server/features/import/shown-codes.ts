import { format, getFormatInfo } from 'numfmt';

/** A spreadsheet keeps 15 digits of a number, and has already made zeros of any more. */
const TOO_MANY_DIGITS = 1e15;
/** The formats that a file names by number alone, and that change how a whole number reads. */
const BUILT_IN: Record<string, string> = { 11: '0.00E+00', 48: '##0.0E+0' };
const MAX_ROWS_ABOVE = 60;

export interface SheetXml {
  sheet: string;
  styles: string;
}

/** From 1. */
export function columnNumber(letters = ''): number {
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
}

function attribute(tag: string, name: string): string {
  const value = new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1] ?? '';
  return value.replaceAll('&quot;', '"').replaceAll('&amp;', '&');
}

/** The number format of each style. */
function formatsOf(styles: string): (string | undefined)[] {
  const own = (styles.match(/<(?:\w+:)?numFmt [^<>]*/g) ?? []).map(
    (tag) => [attribute(tag, 'numFmtId'), attribute(tag, 'formatCode')] as const,
  );
  const byId = new Map([...Object.entries(BUILT_IN), ...own]);
  const [, ofCells = ''] = styles.split(/<\/?(?:\w+:)?cellXfs\b/);
  const tags = ofCells.match(/<(?:\w+:)?xf\b[^<>]*/g) ?? [];
  return tags.map((tag) => byId.get(attribute(tag, 'numFmtId')));
}

function shown(value: number, pattern: string | undefined): string | number {
  if (value >= TOO_MANY_DIGITS) return format('0.00000E+00', value);
  if (!pattern) return value;
  try {
    return getFormatInfo(pattern).type === 'general' ? value : format(pattern, value);
  } catch {
    return value;
  }
}

/**
 * Rewrites the columns that hold codes as a person sees them. A cell that shows 007 is stored as 7,
 * one that shows 1.00E+05 as 100000, and a merged one only in its first row.
 */
export function showCodes(
  grid: unknown[][],
  xml: SheetXml,
  holdsCodes: (title: string) => boolean,
): void {
  const columns = new Set(
    grid
      .slice(0, MAX_ROWS_ABOVE)
      .flatMap((cells) =>
        cells.flatMap((cell, at) => (typeof cell === 'string' && holdsCodes(cell) ? at : [])),
      ),
  );
  if (columns.size === 0) return;
  const formats = formatsOf(xml.styles);
  for (const [tag] of xml.sheet.matchAll(/<(?:\w+:)?c [^<>]*[^/]>/g)) {
    const [, letters, row] = / r="([A-Z]+)(\d+)"/.exec(tag) ?? [];
    const [cells, at] = [grid[Number(row) - 1] ?? [], columnNumber(letters) - 1];
    const value = cells[at];
    if (columns.has(at) && typeof value === 'number')
      cells[at] = shown(value, formats[Number(attribute(tag, 's'))]);
  }
  const merges = xml.sheet.matchAll(/mergeCell ref="([A-Z]+)(\d+):\1(\d+)"/g);
  for (const [, letters, first, last] of merges) {
    const at = columnNumber(letters) - 1;
    const value = grid[Number(first) - 1]?.[at];
    if (!columns.has(at) || holdsCodes(String(value))) continue;
    for (const cells of grid.slice(Number(first), Number(last))) cells[at] = value;
  }
}
