import { type Block, MAX_BLOCKS, type Mapping } from '../mapping/mapping.ts';
import type { Sheet } from '../sheet.ts';
import { isXlsForm } from '../xlsform/tables.ts';
import { areasOf, type Found } from './areas.ts';
import { guessBlock } from './block.ts';

/** Proposes what each part of a file is. */
export function guessMapping(sheets: Sheet[]): Mapping {
  if (isXlsForm(sheets)) return { blocks: [], skippedSheets: [], isXlsForm: true };
  return guessBlocks(sheets);
}

/** The same for ordinary sheets, even if they look like an XLSForm. Hidden ones get no blocks. */
export function guessBlocks(sheets: Sheet[]): Mapping {
  const shown = sheets.filter(({ rows, isHidden }) => rows.length > 0 && !isHidden);
  const areas = shown.flatMap((sheet) => areasOf(sheet).map((found) => ({ sheet, found })));
  const blocks = areas.slice(0, MAX_BLOCKS).map(({ sheet, found }) => guessFound(sheet, found));
  return { blocks, skippedSheets: [] };
}

function guessFound(sheet: Sheet, { area, header }: Found): Block {
  const block = guessBlock(sheet, { area });
  if (!header || block.runs === 'across') return block;
  const lines = Object.fromEntries(header.map((index) => [index, 'header' as const]));
  return guessBlock(sheet, { area, runs: 'down', lines, pointed: { lines: header, fields: [] } });
}
