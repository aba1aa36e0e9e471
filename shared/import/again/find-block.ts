import { groupBy } from '../../register/tree.ts';
import { usedArea } from '../mapping/areas.ts';
import { type Line, linesOf } from '../mapping/lines.ts';
import type { Block } from '../mapping/mapping.ts';
import type { Area, Sheet } from '../sheet.ts';
import { type Axis, addressOf, areaOf, indexOf, runOf } from './addresses.ts';
import { areaFrom, isIn, type Run, runOver, runsOf } from './extent.ts';
import { type Hasher, lineKeys, looseKey, partsOf } from './keys.ts';
import { type FieldTexts, fieldTexts, pairFields } from './pair-fields.ts';
import { type Keyed, pairLines } from './pair-lines.ts';
import { axesOf, type SavedBlock } from './saved-mapping.ts';

const HEADINGS = ['title', 'header', 'section'];
/** -1 is for none. */
const ADDED_WORD_PLACES = Array.from({ length: 12 }, (_, at) => at - 1);

/** A saved block's lines, or its fields, by last time's indexes. */
export interface Side {
  run: Run;
  roles: Map<number, string>;
  /** With the neighbours just outside the run. */
  keyed: Keyed[];
  /** Today's index for each that was found. */
  pairs: Map<number, number>;
}

export interface Found {
  saved: SavedBlock;
  lines: Side;
  fields: Side;
  /** Today's fields of names, with their roles. */
  namedBy: Record<string, string>;
}

/** The roles of these indexes. A single address wins over a run that holds it. */
export function rolesAt(block: SavedBlock, axis: Axis, indexes: number[]): Map<number, string> {
  const entries = Object.entries(block[axis]).map(([at, role]) => {
    const run = runOf(axis, at) ?? ([0, -1] as Run);
    return { run, role, length: run[1] - run[0] };
  });
  const roles = new Map<number, string>();
  for (const { run, role, length } of entries.sort((a, b) => b.length - a.length))
    for (const index of length === 0 ? [run[0]] : indexes.filter((each) => isIn(run, each)))
      roles.set(index, role);
  return roles;
}

function sideOf(saved: SavedBlock, area: Area, which: 'lines' | 'fields'): Side {
  const axis = axesOf(saved.runs)[which];
  const keyed = Object.entries(saved.keys?.[axis] ?? {})
    .map(([at, key]) => ({ index: indexOf(axis, at) ?? -1, key }))
    .sort((a, b) => a.index - b.index);
  const indexes = keyed.map(({ index }) => index);
  const run = runsOf(area, saved.runs)[which];
  return { run, roles: rolesAt(saved, axis, indexes), keyed, pairs: new Map() };
}

/** Last time's and today's index of each that was in the block and was found. */
export function pairsIn({ run, pairs }: Side): [number, number][] {
  return [...pairs].filter(([old]) => isIn(run, old));
}

/** The roles of those that were found, by today's indexes. */
export function rolesNow(side: Side, roles = side.roles): Record<string, string> {
  return Object.fromEntries(
    pairsIn(side).flatMap(([old, now]) => {
      const role = roles.get(old);
      return role ? [[now, role]] : [];
    }),
  );
}

/** A header whose own name was changed is known by the titles that it gives the other fields. */
function pairHeaders(found: Found, lines: Line[], pairs: Map<number, number>, hash: Hasher): void {
  const lost = [...found.lines.roles].filter(([old, role]) => role === 'header' && !pairs.has(old));
  if (lost.length === 0) return;
  const titled = found.fields.keyed
    .map(({ index, key }) => ({ field: found.fields.pairs.get(index) ?? -1, ...partsOf(key) }))
    .filter(({ field, headers }) => field >= 0 && headers.length > 0);
  const taken = new Set(pairs.values());
  const isHeader = ({ index, cells }: Line): boolean => {
    if (taken.has(index)) return false;
    const known = titled.filter(({ field, headers }) => headers.includes(hash(cells[field] ?? '')));
    return known.length * 2 >= Math.max(titled.length, 1);
  };
  const news = lines.filter(isHeader);
  if (news.length !== lost.length) return;
  lost.sort(([a], [b]) => a - b);
  for (const [at, [old]] of lost.entries()) pairs.set(old, news[at]?.index ?? old);
}

