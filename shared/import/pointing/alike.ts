import { guessBlock } from '../guess/block.ts';
import { overlaps, upright, usedArea } from '../mapping/areas.ts';
import { type Line, linesOf } from '../mapping/lines.ts';
import {
  type Block,
  type FieldRole,
  type LineRole,
  MAX_BLOCKS,
  type Mapping,
  roleOfLine,
} from '../mapping/mapping.ts';
import type { Area, Sheet } from '../sheet.ts';
import {
  areAlike,
  copyPointing,
  copyTables,
  matchFields,
  shapeKey,
  type Table,
  textKey,
} from './copy.ts';
import {
  type Correction,
  correct,
  type Place,
  selectedBlocks,
  selectedLines,
  withLineRoles,
} from './correct.ts';
import { blocksOn, withBlocks } from './tables.ts';

const NAMING: (FieldRole | undefined)[] = ['check', 'section', 'equipment', 'number'];

/** A correction that has been made. */
export interface Step {
  before: Mapping;
  place: Place;
  correction: Correction;
}

/** Lines are alike in all their text, in what is beside their names, or in where they are filled. */
const LINE_KEYS = {
  text: textKey,
  beside: ({ cells }: Line, { fields }: Block): string =>
    textKey({ cells: cells.filter((_, field) => !NAMING.includes(fields[field])) }),
  shape: (line: Line, block: Block): string =>
    `${roleOfLine(block, line.index)} ${shapeKey(line, block)}`,
};
type LineLike = keyof typeof LINE_KEYS;

/** The same correction, for the other rows, tables or sheets that it would change. */
export interface Offer {
  like: LineLike | 'tables' | 'sheets';
  /** Whether like lines are rows or columns. */
  runs: Block['runs'];
  /** One for each of them. */
  places: { sheet: string; area: Area }[];
  take(): Mapping;
}

interface Found extends Pick<Offer, 'like' | 'places'> {
  mapping: Mapping;
  /** Ends the work on `mapping`. That is slow in a large table, and most offers are not taken. */
  finish?(): Mapping;
}

function tablesOf(sheets: Sheet[], mapping: Mapping): Table[] {
  return sheets.flatMap((sheet) =>
    blocksOn(mapping, sheet.name).map((block) => ({ sheet, block })),
  );
}

/** Equal for blocks that are read alike, whoever said so. */
function meaningOf({ area, runs, lines, fields, second, usualKind = 'status' }: Block): string {
  const special = Object.entries(lines).filter(([, role]) => role !== 'check');
  const { top, left, bottom, right } = area;
  return JSON.stringify([top, left, bottom, right, runs, special, fields, second, usualKind]);
}

function likeLines(
  sheets: Sheet[],
  mapping: Mapping,
  { before, place }: Step,
  role: LineRole,
  like: LineLike,
): Found {
  const keyOf = (line: Line, block: Block): string => {
    const key = LINE_KEYS[like](line, block);
    return key && `${block.runs} ${key}`;
  };
  const keys = new Set(
    selectedBlocks(blocksOn(before, place.sheet.name), place.areas).flatMap((block) => {
      const selected = new Set(selectedLines(block, place));
      return linesOf(place.sheet, block)
        .filter(({ index }) => selected.has(index) && roleOfLine(block, index) !== role)
        .map((line) => keyOf(line, block));
    }),
  );
  keys.delete('');
  const places: Offer['places'] = [];
  const changed = new Map<Block, Sheet>();
  const blocks = tablesOf(sheets, mapping).map(({ sheet, block }) => {
    const pointed = new Set(block.pointed?.lines);
    const found = (keys.size > 0 ? linesOf(sheet, block) : [])
      .filter((line) => keys.has(keyOf(line, block)))
      .map(({ index }) => index)
      .filter((index) => !pointed.has(index) && roleOfLine(block, index) !== role);
    if (found.length === 0) return block;
    for (const index of found) {
      const line = { ...upright(block.area, block.runs), top: index, bottom: index };
      places.push({ sheet: sheet.name, area: upright(line, block.runs) });
    }
    const roles = found.map((index): [number, LineRole] => [index, role]);
    const next = withLineRoles(block, roles);
    changed.set(next, sheet);
    return next;
  });
  const guessAgain = (block: Block): Block => {
    const sheet = changed.get(block);
    return sheet ? guessBlock(sheet, block) : block;
  };
  const finish = (): Mapping => ({ ...mapping, blocks: blocks.map(guessAgain) });
  return { like, places, mapping: { ...mapping, blocks }, finish };
}

