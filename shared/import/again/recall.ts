import { groupBy } from '../../register/tree.ts';
import { guessMapping } from '../guess/mapping.ts';
import { overlaps } from '../mapping/areas.ts';
import { type Block, MAX_BLOCKS, type Mapping } from '../mapping/mapping.ts';
import type { Area, Sheet } from '../sheet.ts';
import { folded } from '../texts.ts';
import { isIn } from './extent.ts';
import { type Found, findBlocks, pairsIn } from './find-block.ts';
import { type Hasher, newHasher, shareIn, textsOf } from './keys.ts';
import { asNew, type Laid, layAsWritten, layFound } from './lay-blocks.ts';
import type { SavedBlock, SavedMapping } from './saved-mapping.ts';

/** A file fits a mapping if this share of last time's lines is still there. */
const FITS = 0.5;
/** A worksheet with this share of another's texts or lines is that one again. */
const SAME = 0.75;

export interface Recalled {
  mapping: Mapping;
  /** How many rows and columns are new, and were guessed. */
  guessed: number;
  /** New worksheets that repeat one that is read, as another month's would. They are not read. */
  copies: string[];
}

export type Recall = Recalled | { misfit: 'lines' } | { misfit: 'sheet'; sheet: string };

/** Keys hold for the range that they were made for. A range that was edited is taken at its word. */
function isKeyed({ keys, range }: SavedBlock): boolean {
  return keys !== undefined && keys.range === range;
}

function countLines(all: Found[]): { before: number; found: number } {
  const counts = { before: 0, found: 0 };
  for (const { lines, fields } of all) {
    if (![...fields.roles.values()].includes('check')) continue;
    counts.before += lines.keyed.filter(({ index }) => isIn(lines.run, index)).length;
    counts.found += pairsIn(lines).length;
  }
  return counts;
}

function shareFound(all: Found[]): number {
  const { before, found } = countLines(all);
  return before > 0 ? found / before : 0;
}

interface Match {
  sheet: Sheet;
  found: Found[];
}

/** Today's sheet for each saved one: that of its name if it fits, or else the best of the others. */
function matchSheets(sheets: Sheet[], saved: SavedMapping, hash: Hasher): Map<string, Match> {
  const groups = groupBy(saved.blocks.filter(isKeyed), ({ sheet = '' }) => sheet);
  const matches = new Map<string, Match>();
  const free = new Set(sheets.filter(({ name }) => !(name in (saved.sheetKeys ?? {}))));
  for (const isByName of [true, false]) {
    for (const [name, blocks] of groups) {
      if (matches.has(name)) continue;
      const [best] = [...free]
        .filter((sheet) => (isByName ? sheet.name === name : !sheet.isHidden))
        .map((sheet) => ({ sheet, found: findBlocks(sheet, blocks, hash) }))
        .filter(({ found }) => shareFound(found) >= FITS || (isByName && !countLines(found).before))
        .sort((a, b) => shareFound(b.found) - shareFound(a.found));
      if (best && free.delete(best.sheet)) matches.set(name, best);
    }
  }
  return matches;
}

/** Tables of the guess that lie after or beside all that was there last time. */
function newTablesIn(sheet: Sheet, all: Found[]): (cores: Area[]) => Block[] {
  const isLeftOut = ({ area }: Block): boolean =>
    all.some(({ saved, lines, fields }) => {
      const [rows, columns] = saved.runs === 'down' ? [lines, fields] : [fields, lines];
      const isThere = ({ run, pairs }: Found['lines'], start: number, end: number): boolean =>
        [...pairs].some(([old, now]) => !isIn(run, old) && isIn([start, end], now));
      return isThere(rows, area.top, area.bottom) || isThere(columns, area.left, area.right);
    });
  return (cores) =>
    guessMapping([sheet]).blocks.filter(
      (block) =>
        cores.every((core) => !overlaps(core, block.area)) &&
        (cores.length < all.length || !isLeftOut(block)),
    );
}

/** The name that a worksheet with no blocks had last time, if it was there. */
function formerName(
  sheet: Sheet,
  all: Sheet[],
  saved: SavedMapping,
  hash: Hasher,
): string | undefined {
  const keys = saved.sheetKeys ?? {};
  if (sheet.name in keys) return sheet.name;
  const held = new Set(textsOf(sheet).map(hash));
  return Object.entries(keys).find(
    ([name, key]) =>
      all.every((each) => each.name !== name) && shareIn(held, key.split(' ')) >= SAME,
  )?.[0];
}

/** Lays a saved mapping over a file that may have changed since. What is new in it is guessed. */
export function recall(sheets: Sheet[], saved: SavedMapping): Recall {
  const hash = newHasher();
  if (saved.isXlsForm) {
    const mapping = guessMapping(sheets);
    return mapping.isXlsForm ? { mapping, guessed: 0, copies: [] } : { misfit: 'lines' };
  }
  const matches = matchSheets(sheets, saved, hash);
  const keyed = saved.blocks.filter(isKeyed);
  const { found } = countLines([...matches.values()].flatMap((match) => match.found));
  const { before } = countLines(findBlocks({ name: '', rows: [] }, keyed, hash));
  if (found < before * FITS) return { misfit: 'lines' };

  const laid: Laid[] = [];
  for (const block of saved.blocks.filter((each) => !isKeyed(each))) {
    const name = block.sheet ?? '';
    const sheet =
      matches.get(name)?.sheet ??
      sheets.find((each) =>
        name && each.name ? folded(each.name) === folded(name) : !each.isHidden,
      );
    if (!sheet) return { misfit: 'sheet', sheet: name };
    laid.push({ block: layAsWritten(sheet, block), guessed: 0 });
  }
  const written = new Set(laid.map(({ block }) => block.sheet));
  for (const { sheet, found } of matches.values()) {
    const newTables = written.has(sheet.name) ? () => [] : newTablesIn(sheet, found);
    laid.push(...layFound(sheet, found, newTables));
  }

  const skippedSheets: string[] = [];
  const copies: string[] = [];
  for (const sheet of sheets) {
    const match = [...matches].find(([, each]) => each.sheet === sheet);
    const former = match?.[0] ?? formerName(sheet, sheets, saved, hash);
    if (saved.skippedSheets.includes(former ?? sheet.name)) skippedSheets.push(sheet.name);
    // A mapping that was written by hand reads only what it lists.
    else if (former !== undefined || written.has(sheet.name) || keyed.length === 0) continue;
    else if (isCopy(sheet, [...matches.values()], hash)) copies.push(sheet.name);
    else laid.push(...guessMapping([sheet]).blocks.map((block) => asNew(sheet, block)));
  }
  return {
    mapping: { blocks: laid.map(({ block }) => block).slice(0, MAX_BLOCKS), skippedSheets },
    guessed: laid.reduce((sum, { guessed }) => sum + guessed, 0),
    copies,
  };
}

function isCopy(sheet: Sheet, matches: Match[], hash: Hasher): boolean {
  const fits = ({ found }: Match): boolean =>
    shareFound(
      findBlocks(
        sheet,
        found.map(({ saved }) => saved),
        hash,
      ),
    ) >= SAME;
  return !sheet.isHidden && matches.some(fits);
}