/** A line that was pointed at is followed through a rewording, if it has the same neighbours. */
function pairReworded(found: Found, lines: Line[], pairs: Map<number, number>): void {
  const { saved, namedBy } = found;
  const { keyed } = found.lines;
  const places = new Map(lines.map(({ index }, at) => [index, at]));
  const placeOf = (old: Keyed | undefined, edge: number): number =>
    old ? (places.get(pairs.get(old.index) ?? -1) ?? Number.NaN) : edge;
  const taken = new Set(pairs.values());
  for (const [at, { index }] of keyed.entries()) {
    const key = saved.keys?.loose?.[addressOf(axesOf(saved.runs).lines, index)];
    const place = placeOf(keyed[at - 1], -1) + 1;
    const line = lines[place];
    if (!key || !line || pairs.has(index) || taken.has(line.index)) continue;
    const isNear = ADDED_WORD_PLACES.some((word) => looseKey(line, namedBy, word) === key);
    if (isNear && placeOf(keyed[at + 1], place + 1) === place + 1) pairs.set(index, line.index);
  }
}

function findLines(sheet: Sheet, stack: Found[], hash: Hasher): void {
  const [first] = stack;
  const fields = stack.flatMap((found) => pairsIn(found.fields).map(([, now]) => now));
  if (!first || fields.length === 0) return;
  const { runs } = first.saved;
  const area = areaFrom(runsOf(usedArea(sheet), runs).lines, runOver(fields), runs);
  const lines = linesOf(sheet, { area, runs });
  const keys = lineKeys(lines, first.namedBy, hash);
  const before = new Map(
    stack.flatMap((found) => found.lines.keyed).map((line) => [line.index, line]),
  );
  const headings = stack.flatMap(({ lines: { keyed, roles } }) =>
    keyed.filter(({ index }) => HEADINGS.includes(roles.get(index) ?? '')).map(({ key }) => key),
  );
  const pairs = pairLines(
    [...before.values()].sort((a, b) => a.index - b.index),
    lines.map(({ index }, at) => ({ index, key: keys[at] ?? '' })),
    new Set(headings),
  );
  for (const found of stack) {
    pairHeaders(found, lines, pairs, hash);
    pairReworded(found, lines, pairs);
  }
  for (const { lines: side } of stack) {
    const own = new Set(side.keyed.map(({ index }) => index));
    side.pairs = new Map([...pairs].filter(([old]) => own.has(old)));
  }
}

/** Looks for the blocks of one saved worksheet in a sheet: their fields first, as those name lines. */
export function findBlocks(sheet: Sheet, blocks: SavedBlock[], hash: Hasher): Found[] {
  const whole = usedArea(sheet);
  const texts = new Map<Block['runs'], FieldTexts>();
  const all = blocks.map((saved): Found => {
    const { runs } = saved;
    const area = areaOf(saved.range ?? '') ?? whole;
    const [lines, fields] = [sideOf(saved, area, 'lines'), sideOf(saved, area, 'fields')];
    const now = texts.get(runs) ?? fieldTexts(linesOf(sheet, { area: whole, runs }), hash);
    texts.set(runs, now);
    const naming = new Map(
      Object.entries(saved.keys?.namedBy ?? {}).map(([at, role]) => [
        indexOf(axesOf(runs).fields, at) ?? -1,
        role,
      ]),
    );
    fields.pairs = pairFields(fields.keyed, now, (index) => naming.has(index));
    return { saved, lines, fields, namedBy: rolesNow(fields, naming) };
  });
  // Forms that are stacked on one another often repeat their lines, so they are paired together.
  const namingOf = ({ saved, namedBy }: Found): string => JSON.stringify([saved.runs, namedBy]);
  for (const stack of groupBy(all, namingOf).values()) findLines(sheet, stack, hash);
  return all;
}
