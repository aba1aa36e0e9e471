import { guessBlock } from '../guess/block.ts';
import { overlaps, usedArea } from '../mapping/areas.ts';
import { filledFields, linesOf } from '../mapping/lines.ts';
import type { Block } from '../mapping/mapping.ts';
import type { Area, Sheet } from '../sheet.ts';
import { type Axis, areaOf, indexOf } from './addresses.ts';
import { areaFrom, isIn, meet, type Run, runOver, runsOf } from './extent.ts';
import { type Found, pairsIn, rolesAt, rolesNow, type Side } from './find-block.ts';
import { axesOf, type SavedBlock, UNREAD } from './saved-mapping.ts';

type Roles = Record<string, string>;

export interface Laid {
  block: Block;
  /** The lines and fields that last time's mapping says nothing of. */
  guessed: number;
}

export function asNew(sheet: Sheet, block: Block): Laid {
  return { block, guessed: linesOf(sheet, block).length };
}

function indexesOf(axis: Axis, addresses: string[] = []): number[] {
  return addresses.flatMap((at) => indexOf(axis, at) ?? []);
}

/** The units and limits that were typed, each at the place where its line is now. */
function typedIn(
  { runs, typed }: SavedBlock,
  placesOf: (old: number) => number[],
): Pick<Block, 'typed'> {
  if (!typed) return {};
  const moved = Object.entries(typed).flatMap(([at, said]) =>
    indexesOf(axesOf(runs).lines, [at])
      .flatMap(placesOf)
      .map((index) => [index, said]),
  );
  return { typed: Object.fromEntries(moved) };
}

/** The block with these roles, and a guess at its other lines and fields in their light. */
function withGuess(
  sheet: Sheet,
  known: Omit<Block, 'lines' | 'fields'>,
  roles: Record<'lines' | 'fields', Roles>,
): Laid {
  const lines = linesOf(sheet, known);
  const guessed =
    lines.filter(({ index }) => !(index in roles.lines)).length +
    filledFields(lines).filter((index) => !(index in roles.fields)).length;
  const fields = Object.entries(roles.fields).filter(([, role]) => role !== UNREAD);
  const given = { ...known, lines: roles.lines, fields: Object.fromEntries(fields) } as Block;
  if (guessed === 0) return { block: given, guessed };
  const fixed = {
    lines: Object.keys(roles.lines).map(Number),
    fields: Object.keys(roles.fields).map(Number),
  };
  const block = guessBlock(sheet, { ...given, pointed: fixed });
  return { block: { ...block, pointed: known.pointed }, guessed };
}

/** A block with no keys is where it says. All that it lists was set by a person. */
export function layAsWritten(sheet: Sheet, saved: SavedBlock): Block {
  const { runs, usualKind } = saved;
  const axes = axesOf(runs);
  const area = areaOf(saved.range ?? '') ?? usedArea(sheet);
  const filled = linesOf(sheet, { area, runs });
  const lines = rolesAt(
    saved,
    axes.lines,
    filled.map(({ index }) => index),
  );
  const fields = rolesAt(saved, axes.fields, filledFields(filled));
  const second = saved.second && {
    language: saved.second.language,
    fields: indexesOf(axes.fields, saved.second.in),
  };
  const pointed = { lines: [...lines.keys()], fields: [...fields.keys()] };
  return withGuess(
    sheet,
    { sheet: sheet.name, area, runs, usualKind, second, pointed, ...typedIn(saved, (at) => [at]) },
    { lines: Object.fromEntries(lines), fields: Object.fromEntries(fields) },
  ).block;
}

/**
 * How far a block may reach on one side, to take in what is new: up to last time's neighbour, or to
 * the sheet's edge if it had none. If that neighbour has gone, no further than it reached before.
 */
function reachOf(side: Side, core: Run, whole: Run): Run {
  const was = runOver(pairsIn(side).map(([old]) => old));
  const [start, end] = ([0, 1] as const).map((at) => {
    const step = at === 0 ? -1 : 1;
    const isBeyond = (index: number, edge: number): boolean => (index - edge) * step > 0;
    const neighbour = side.keyed.find(({ index }) => isBeyond(index, side.run[at]));
    if (!neighbour) return whole[at];
    const now = side.pairs.get(neighbour.index);
    if (now !== undefined && isBeyond(now, core[at])) return now - step;
    return Math.max(core[at] + side.run[at] - was[at], 0);
  });
  return [Math.min(start ?? 0, core[0]), Math.max(end ?? 0, core[1])];
}

