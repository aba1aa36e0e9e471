import * as z from 'zod';
import { MAX_CHECKS } from '../checklists/checklist.ts';
import { draftSchema } from './draft/draft.ts';
import { mappingSchema } from './mapping/mapping.ts';
import { sheetSchema } from './sheet.ts';

export const MAX_FILE_MB = 5;
export const MAX_UNPACKED_MB = 30;
export const MAX_FILLED_ROWS = 10_000;
/** Of the sheets as JSON. */
export const MAX_GRID_MB = 10;

const MESSAGES = {
  encoding:
    'This text is not in the UTF-8 encoding. Open it in Excel and save it as "CSV UTF-8" or as .xlsx.',
  'password-protected':
    'This workbook is protected by a password. Save a copy without the password and import that.',
  'not-a-sheet':
    'This file is not an .xlsx, .xls, .ods or CSV sheet. Open it in a spreadsheet program and save it as .xlsx.',
  damaged:
    'This workbook is damaged, or was not copied whole. Copy it again, or open it in a spreadsheet program and save it as .xlsx.',
  document:
    'This is a Word or other text document. Copy its table, and paste that on the checklist import page or into a spreadsheet.',
  picture:
    'This is a PDF or a picture, which has no cells to read. Import the sheet that it was made from, or type its rows into a spreadsheet.',
  'broken-quotes':
    'A quotation mark in this CSV file is not closed. Mend it, or save the sheet again as "CSV UTF-8" or .xlsx.',
  empty: 'There is nothing in this file. Check that it is the right one and that it was saved.',
  'no-equipment':
    'No equipment was found. Put a header row above it, with a column named "Code" or "Name".',
  'no-such-sheet':
    'The file has no sheet of that name. Name one of its sheets, or none to read all.',
  'too-large': `The file is over ${MAX_FILE_MB} MB. Remove pictures and past records, or copy the round into a new workbook.`,
  'too-large-unpacked': `The workbook unpacks to over ${MAX_UNPACKED_MB} MB. Copy only the round's cells into a new workbook.`,
  'too-much-text': `The cells hold over ${MAX_GRID_MB} MB of text. Remove past records, or import one sheet at a time.`,
  'too-many-rows': `There are over ${MAX_FILLED_ROWS} filled rows. Remove past records, or import one sheet at a time.`,
  'too-many-checks': `There are over ${MAX_CHECKS} checks. Split them into several checklists, or import one sheet at a time.`,
  'too-complex':
    "Reading this file takes too much time or memory, often because of stray cells far from the rest. Copy only the round's cells into a new workbook.",
  busy: 'Too many imports are waiting. Try again in a minute.',
};
export type RefusalCode = keyof typeof MESSAGES;

export const refusalSchema = z.object({
  outcome: z.literal('refused'),
  code: z.enum(Object.keys(MESSAGES) as RefusalCode[]),
  /** In English: the cause, the way out, and the detail. */
  message: z.string(),
  /** The file's sheet names, or the row at fault. */
  detail: z.string().optional(),
});
export type Refusal = z.infer<typeof refusalSchema>;

/** The file as a grid, and what each part of it was taken for. */
const gridSchema = z.object({ sheets: z.array(sheetSchema), mapping: mappingSchema });

export const importResultSchema = z.discriminatedUnion('outcome', [
  gridSchema.extend({ outcome: z.literal('drafted'), draft: draftSchema }),
  // With too many checks it has the grid too, where sheets and tables can be left out.
  refusalSchema.extend(gridSchema.partial().shape),
]);
export type ImportResult = z.infer<typeof importResultSchema>;

export function refusal(code: RefusalCode, detail?: string): Refusal {
  if (detail === undefined) return { outcome: 'refused', code, message: MESSAGES[code] };
  return { outcome: 'refused', code, message: `${MESSAGES[code]} (${detail})`, detail };
}