function likeTables(sheets: Sheet[], mapping: Mapping, step: Step): Found {
  const { sheet: own, areas } = step.place;
  const isRemoved = step.correction.type === 'remove-table';
  const selected = selectedBlocks(blocksOn(isRemoved ? step.before : mapping, own.name), areas);
  const from = selected[0] && { sheet: own, block: selected[0] };
  const places: Offer['places'] = [];
  let next = mapping;
  for (const sheet of sheets) {
    const count = places.length;
    const blocks = blocksOn(mapping, sheet.name).flatMap((block) => {
      const to = { sheet, block };
      const fieldAt = from && !selected.includes(block) && matchFields(from, to);
      if (!from || !fieldAt) return [block];
      const copy = isRemoved ? undefined : copyPointing(from, to, fieldAt);
      if (copy && meaningOf(copy) === meaningOf(block)) return [block];
      places.push({ sheet: sheet.name, area: block.area });
      return copy ? [copy] : [];
    });
    if (places.length > count) next = withBlocks(sheets, next, sheet, blocks);
  }
  return { like: 'tables', places, mapping: next };
}

function likeSheets(sheets: Sheet[], mapping: Mapping, { place, correction }: Step): Found {
  const own = blocksOn(mapping, place.sheet.name);
  const places: Offer['places'] = [];
  let next = mapping;
  for (const sheet of sheets.filter(
    (each) => each !== place.sheet && areAlike(place.sheet, each),
  )) {
    const old = blocksOn(mapping, sheet.name);
    const isLeftOut = mapping.skippedSheets.includes(sheet.name) || sheet.isHidden;
    const isUsing = correction.type === 'use-sheet';
    if (isUsing ? old.length > 0 : isLeftOut && old.length === 0) continue;
    const whole = { sheet, areas: [usedArea(sheet)] };
    const blocks = isUsing
      ? blocksOn(correct(sheets, mapping, whole, correction), sheet.name)
      : copyTables(place.sheet, own, sheet);
    const clash = blocks.some((a) => blocks.some((b) => a !== b && overlaps(a.area, b.area)));
    if (clash || `${blocks.map(meaningOf)}` === `${old.map(meaningOf)}`) continue;
    places.push({ sheet: sheet.name, area: usedArea(sheet) });
    next = withBlocks(sheets, next, sheet, blocks);
  }
  return { like: 'sheets', places, mapping: next };
}

/** What else the last correction could apply to. Tables and sheets get all that was said of theirs. */
export function offersAfter(sheets: Sheet[], mapping: Mapping, step: Step): Offer[] {
  const { correction, place } = step;
  const { type } = correction;
  if (type === 'only-sheet') return [];
  const isOfTable = !['new-table', 'only-table', 'use-sheet', 'skip-sheet'].includes(type);
  const offers = [
    ...(Object.keys(LINE_KEYS) as LineLike[]).flatMap((like) =>
      type === 'lines' ? [likeLines(sheets, mapping, step, correction.role, like)] : [],
    ),
    likeSheets(sheets, mapping, step),
    ...(isOfTable ? [likeTables(sheets, mapping, step)] : []),
  ].filter(({ places, mapping: { blocks } }) => places.length > 0 && blocks.length <= MAX_BLOCKS);
  // Of two offers that come to the same, the first says it more simply.
  const results = offers.map((offer) => `${offer.mapping.blocks.map(meaningOf)}`);
  const [block] = selectedBlocks(blocksOn(mapping, place.sheet.name), place.areas);
  return offers
    .filter((_, at) => results.indexOf(results[at] ?? '') === at)
    .map(({ like, places, mapping, finish = () => mapping }) => ({
      like,
      places,
      runs: block?.runs ?? 'down',
      take: finish,
    }));
}
