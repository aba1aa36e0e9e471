import { guessBlock } from '../guess/block.ts';
import { listNumber } from '../guess/lone-lines.ts';
import { isName, isNumber, shapeOf } from '../guess/shapes.ts';
import { areaName, overlaps, upright, usedArea } from '../mapping/areas.ts';
import type { Line } from '../mapping/lines.ts';
import {
  type Block,
  type FieldRole,
  givesChecks,
  type LineRole,
  MAX_BLOCKS,
  type Mapping,
  roleOfLine,
} from '../mapping/mapping.ts';
import type { Area, Sheet } from '../sheet.ts';
import { areAlike, copyPointing, copyTables, matchFields } from './copy.ts';
import { type Correction, correct, type Place, selectedBlocks, selectedLines } from './correct.ts';
import {
  isRecord,
  type NamedLine,
  namedLines,
  nameKey,
  shapeKey,
  type Table,
  textKey,
} from './likeness.ts';
import { blocksOn, withBlocks, withLineRoles } from './tables.ts';

/** What more than this share of a table's checks have does not tell a line from them. */
const RARE = 1 / 3;

const NAMING: (FieldRole | undefined)[] = ['check', 'section', 'equipment', 'number'];

/** A correction that has been made. */
export interface Step {
  before: Mapping;
  place: Place;
  correction: Correction;
}

function besideName({ cells }: Line, block: Block): string[] {
  return cells.filter(
    (cell, field) => cell && !NAMING.includes(block.fields[field]) && !isRecord(block, field),
  );
}

/** Lines are alike in their names, in what is beside their names, or in where they are filled. */
const LINE_KEYS = {
  text(line: NamedLine, block: Block): string {
    // "Tell the foreman" is the same row beside any machine. "Inlet" is another column under each name.
    const own = line.cells.filter((_, field) => block.fields[field] === 'check');
    return block.runs === 'down' && own.some(isName) ? textKey({ cells: own }) : nameKey(line);
  },
  beside(line: Line, block: Block): string {
    const cells = besideName(line, block);
    // A running number is the same by chance.
    return cells.every(isNumber) ? '' : textKey({ cells });
  },
  shape(line: Line, block: Block): string {
    const isNumbered = line.cells.some((cell) => listNumber(cell));
    const holds = besideName(line, block).map(shapeOf);
    return `${roleOfLine(block, line.index)} ${shapeKey(line, block)} ${holds} ${isNumbered}`;
  },
};
type LineLike = keyof typeof LINE_KEYS;

/** The same correction, for the other rows, tables or sheets that it would change. */
export interface Offer {
  like: LineLike | 'tables' | 'sheets';
  /** Whether like lines are rows or columns. */
  runs: Block['runs'];
  /** One for each of them. */
  places: { sheet: string; area: Area; name?: string }[];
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
function meaningOf(block: Block): string {
  const { area, runs, lines, fields, second, typed, usualKind = 'status' } = block;
  const special = Object.entries(lines).filter(([, role]) => role !== 'check');
  const { top, left, bottom, right } = area;
  return JSON.stringify([
    [top, left, bottom, right],
    runs,
    special,
    fields,
    second,
    typed,
    usualKind,
  ]);
}

function layoutOf({ area, runs, fields }: Block): string {
  const { left } = upright(area, runs);
  return `${Object.entries(fields).map(([field, role]) => [Number(field) - left, role])}`;
}

function likeLines(
  sheets: Sheet[],
  mapping: Mapping,
  { before, place }: Step,
  role: LineRole,
  like: LineLike,
): Found {
  const keyOf = (line: NamedLine, block: Block): string => {
    const key = LINE_KEYS[like](line, block);
    return key && `${block.runs} ${key}`;
  };
  /** The lines that differ from the table's ordinary checks. */
  const standingOut = (table: Table, selected = new Set<number>()): NamedLine[] => {
    const { block } = table;
    const lines = namedLines(table);
    if (like === 'text') return lines;
    const checks = lines.filter(({ index }) => givesChecks(roleOfLine(block, index)));
    const counts = new Map<string, number>();
    for (const line of checks.filter(({ index }) => !selected.has(index)))
      counts.set(keyOf(line, block), (counts.get(keyOf(line, block)) ?? 0) + 1);
    return lines.filter((line) => (counts.get(keyOf(line, block)) ?? 0) <= checks.length * RARE);
  };
  // Where a check's cells are filled says nothing of its kind.
  const isTelling = (old: LineRole): boolean =>
    old !== role &&
    (like !== 'shape' || old === 'unsure' || !givesChecks(old) || !givesChecks(role));
  const own = selectedBlocks(blocksOn(before, place.sheet.name), place.areas);
  const keys = new Set(
    own.flatMap((block) => {
      const selected = new Set(selectedLines(block, place));
      const now = selectedBlocks(blocksOn(mapping, place.sheet.name), [block.area])[0] ?? block;
      return standingOut({ sheet: place.sheet, block }, selected)
        .filter(({ index }) => selected.has(index) && roleOfLine(now, index) === role)
        .filter(({ index }) => isTelling(roleOfLine(block, index)))
        .map((line) => keyOf(line, block));
    }),
  );
  keys.delete('');
  const places: Offer['places'] = [];
  const changed = new Map<Block, Sheet>();
  const blocks = tablesOf(sheets, mapping).map(({ sheet, block }) => {
    const pointed = new Set(block.pointed?.lines);
    const isHere = sheet === place.sheet && own.some(({ area }) => overlaps(area, block.area));
    const lines = isHere ? namedLines : standingOut;
    // The same shape means another thing under other fields.
    const isLaidAlike = (): boolean => own.some((each) => layoutOf(each) === layoutOf(block));
    if (keys.size === 0 || (like === 'shape' && !isHere && !isLaidAlike())) return block;
    const found = lines({ sheet, block })
      .filter((line) => keys.has(keyOf(line, block)))
      .filter(({ index }) => !pointed.has(index) && roleOfLine(block, index) !== role);
    if (found.length === 0) return block;
    for (const { index, name } of found) {
      const line = { ...upright(block.area, block.runs), top: index, bottom: index };
      places.push({ sheet: sheet.name, area: upright(line, block.runs), name });
    }
    const roles = found.map(({ index }): [number, LineRole] => [index, role]);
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
      const first = namedLines(to).find(({ index }) => givesChecks(roleOfLine(block, index)));
      places.push({ sheet: sheet.name, area: block.area, name: first?.name });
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
  // A part of those with the same name would leave the job half done.
  const keyOf = ({ sheet, area }: Offer['places'][number]): string => `${sheet} ${areaName(area)}`;
  const namesakes = new Set(offers.find(({ like }) => like === 'text')?.places.map(keyOf));
  const isPart = ({ like, places }: Found): boolean =>
    (like === 'beside' || like === 'shape') && places.every((each) => namesakes.has(keyOf(each)));
  return offers
    .filter((offer, at) => results.indexOf(results[at] ?? '') === at && !isPart(offer))
    .map(({ like, places, mapping, finish = () => mapping }) => ({
      like,
      places,
      runs: block?.runs ?? 'down',
      take: finish,
    }));
}
