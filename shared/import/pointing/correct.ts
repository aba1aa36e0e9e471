import type { Language } from '../../words/languages.ts';
import { guessBlock } from '../guess/block.ts';
import { guessBlocks } from '../guess/mapping.ts';
import {
  areaAt,
  around,
  filledLines,
  isSameArea,
  overlaps,
  shared,
  upright,
  usedArea,
} from '../mapping/areas.ts';
import { linesOf, shownAt } from '../mapping/lines.ts';
import {
  type Block,
  type FieldRole,
  givesChecks,
  isKind,
  type LineRole,
  type Mapping,
  roleOfLine,
  type Typed,
} from '../mapping/mapping.ts';
import { Fields } from '../read/fields.ts';
import { readMapping } from '../read/mapping.ts';
import type { Area, Sheet } from '../sheet.ts';
import { inPairs, withNames } from './names.ts';
import {
  blocksOn,
  reaching,
  withBlocks,
  withFieldRoles,
  withLineRoles,
  withTable,
  withTyped,
} from './tables.ts';

/** What the supervisor has selected. */
export interface Place {
  sheet: Sheet;
  areas: Area[];
}

/** What she says of it. */
export type Correction =
  | { type: 'lines'; role: LineRole }
  | { type: 'typed'; typed: Typed }
  /** With `runs`, the table is first turned to run that way. */
  | { type: 'fields'; role: FieldRole; runs?: Block['runs'] }
  /** With no language, they are in the first again. */
  | { type: 'language'; language: Language | undefined }
  | { type: 'runs'; runs: Block['runs'] }
  | { type: 'usual-kind'; kind: NonNullable<Block['usualKind']> }
  | { type: 'new-table' | 'only-table' | 'remove-table' }
  | { type: 'use-sheet' | 'only-sheet' | 'skip-sheet' };

/** The blocks that a selection touches. A row means another thing in a table that runs the other way. */
export function selectedBlocks(blocks: Block[], areas: Area[]): Block[] {
  const touched = blocks.filter((block) => areas.some((area) => overlaps(area, block.area)));
  return touched.filter(({ runs }) => runs === touched[0]?.runs);
}

function partsIn({ area, runs }: Block, areas: Area[]): Area[] {
  return areas.filter((a) => overlaps(a, area)).map((a) => upright(shared(a, area), runs));
}

/** The filled lines of a block that are selected. */
export function selectedLines(block: Block, { sheet, areas }: Place): number[] {
  const { left, right } = upright(block.area, block.runs);
  const lines = partsIn(block, areas).flatMap((part) =>
    filledLines(sheet, upright({ ...part, left, right }, block.runs), block.runs),
  );
  return [...new Set(lines)];
}

/** One merged cell stands for its first field alone, which holds its text. */
export function fieldAreas({ sheet, areas }: Place): Area[] {
  return areas.map((area) =>
    sheet.merges?.some((merge) => isSameArea(merge, area)) ? areaAt(area.top, area.left) : area,
  );
}

export function selectedFields(block: Block, place: Place): number[] {
  const fields = partsIn(block, fieldAreas(place)).flatMap(({ left, right }) =>
    Array.from({ length: right - left + 1 }, (_, at) => left + at),
  );
  return [...new Set(fields)].sort((a, b) => a - b);
}

/** Whether a kind would change none of these checks, so that she must mean the other lines. */
function haveKind(sheet: Sheet, block: Block, checks: number[], kind: LineRole): boolean {
  const others = linesOf(sheet, block)
    .map(({ index }) => index)
    .filter((index) => givesChecks(roleOfLine(block, index)) && !checks.includes(index));
  const alone = withLineRoles(
    block,
    others.map((index) => [index, 'skip']),
  );
  const options = { title: sheet.name, newId: () => crypto.randomUUID() };
  const read = readMapping([sheet], { blocks: [alone], skippedSheets: [] }, options);
  if ('outcome' in read) return false;
  return read.sections.every((section) => section.checks.every((check) => check.kind === kind));
}

/** "These are readings" is said of the checks in a stretch, unless it is the rest that she corrects. */
function linesForKind(block: Block, place: Place, kind?: LineRole): number[] {
  const selected = new Set(selectedLines(block, place));
  const checks = [...selected].filter((index) => givesChecks(roleOfLine(block, index)));
  const names = new Fields(block).of('check');
  const guessed = linesOf(place.sheet, block)
    .filter(({ index }) => selected.has(index) && !block.pointed?.lines.includes(index))
    .filter(({ index }) => ['section', 'note', 'skip', 'title'].includes(roleOfLine(block, index)))
    .filter((line) => names.some((field) => shownAt(line, field)))
    .map(({ index }) => index);
  if (checks.length === 0) return [...selected];
  if (guessed.length === 0) return checks;
  const isMeant =
    guessed.length >= checks.length || (kind && haveKind(place.sheet, block, checks, kind));
  return isMeant ? [...checks, ...guessed] : checks;
}

