import { guessMapping } from './guess/mapping.ts';
import type { Mapping } from './mapping/mapping.ts';
import { type ReadOptions, readMapping } from './read/mapping.ts';
import { type ImportResult, MAX_FILLED_ROWS, refusal } from './refusal.ts';
import type { Sheet } from './sheet.ts';

/** Reads a file's sheets by the mapping that is given, or else by a guess at one. */
export function readSheets(
  all: Sheet[],
  options: ReadOptions & { mapping?: Mapping },
): ImportResult {
  const sheets = all.filter(({ rows }) => rows.length > 0);
  if (sheets.length === 0) return refusal('empty');
  const shownRows = sheets.reduce(
    (sum, { rows, isHidden }) => sum + (isHidden ? 0 : rows.length),
    0,
  );
  if (shownRows > MAX_FILLED_ROWS) return refusal('too-many-rows');
  const mapping = options.mapping ?? guessMapping(sheets);
  const draft = readMapping(sheets, mapping, options);
  if ('outcome' in draft) return { ...draft, sheets, mapping };
  return { outcome: 'drafted', draft, sheets, mapping };
}
