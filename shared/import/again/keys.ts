import { plain } from '../../checks/plain.ts';
import { shortHash } from '../../hash.ts';
import { withoutPasswords } from '../cells/passwords.ts';
import type { Line } from '../mapping/lines.ts';
import type { Block, FieldRole } from '../mapping/mapping.ts';
import type { Sheet } from '../sheet.ts';
import { filled, folded } from '../texts.ts';
import { withoutLimits } from './keep-ids.ts';
import { stemsOf } from './reworded.ts';

// Keys say which row or column is which in another month's file. They are hashes of texts with no
// password, date or limit in them, so a kept mapping holds nothing of the sheet.

const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre)';
const DATE = new RegExp(
  [
    '\\d{1,4}([-/.])\\d{1,2}\\1\\d{1,4}',
    '20\\d\\d[-/.]\\d\\d?(?!\\d)|\\d\\d?[-/.]20\\d\\d',
    '\\d{1,4} ?[年月日]',
    `(?<![a-z])${MONTH}(?![a-z])(?:[ ,._-]{1,2}(?:de )?\\d{1,4}){0,2}`,
    '\\bweek ?\\d\\d?',
  ].join('|'),
  'gi',
);
/** It changes in every row below one that is inserted. */
const LIST_NUMBER = /^\d{1,3}[.)、] ?(?=\p{L})/u;
/** More than tells one label from another. */
const MAX_KEYED_LENGTH = 500;
const SAMPLES = 8;

/** For comparing: "Round, May 2027" is "Round, June 2027". */
export function undated(text: string): string {
  return folded(plain(text).replace(DATE, '@')).replace(/@+/g, '@');
}

function safeText(text: string): string {
  return withoutPasswords(text.slice(0, MAX_KEYED_LENGTH)).replace(LIST_NUMBER, '');
}

export type Hasher = (text: string) => string;

/** It remembers its results, since a sheet repeats its texts. */
export function newHasher(): Hasher {
  const known = new Map<string, string>();
  return (text) => {
    let hash = known.get(text);
    if (hash) return hash;
    const safe = safeText(text);
    const mayHoldLimit = /\d/.test(safe) && /\p{L}/u.test(safe);
    const name = mayHoldLimit ? withoutLimits(safe.replace(DATE, '@')) : safe;
    hash = shortHash(undated(name).replace(/[().]/g, '') || safe);
    known.set(text, hash);
    return hash;
  };
}

/** Outermost first. */
const NAMING: FieldRole[] = ['section', 'equipment', 'equipmentCode', 'check'];
/** What these hold differs from month to month. */
const FILLED_IN: FieldRole[] = ['result', 'remarks', 'machine', 'skip'];

export function isNaming(role: string | undefined): boolean {
  return role === 'part' || NAMING.some((each) => each === role);
}

/** A line's own name, and after a space the names that it stands under, if fields give any. */
export function lineKeys(lines: Line[], fields: Record<string, string>, hash: Hasher): string[] {
  // By role, so that moving a column changes no key.
  const withRole = (role: FieldRole): number[] =>
    Object.keys(fields).flatMap((at) => (fields[at] === role ? Number(at) : []));
  const outer = NAMING.flatMap(withRole);
  const inner = [...outer.splice(-1), ...withRole('part')];
  const above: string[] = [];
  return lines.map(({ cells }) => {
    for (const [at, field] of outer.entries()) if (cells[field]) above[at] = hash(cells[field]);
    const names = [inner, outer].map((some) => filled(some.map((field) => cells[field])));
    const own = names.find((texts) => texts.length > 0) ?? filled(cells).slice(0, 1);
    const key = shortHash(own.map(hash).join());
    return names[0]?.length && above.length > 0 ? `${key} ${shortHash(above.join())}` : key;
  });
}

/** Outlives a rewording: "Air temp" has the key of "Air temperature". See `stemsOf`. */
export function looseKey(line: Line, fields: Record<string, string>, without?: number): string {
  const stems: Hasher = (text) => stemsOf(withoutLimits(safeText(text)), without);
  return lineKeys([line], fields, stems)[0]?.split(' ')[0] ?? '';
}

/** A few hashes, from all through the texts. */
export function sampleOf(texts: string[], hash: Hasher, count = SAMPLES): string[] {
  const all = [...new Set(texts)];
  const step = Math.max(all.length / count, 1);
  const taken = Array.from({ length: count }, (_, at) => all[Math.floor(at * step)]);
  return [...new Set(filled(taken).map(hash))];
}

/** A field's headers, and after a slash some of its other texts. */
export function fieldKey(lines: Line[], field: number, block: Block, hash: Hasher): string {
  const textsIn = (isHeader: boolean): string[] =>
    filled(
      lines
        .filter(({ index }) => (block.lines[index] === 'header') === isHeader)
        .map(({ cells }) => cells[field]),
    );
  const headers = sampleOf(textsIn(true), hash);
  const isFilledIn = headers.length > 0 && FILLED_IN.some((role) => role === block.fields[field]);
  return `${headers.join(' ')}/${isFilledIn ? '' : sampleOf(textsIn(false), hash).join(' ')}`;
}

export function partsOf(key: string): Record<'headers' | 'samples', string[]> {
  const [headers = [], samples = []] = key.split('/').map((part) => part.match(/\S+/g) ?? []);
  return { headers, samples };
}

export function textsOf({ rows }: Sheet): string[] {
  return rows.flatMap(({ cells }) => filled(cells));
}

/** From 0 to 1. */
export function shareIn(held: Set<string>, hashes: string[]): number {
  return hashes.filter((hash) => held.has(hash)).length / (hashes.length || 1);
}
