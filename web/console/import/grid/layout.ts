import { usedArea } from '../../../../shared/import/mapping/areas.ts';
import type { Area, Sheet } from '../../../../shared/import/sheet.ts';

// A file's own widths and heights are not read, so they are worked out from its texts.
// These sizes go with the font in grid.css.
const LETTER_PX = 7;
const LINE_PX = 16;
const PADDING_PX = 10;
const MAX_LINES = 3;
const BLANK_COLUMN_PX = 36;
const MIN_COLUMN_PX = 74;
const SAMPLED_ROWS = 300;
/** A longer run of empty rows is folded, as one stray cell can be a million rows down. */
const MAX_BLANK_ROWS = 3;

/** The rows or the columns that are drawn. */
export class Track {
  /** Each one's index in the sheet, in order. */
  readonly indexes: number[];
  readonly #starts = [0];

  constructor(indexes: number[], sizeOf: (index: number) => number) {
    this.indexes = indexes;
    for (const index of indexes) this.#starts.push(this.size + sizeOf(index));
  }

  get size(): number {
    return this.#starts.at(-1) ?? 0;
  }

  get last(): number {
    return this.indexes.at(-1) ?? 0;
  }

  startOf(index: number): number {
    return this.#starts[lastAtMost(this.indexes, index)] ?? 0;
  }

  /** From the start of one to the end of another. */
  sizeOf(first: number, last = first): number {
    return (this.#starts[lastAtMost(this.indexes, last) + 1] ?? 0) - this.startOf(first);
  }

  indexAt(px: number): number {
    return this.indexes[lastAtMost(this.#starts, px)] ?? this.last;
  }

  between(fromPx: number, toPx: number): number[] {
    return this.indexes.slice(lastAtMost(this.#starts, fromPx), lastAtMost(this.#starts, toPx) + 1);
  }

  /** Stops at the ends. */
  step(index: number, by: number): number {
    return this.indexes[Math.max(0, lastAtMost(this.indexes, index) + by)] ?? this.last;
  }
}

/** Its position, or 0 if all are greater. */
function lastAtMost(sorted: number[], value: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((sorted[middle] ?? 0) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

export interface Layout {
  sheet: Sheet;
  rows: Track;
  columns: Track;
  /** The filled rows, by index. */
  filled: Map<number, Sheet['rows'][number]>;
}

/** Capitals are wider than most letters, and Chinese, Japanese and Korean ones twice as wide. */
export function widthOfText(text: string): number {
  const count = (letters: RegExp): number => text.match(letters)?.length ?? 0;
  return (text.length + count(/\p{Lu}/gu) / 4 + count(/[\u2e80-\uffef]/g)) * LETTER_PX + PADDING_PX;
}

/** Text runs on over the empty cells beside it, as in a spreadsheet. This is the last of them. */
export function reachOf(cells: string[], column: number, lastColumn: number): number {
  let reach = column;
  while (reach < lastColumn && !cells[reach + 1]) reach += 1;
  return reach;
}

function shownRows({ rows }: Sheet, bottom: number): number[] {
  const shown: number[] = [];
  const ends = [...rows.map(({ source }) => source.row - 1), bottom];
  for (const end of ends) {
    const next = (shown.at(-1) ?? -1) + 1;
    for (let row = next; row < Math.min(end, next + MAX_BLANK_ROWS); row += 1) shown.push(row);
    if (end >= next) shown.push(end);
  }
  return shown;
}

export function layOut(sheet: Sheet, isNarrow: boolean): Layout {
  const [maxColumnPx, minRowPx] = isNarrow ? [150, 36] : [230, 26];
  const used = usedArea(sheet);
  const filled = new Map(sheet.rows.map((row) => [row.source.row - 1, row]));
  const merges = new Map<string, Area>(sheet.merges?.map((m) => [`${m.top}:${m.left}`, m]));

  function columnWidth(column: number): number {
    const texts = sheet.rows.slice(0, SAMPLED_ROWS).flatMap(({ source, cells }) => {
      const { left = 0, right = 0 } = merges.get(`${source.row - 1}:${column}`) ?? {};
      return cells[column]
        ? [{ text: cells[column], morePx: (right - left) * BLANK_COLUMN_PX }]
        : [];
    });
    if (texts.length === 0) return BLANK_COLUMN_PX;
    const widths = texts
      .map(({ text, morePx }) => widthOfText(text) - morePx)
      .sort((a, b) => a - b);
    const usual = widths[Math.floor((widths.length - 1) * 0.8)] ?? 0;
    // A column with so few texts has only its header, which can wrap between words.
    const words = texts.flatMap(({ text, morePx }) =>
      (text.match(/[!-\u2e7f]+/g) ?? []).map((word) => widthOfText(word) - morePx),
    );
    const wanted = texts.length < 4 ? Math.max(usual / 2, ...words) : usual;
    return Math.min(maxColumnPx, Math.max(MIN_COLUMN_PX, wanted));
  }
  const columns = new Track(
    Array.from({ length: used.right + 1 }, (_, column) => column),
    (column) => Math.ceil(columnWidth(column)),
  );

  function rowHeight(row: number): number {
    const cells = filled.get(row)?.cells ?? [];
    const lines = cells.reduce((most, text, column) => {
      if (text.length < 5 || most >= MAX_LINES) return most;
      const merge = merges.get(`${row}:${column}`);
      if (merge && merge.bottom > row) return most;
      const room = columns.sizeOf(column, merge?.right ?? reachOf(cells, column, used.right));
      const wrapped = text
        .split('\n', MAX_LINES)
        .map((line) => Math.ceil(widthOfText(line) / room));
      return Math.max(
        most,
        wrapped.reduce((sum, count) => sum + count),
      );
    }, 1);
    return Math.max(minRowPx, Math.min(lines, MAX_LINES) * LINE_PX + PADDING_PX);
  }
  return { sheet, filled, columns, rows: new Track(shownRows(sheet, used.bottom), rowHeight) };
}

/** How many lines of text fit in a cell of this height. */
export function linesIn(heightPx: number): number {
  return Math.max(1, Math.floor((heightPx - PADDING_PX / 2) / LINE_PX));
}