function pointLines(block: Block, place: Place, role: LineRole, typed?: Typed): Block {
  if (!isKind(role))
    return withLineRoles(
      block,
      selectedLines(block, place).map((index) => [index, role]),
    );
  const meant = linesForKind(block, place, typed ? undefined : role);
  const isList = (index: number): boolean => roleOfLine(block, index) === 'list';
  const next = withLineRoles(
    block,
    meant.map((index) => [index, isList(index) ? 'list' : role]),
  );
  // A list has no role for a kind. Its checks have the usual one, unless something is typed for it.
  if (role === 'status' && meant.some(isList)) return { ...next, usualKind: role };
  if (role !== 'reading') return next;
  return withTyped(
    next,
    meant
      .filter((index) => typed || isList(index))
      .map((index) => [index, { ...block.typed?.[index], ...typed }]),
  );
}

function pointLanguage(block: Block, place: Place, language: Language | undefined): Block {
  const selected = selectedFields(block, place);
  const others = block.second?.fields.filter((field) => !selected.includes(field)) ?? [];
  const fields = language ? [...others, ...selected] : others;
  const said = language ?? block.second?.language;
  // A column that nothing read is taken to translate the nearest one before it that is read.
  const roleBefore = (field: number): FieldRole | undefined =>
    Object.entries(block.fields).findLast(
      ([index, role]) => Number(index) < field && role !== 'number' && role !== 'skip',
    )?.[1];
  const second = said && fields.length > 0 ? { language: said, fields } : undefined;
  return withFieldRoles(
    { ...block, second },
    selected.map((field) => [field, block.fields[field] ?? roleBefore(field) ?? 'check']),
  );
}

/** Which rows were headers says nothing about a table on its side, so it is guessed afresh. */
export function turned(sheet: Sheet, block: Block, runs: Block['runs']): Block {
  return block.runs === runs ? block : guessBlock(sheet, { area: block.area, runs });
}

function correctBlocks(blocks: Block[], place: Place, correction: Correction): Block[] {
  const { sheet, areas } = place;
  const selected = selectedBlocks(blocks, areas);
  function each(change: (block: Block) => Block | Block[]): Block[] {
    const all = selected.length > 0 ? blocks : reaching(sheet, blocks, areas.reduce(around));
    const meant = selectedBlocks(all, areas);
    return all.flatMap((block) =>
      meant.includes(block) ? [change(block)].flat().map((next) => guessBlock(sheet, next)) : block,
    );
  }
  switch (correction.type) {
    case 'lines':
      return each((block) => pointLines(block, place, correction.role));
    case 'typed':
      return each((block) => pointLines(block, place, 'reading', correction.typed));
    case 'fields':
      return each((old) => {
        const block = turned(sheet, old, correction.runs ?? old.runs);
        const fields = selectedFields(block, place);
        if (correction.role === 'check') return withNames(sheet, block, fields);
        return withFieldRoles(
          block,
          fields.map((field) => [field, correction.role]),
        );
      });
    case 'language':
      return each((block) => pointLanguage(block, place, correction.language));
    case 'runs':
      return each((block) => turned(sheet, block, correction.runs));
    case 'usual-kind':
      return each((block) => ({ ...block, usualKind: correction.kind }));
    case 'new-table':
      return areas
        .reduce((all, area) => withTable(sheet, all, area), blocks)
        .flatMap((block) => (selectedBlocks([block], areas)[0] ? inPairs(sheet, block) : block));
    case 'only-table':
      return selected.length > 0 ? selected : blocks;
    case 'remove-table':
      return blocks.filter((block) => !selected.includes(block));
    case 'use-sheet':
    case 'only-sheet':
      return blocks.length > 0 ? blocks : guessSheet(sheet);
    case 'skip-sheet':
      return [];
  }
}

/** For a sheet that is to be used, even if it is hidden or the guess makes nothing of it. */
function guessSheet(sheet: Sheet): Block[] {
  const { blocks } = guessBlocks([{ ...sheet, isHidden: false }]);
  return blocks.length > 0 ? blocks : withTable(sheet, [], usedArea(sheet));
}

/** The mapping after a correction. What has not been pointed at is guessed again in its light. */
export function correct(
  sheets: Sheet[],
  mapping: Mapping,
  place: Place,
  correction: Correction,
): Mapping {
  const { sheet } = place;
  const blocks = correctBlocks(blocksOn(mapping, sheet.name), place, correction);
  if (correction.type !== 'only-sheet') return withBlocks(sheets, mapping, sheet, blocks);
  return { blocks, skippedSheets: sheets.map(({ name }) => name).filter((n) => n !== sheet.name) };
}