/** Grows an area along its lines or its fields, until it would run into another. */
function grown(
  area: Area,
  found: Found,
  which: 'lines' | 'fields',
  whole: Area,
  others: Area[],
): Area {
  const { runs } = found.saved;
  const across = which === 'lines' ? 'fields' : 'lines';
  const own = runsOf(area, runs);
  let [start, end] = reachOf(found[which], own[which], runsOf(whole, runs)[which]);
  for (const other of others.map((each) => runsOf(each, runs))) {
    if (!meet(other[across], own[across])) continue;
    if (other[which][1] < own[which][0]) start = Math.max(start, other[which][1] + 1);
    if (other[which][0] > own[which][1]) end = Math.min(end, other[which][0] - 1);
  }
  const next = { ...own, [which]: [start, end] };
  return areaFrom(next.lines, next.fields, runs);
}

/** Undefined unless half of its lines are there, and a field of names if it had one. */
function coreOf({ saved, lines, fields }: Found): Area | undefined {
  const [along, beside] = [lines, fields].map((side) => pairsIn(side).map(([, now]) => now));
  const hasLostNames =
    [...fields.roles.values()].includes('check') &&
    !Object.values(rolesNow(fields)).includes('check');
  const count = lines.keyed.filter(({ index }) => isIn(lines.run, index)).length;
  if (!along?.length || !beside?.length || hasLostNames || along.length * 2 < count)
    return undefined;
  return areaFrom(runOver(along), runOver(beside), saved.runs);
}

function hasNotMoved({ keyed, pairs }: Side): boolean {
  return keyed.every(({ index }) => pairs.get(index) === index);
}

function lay(sheet: Sheet, found: Found, area: Area): Laid {
  const { saved, lines, fields } = found;
  const { runs, usualKind } = saved;
  const axes = axesOf(runs);
  const follow = (side: Side, indexes: number[]): number[] =>
    indexes.flatMap((old) => (isIn(side.run, old) ? (side.pairs.get(old) ?? []) : []));
  const second = saved.second && {
    language: saved.second.language,
    fields: follow(fields, indexesOf(axes.fields, saved.second.in)),
  };
  const pointed = {
    lines: follow(lines, indexesOf(axes.lines, saved.pointed)),
    fields: follow(fields, indexesOf(axes.fields, saved.pointed)),
  };
  // A field that was empty has no key. It is where it was only if the others are.
  const empty = [...fields.roles].filter(([old]) =>
    fields.keyed.every(({ index }) => index !== old),
  );
  const unmoved = hasNotMoved(fields) ? Object.fromEntries(empty) : {};
  const laid = withGuess(
    sheet,
    {
      sheet: sheet.name,
      area,
      runs,
      usualKind,
      second,
      pointed,
      ...typedIn(saved, (at) => follow(lines, [at])),
    },
    { lines: rolesNow(lines), fields: { ...unmoved, ...rolesNow(fields) } },
  );
  // The same file gives the very same mapping, though its block could grow over empty cells.
  const isSame = laid.guessed === 0 && hasNotMoved(lines) && hasNotMoved(fields);
  if (isSame) laid.block.area = areaOf(saved.range ?? '') ?? area;
  return laid;
}

/** The blocks that are still there, each grown over the new lines and fields around it. */
export function layFound(
  sheet: Sheet,
  all: Found[],
  newTables: (cores: Area[]) => Block[],
): Laid[] {
  const whole = usedArea(sheet);
  const cores = all.flatMap((found) => {
    const area = coreOf(found);
    return area ? { found, area } : [];
  });
  const wereApart = (a: Found, b: Found): boolean =>
    !overlaps(...([a, b].map(({ saved }) => areaOf(saved.range ?? '') ?? whole) as [Area, Area]));
  // Lines have gone from one block to another, and neither can be trusted.
  const parts = cores.filter((a) =>
    cores.every((b) => a === b || !overlaps(a.area, b.area) || !wereApart(a.found, b.found)),
  );
  const added = newTables(parts.map(({ area }) => area));
  for (const which of ['lines', 'fields'] as const) {
    for (const part of parts) {
      const others = [...parts.filter((other) => other !== part), ...added].map(({ area }) => area);
      part.area = grown(part.area, part.found, which, whole, others);
    }
  }
  return [
    ...parts.map(({ found, area }) => lay(sheet, found, area)),
    ...added.map((block) => asNew(sheet, block)),
  ];
}
