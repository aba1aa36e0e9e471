import { guessBlock } from '../guess/block.ts';
import { around, hasText, overlaps, shared, upright, usedArea } from '../mapping/areas.ts';
import { linesOf } from '../mapping/lines.ts';
import type { Block, FieldRole, LineRole, Mapping, Typed } from '../mapping/mapping.ts';
import type { Area, Sheet } from '../sheet.ts';

// Changes to a sheet's tables: where they are, and what has been said of them.

export function blocksOn({ blocks }: Mapping, sheet: string): Block[] {
  return blocks.filter((block) => block.sheet === sheet);
}

/** Puts these in place of a sheet's blocks, in reading order. A sheet with none is left out. */
export function withBlocks(sheets: Sheet[], mapping: Mapping, on: Sheet, own: Block[]): Mapping {
  const inOrder = own.toSorted((a, b) => a.area.top - b.area.top || a.area.left - b.area.left);
  const others = mapping.skippedSheets.filter((name) => name !== on.name);
  return {
    blocks: sheets.flatMap(({ name }) => (name === on.name ? inOrder : blocksOn(mapping, name))),
    skippedSheets: own.length > 0 ? others : [...others, on.name],
  };
}

export function withTyped(block: Block, changes: [number, Typed | undefined][]): Block {
  const { typed, ...rest } = block;
  const kept = Object.entries({ ...typed, ...Object.fromEntries(changes) }).flatMap(
    ([index, each]) => (each ? [[index, each] as const] : []),
  );
  return kept.length > 0 ? { ...rest, typed: Object.fromEntries(kept) } : rest;
}

function pin(block: Block, axis: 'lines' | 'fields', indexes: number[]): Block {
  const pointed = block.pointed ?? { lines: [], fields: [] };
  const all = [...new Set([...pointed[axis], ...indexes])].sort((a, b) => a - b);
  return { ...block, pointed: { ...pointed, [axis]: all } };
}

/** Sets what was pointed at. The rest of the block is still to be guessed again. */
export function withLineRoles(block: Block, roles: [number, LineRole][]): Block {
  const lines = { ...block.lines, ...Object.fromEntries(roles) };
  const untyped = roles.filter(([, role]) => role !== 'reading');
  const next = withTyped(
    { ...block, lines },
    untyped.map(([index]) => [index, undefined]),
  );
  return pin(next, 'lines', [...new Map(roles).keys()]);
}

export function withFieldRoles(block: Block, roles: [number, FieldRole][]): Block {
  const fields = { ...block.fields, ...Object.fromEntries(roles) };
  return pin({ ...block, fields }, 'fields', [...new Map(roles).keys()]);
}

/** The block over another area, without what it said of the lines and fields outside it. */
export function resized(block: Block, area: Area): Block {
  const { top, left, bottom, right } = upright(area, block.runs);
  const isLine = (index: number): boolean => top <= index && index <= bottom;
  const isField = (index: number): boolean => left <= index && index <= right;
  const only = <Role>(roles: Record<string, Role>, isIn: typeof isLine): Record<string, Role> =>
    Object.fromEntries(Object.entries(roles).filter(([index]) => isIn(Number(index))));
  const { second, pointed, typed } = block;
  const secondFields = second?.fields.filter(isField) ?? [];
  return {
    ...block,
    area,
    lines: only(block.lines, isLine),
    fields: only(block.fields, isField),
    ...(typed && { typed: only(typed, isLine) }),
    second: second && secondFields.length > 0 ? { ...second, fields: secondFields } : undefined,
    pointed: pointed && {
      lines: pointed.lines.filter(isLine),
      fields: pointed.fields.filter(isField),
    },
  };
}

/** What is left of a block around a hole: the lines before and after it, and what is beside it. */
function piecesAround(sheet: Sheet, { area, runs }: Block, cut: Area): Area[] {
  const whole = upright(area, runs);
  const hole = upright(shared(area, cut), runs);
  const isFilled = (piece: Area): boolean => hasText(sheet, upright(piece, runs));
  const sides = [
    { ...hole, left: whole.left, right: hole.left - 1 },
    { ...hole, left: hole.right + 1, right: whole.right },
  ].filter(isFilled);
  const ends = [
    { ...whole, bottom: hole.top - 1 },
    { ...whole, top: hole.bottom + 1 },
  ].filter(isFilled);
  // Of two tables side by side, the one that is left may be the longer.
  const apart = ends.filter((end) => {
    const side = sides.find(
      ({ left, right }) =>
        !isFilled({ ...end, right: left - 1 }) && !isFilled({ ...end, left: right + 1 }),
    );
    if (side) Object.assign(side, around(side, { ...end, left: side.left, right: side.right }));
    return !side;
  });
  return [...sides, ...apart].map((piece) => upright(piece, runs));
}

function cutOut(sheet: Sheet, block: Block, cut: Area): Block[] {
  if (!overlaps(block.area, cut)) return [block];
  const header = linesOf(sheet, block).find(({ index }) => block.lines[index] === 'header');
  return piecesAround(sheet, block, cut).map((area) => {
    const piece = resized(block, area);
    // A piece that has lost its header would be guessed worse than it was.
    return header && !piece.lines[header.index] ? piece : guessBlock(sheet, piece);
  });
}

/** A sheet's blocks, with an area as a table of its own. It is cut out of those that had it. */
export function withTable(sheet: Sheet, blocks: Block[], selected: Area): Block[] {
  const area = shared(selected, usedArea(sheet));
  if (!hasText(sheet, area)) return blocks;
  const rest = blocks.flatMap((block) => cutOut(sheet, block, area));
  // What she has pointed at in it still holds, and that fixes which way it runs.
  const pointedIn = blocks
    .filter((block) => overlaps(block.area, area))
    .map((block) => resized(block, area))
    .find(({ pointed }) => pointed && pointed.lines.length + pointed.fields.length > 0);
  // The header that made its checks readings may be outside it.
  const covered = blocks.filter((block) => overlaps(block.area, area));
  const kinds = new Set(covered.map(({ usualKind }) => usualKind));
  const [usualKind] = kinds.size === 1 ? kinds : [];
  return [...rest, guessBlock(sheet, pointedIn ?? { area, usualKind })];
}

/**
 * A sheet's blocks, with one over an area that none touched. The nearest grows to take it in, if
 * one can without running into another. A sheet with no block becomes one table.
 */
export function reaching(sheet: Sheet, blocks: Block[], selected: Area): Block[] {
  if (blocks.length === 0) return withTable(sheet, [], usedArea(sheet));
  const area = shared(selected, usedArea(sheet));
  const gap = ({ area: { top, left, bottom, right } }: Block): number =>
    Math.max(top - area.bottom, area.top - bottom, 0) +
    Math.max(left - area.right, area.left - right, 0);
  const hasRoom = (block: Block): boolean =>
    blocks.every((other) => other === block || !overlaps(other.area, around(block.area, area)));
  if (!hasText(sheet, area)) return blocks;
  const [nearest] = blocks.filter(hasRoom).sort((a, b) => gap(a) - gap(b));
  if (!nearest) return withTable(sheet, blocks, area);
  return blocks.map((block) =>
    block === nearest ? { ...block, area: around(block.area, area) } : block,
  );
}
