import { usedArea } from '../mapping/areas.ts';
import { filledFields, linesOf } from '../mapping/lines.ts';
import type { Block, Mapping } from '../mapping/mapping.ts';
import type { Sheet } from '../sheet.ts';
import { type Axis, addressOf, rangeOf } from './addresses.ts';
import { areaFrom, isIn, type Run, runsOf } from './extent.ts';
import {
  fieldKey,
  type Hasher,
  isNaming,
  lineKeys,
  looseKey,
  newHasher,
  sampleOf,
  textsOf,
} from './keys.ts';
import {
  axesOf,
  MAPPING_FORMAT,
  type SavedBlock,
  type SavedMapping,
  UNREAD,
} from './saved-mapping.ts';

type ByAddress = Record<string, string>;

/** Neighbours with one role share an entry: "3-40". */
function inRuns(axis: Axis, indexes: number[], roleOf: (index: number) => string): ByAddress {
  const runs: Run[] = [];
  for (const index of indexes) {
    const run = runs.at(-1);
    if (run?.[1] === index - 1 && roleOf(run[0]) === roleOf(index)) run[1] = index;
    else runs.push([index, index]);
  }
  const nameOf = (run: Run): string => [...new Set(run)].map((at) => addressOf(axis, at)).join('-');
  return Object.fromEntries(runs.map((run) => [nameOf(run), roleOf(run[0])]));
}

/** Those in the run, and the nearest on each side of it, which say where the block must stop. */
function withNeighbours(indexes: number[], run: Run): Set<number | undefined> {
  const before = indexes.findLast((index) => index < run[0]);
  const after = indexes.find((index) => index > run[1]);
  return new Set([before, ...indexes.filter((index) => isIn(run, index)), after]);
}

function saveBlock(sheet: Sheet, block: Block, hash: Hasher): SavedBlock {
  const { area, runs, second, pointed, usualKind } = block;
  const axes = axesOf(runs);
  const [own, whole] = [runsOf(area, runs), runsOf(usedArea(sheet), runs)];
  const naming = Object.entries(block.fields).filter(([, role]) => isNaming(role));
  const namedBy = Object.fromEntries(
    naming.map(([at, role]) => [addressOf(axes.fields, Number(at)), role]),
  );
  const keys = { range: rangeOf(area), namedBy, rows: {} as ByAddress, columns: {} as ByAddress };

  const along = linesOf(sheet, { area: areaFrom(whole.lines, own.fields, runs), runs });
  const lines = along.map(({ index }) => index);
  const keyed = withNeighbours(lines, own.lines);
  for (const [at, key] of lineKeys(along, block.fields, hash).entries())
    if (keyed.has(lines[at])) keys[axes.lines][addressOf(axes.lines, lines[at] ?? 0)] = key;

  const isPointed = new Set(pointed?.lines);
  const loose = along
    .filter(({ index }) => isPointed.has(index) || block.typed?.[index])
    .map((line) => [addressOf(axes.lines, line.index), looseKey(line, block.fields)]);

  const beside = linesOf(sheet, { area: areaFrom(own.lines, whole.fields, runs), runs });
  const fields = filledFields(beside);
  for (const field of withNeighbours(fields, own.fields)) {
    if (field === undefined) continue;
    keys[axes.fields][addressOf(axes.fields, field)] = fieldKey(beside, field, block, hash);
  }

  // A field that holds nothing yet can have a role too, as the answers' column of a blank form has.
  const listed = [...new Set([...fields, ...Object.keys(block.fields).map(Number)])];
  const roles = { rows: {}, columns: {} };
  roles[axes.lines] = inRuns(
    axes.lines,
    lines.filter((index) => isIn(own.lines, index)),
    (index) => block.lines[index] ?? 'check',
  );
  roles[axes.fields] = inRuns(
    axes.fields,
    listed.filter((index) => isIn(own.fields, index)).sort((a, b) => a - b),
    (index) => block.fields[index] ?? UNREAD,
  );
  const typed = Object.entries(block.typed ?? {}).map(([at, said]) => [
    addressOf(axes.lines, Number(at)),
    said,
  ]);
  const named = (axis: Axis, indexes: number[] = []): string[] =>
    indexes.toSorted((a, b) => a - b).map((index) => addressOf(axis, index));
  return {
    ...{ sheet: sheet.name, range: keys.range, runs, ...roles },
    ...(usualKind && { usualKind }),
    ...(typed.length > 0 && { typed: Object.fromEntries(typed) }),
    ...(second && { second: { language: second.language, in: named(axes.fields, second.fields) } }),
    pointed: [...named(axes.lines, pointed?.lines), ...named(axes.fields, pointed?.fields)],
    keys: { ...keys, ...(loose.length > 0 && { loose: Object.fromEntries(loose) }) },
  };
}

export function saveMapping(
  sheets: Sheet[],
  { blocks, skippedSheets, isXlsForm }: Mapping,
  answers: SavedMapping['answers'],
): SavedMapping {
  const hash = newHasher();
  const others = sheets.filter(({ name }) => blocks.every(({ sheet }) => sheet !== name));
  const keyOf = (sheet: Sheet): string => sampleOf(textsOf(sheet), hash).join(' ');
  return {
    shiftcheckMapping: MAPPING_FORMAT,
    blocks: blocks.flatMap((block) => {
      const sheet = sheets.find(({ name }) => name === block.sheet);
      return sheet ? saveBlock(sheet, block, hash) : [];
    }),
    skippedSheets,
    sheetKeys: Object.fromEntries(others.map((sheet) => [sheet.name, keyOf(sheet)])),
    ...(isXlsForm && { isXlsForm }),
    answers,
  };
}
