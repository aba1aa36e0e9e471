import { guessBlock } from '../guess/block.ts';
import { upright, usedArea } from '../mapping/areas.ts';
import { type Line, linesOf } from '../mapping/lines.ts';
import type { Block, FieldRole, LineRole, Typed } from '../mapping/mapping.ts';
import { givesChecks, roleOfLine } from '../mapping/mapping.ts';
import type { Row, Sheet } from '../sheet.ts';
import { filled, folded } from '../texts.ts';
import { turned } from './correct.ts';
import {
  isRecord,
  type NamedLine,
  namedLines,
  nameKey,
  shapeKey,
  type Table,
  textKey,
} from './likeness.ts';
import { withFieldRoles, withLineRoles, withTyped } from './tables.ts';

// Carries what was said of one table or sheet over to another that is like it.

/** A table's header is looked for this far down. Sheets are compared as far. */
const TOP_LINES = 15;
/** How much of a header or a sheet's top must be the same. */
const ENOUGH = 0.6;

function commonShape(lines: Line[], block: Block): string | undefined {
  const counts = new Map<string, number>();
  for (const line of lines) {
    const key = shapeKey(line, block);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function widthOf({ area, runs }: Block): number {
  const { left, right } = upright(area, runs);
  return right - left;
}

/**
 * Where each field of one table is in another: under the same header or, if the two have one shape,
 * in the same place. Undefined if they are not alike.
 */
export function matchFields(
  from: Table,
  to: Table,
): ((field: number) => number | undefined) | undefined {
  const block = { ...to.block, runs: from.block.runs };
  const [own, other] = [linesOf(from.sheet, from.block), linesOf(to.sheet, block)];
  const byHeader = new Map<number, number>();
  const headers = own.filter(({ index }) => from.block.lines[index] === 'header').slice(0, 5);
  for (const header of headers) {
    // A log's dates are in its header too, and say nothing of its layout.
    const cells = header.cells.map((text, field) => (isRecord(from.block, field) ? '' : text));
    const needed = Math.max(2, filled(cells).length * ENOUGH);
    const pairs = other
      .slice(0, TOP_LINES)
      .map((line) => sameTexts({ ...header, cells }, line))
      .find(({ length }) => length >= needed);
    for (const [field, twin] of pairs ?? []) byHeader.set(field, twin);
  }
  const isSameShape =
    widthOf(block) === widthOf(from.block) &&
    commonShape(own, from.block) === commonShape(other, block);
  if (byHeader.size === 0 && !isSameShape) return undefined;
  const shift = upright(block.area, block.runs).left - upright(from.block.area, block.runs).left;
  const isInPlace = isSameShape || [...byHeader].every(([field, twin]) => twin - field === shift);
  const titled = [...byHeader].sort(([a], [b]) => a - b);
  // A field with no title of its own keeps its place after the nearest that has one.
  const afterTitled = (field: number): number | undefined => {
    const before = titled.findLast(([each]) => each < field);
    if (!before || headers.some(({ cells }) => cells[field])) return undefined;
    const twin = field + before[1] - before[0];
    return titled.some(([, taken]) => taken === twin) ? undefined : twin;
  };
  return (field) => byHeader.get(field) ?? (isInPlace ? field + shift : afterTitled(field));
}

/** The fields in which two lines say the same. A text that repeats is paired in order. */
function sameTexts(one: Line, other: Line): [number, number][] {
  const places = new Map<string, number[]>();
  other.cells.forEach((text, field) => {
    places.set(folded(text), [...(places.get(folded(text)) ?? []), field]);
  });
  return one.cells.flatMap((text, field): [number, number][] => {
    const twin = text ? places.get(folded(text))?.shift() : undefined;
    return twin === undefined ? [] : [[field, twin]];
  });
}

/** Each line that was pointed at, with its namesake. A name that repeats is paired in order. */
function pointedTwins(from: Table, to: Table): [number, number][] {
  const pointed = new Set(from.block.pointed?.lines);
  if (pointed.size === 0) return [];
  const [own, other] = [namedLines(from), namedLines(to)];
  const byName = new Map<string, NamedLine[]>();
  for (const line of other.filter(({ name }) => name))
    if (!byName.get(nameKey(line))?.push(line)) byName.set(nameKey(line), [line]);
  // Down to the header, the same place and shape are enough: a title differs from sheet to sheet.
  const firstCheck = own.findIndex(({ index }) => givesChecks(roleOfLine(from.block, index)));
  const lastHeader = own
    .slice(0, firstCheck < 0 ? TOP_LINES : firstCheck)
    .findLastIndex(({ index }) => from.block.lines[index] === 'header');
  let isInStep = true;
  return own.flatMap((line, at): [number, number][] => {
    const placed = at <= lastHeader ? other[at] : undefined;
    isInStep &&= !!placed && shapeKey(line, from.block) === shapeKey(placed, to.block);
    const twin = byName.get(nameKey(line))?.shift() ?? (isInStep ? placed : undefined);
    return twin && pointed.has(line.index) ? [[line.index, twin.index]] : [];
  });
}

/** The other table, with all that was said of the first. */
export function copyPointing(from: Table, to: Table, place = matchFields(from, to)): Block {
  const { runs, usualKind, second, pointed, fields } = from.block;
  const block = turned(to.sheet, to.block, runs);
  const { left, right } = upright(block.area, runs);
  const twinsOf = (field: number): number[] =>
    [place?.(field) ?? -1].filter((twin) => left <= twin && twin <= right);
  const fieldRoles = (pointed?.fields ?? []).flatMap((field) =>
    twinsOf(field).map((twin): [number, FieldRole] => [twin, fields[field] ?? 'skip']),
  );
  const secondFields = second?.fields.flatMap(twinsOf) ?? [];
  // Lines are paired by their names, so the fields that hold those come first.
  const named = guessBlock(to.sheet, {
    ...withFieldRoles(block, fieldRoles),
    usualKind: usualKind ?? block.usualKind,
    second: second && secondFields.length > 0 ? { ...second, fields: secondFields } : block.second,
  });
  const twins = pointedTwins(from, { sheet: to.sheet, block: named });
  if (twins.length === 0) return named;
  const roles = twins.map(([own, twin]): [number, LineRole] => [twin, roleOfLine(from.block, own)]);
  const typed = twins.map(([own, twin]): [number, Typed | undefined] => [
    twin,
    from.block.typed?.[own],
  ]);
  return guessBlock(to.sheet, withTyped(withLineRoles(named, roles), typed));
}

function rowShape({ source, cells }: Row): string {
  return `${source.row} ${cells.map((cell) => (cell ? 1 : 0)).join('')}`;
}

/** Most of their first rows are filled in the same places, or say the same. */
export function areAlike(one: Sheet, other: Sheet): boolean {
  const [own, others] = [one.rows.slice(0, TOP_LINES), other.rows.slice(0, TOP_LINES)];
  const [shapes, texts] = [new Set(others.map(rowShape)), new Set(others.map(textKey))];
  const same = own.filter((row) => shapes.has(rowShape(row)) || texts.has(textKey(row)));
  return same.length >= Math.max(own.length, others.length) * ENOUGH;
}

/** Where a row of one sheet is in another. The rows that say the same in both show how far it has moved. */
function matchRows(from: Sheet, to: Sheet): (row: number) => number {
  const uniqueRows = ({ rows }: Sheet): Map<string, number> => {
    const byText = new Map<string, number>();
    for (const row of rows)
      byText.set(textKey(row), byText.has(textKey(row)) ? -1 : row.source.row - 1);
    return byText;
  };
  const twins = uniqueRows(to);
  const moves = [...uniqueRows(from)]
    .map(([text, row]) => ({ row, twin: twins.get(text) ?? -1 }))
    .filter(({ row, twin }) => row >= 0 && twin >= 0);
  return (row) => {
    const move = moves.findLast((each) => each.row <= row);
    return move ? row + move.twin - move.row : row;
  };
}

/** The tables of one sheet, laid over a sheet that is like it. */
export function copyTables(from: Sheet, blocks: Block[], to: Sheet): Block[] {
  const rowAt = matchRows(from, to);
  const [own, other] = [usedArea(from), usedArea(to)];
  return blocks.flatMap((block) => {
    const { top, left, bottom, right } = block.area;
    // It ends where the next filled row starts, so a longer table is taken whole.
    const next = from.rows.find(({ source }) => source.row - 1 > bottom)?.source.row;
    const area = {
      top: rowAt(top),
      left,
      bottom: next ? Math.min(rowAt(next - 1) - 1, other.bottom) : other.bottom,
      right: right >= own.right ? other.right : Math.min(right, other.right),
    };
    if (area.top > area.bottom || area.left > area.right) return [];
    const table = { sheet: to, block: guessBlock(to, { area, runs: block.runs }) };
    const source = { sheet: from, block };
    const inPlace = (field: number): number => (block.runs === 'down' ? field : rowAt(field));
    return [copyPointing(source, table, matchFields(source, table) ?? inPlace)];
  });
}
