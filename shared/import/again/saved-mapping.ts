import * as z from 'zod';
import { text } from '../../text.ts';
import { LANGUAGES } from '../../words/languages.ts';
import { waySchema } from '../draft/draft.ts';
import { isOwn } from '../draft/settle.ts';
import {
  type Block,
  blockSchema,
  fieldRoleSchema,
  lineRoleSchema,
  MAX_BLOCKS,
  typedSchema,
} from '../mapping/mapping.ts';
import { type Axis, areaOf, indexOf, runOf } from './addresses.ts';
import { savedMendSchema } from './mends.ts';

// A mapping as it is kept with a checklist, and as a file that a person can edit. Unlike a
// `Mapping`, it can be laid over a sheet that has changed. docs/mapping-files.md describes it.

export const MAX_MAPPING_MB = 4;
export const MAX_MAPPING_BYTES = MAX_MAPPING_MB * 2 ** 20;
export const MAPPING_FORMAT = 1;

/** The role of a field that is not read. */
export const UNREAD = 'unread';

export function axesOf(runs: Block['runs']): { lines: Axis; fields: Axis } {
  return runs === 'down'
    ? { lines: 'rows', fields: 'columns' }
    : { lines: 'columns', fields: 'rows' };
}

const sheetName = text(300);
const byAddress = z.record(text(20), text(400));
const key = z.string().regex(/^[0-9a-z /]{1,400}$/, 'this key is damaged. Delete the keys');
const address = z.union([text(10), z.int().transform(String)]);

const savedBlockSchema = z
  .strictObject({
    sheet: sheetName.optional(),
    range: text(40).refine(areaOf, 'write it like A1:F40').optional(),
    runs: blockSchema.shape.runs.default('down'),
    rows: byAddress.default({}),
    columns: byAddress.default({}),
    usualKind: blockSchema.shape.usualKind,
    typed: z.record(text(20), typedSchema).optional(),
    second: z.strictObject({ language: z.enum(LANGUAGES), in: z.array(address) }).optional(),
    /** The rows and columns that a person set. Without keys, all that are listed count as such. */
    pointed: z.array(address).optional(),
    /** So that each row and column is found again. They hold for their own range only. */
    keys: z
      .strictObject({
        range: text(40),
        /** The roles of the fields that the lines' keys were made from. Editing a role leaves them. */
        namedBy: byAddress,
        rows: z.record(text(20), key),
        columns: z.record(text(20), key),
        /** For the lines that a person set, so that they are found when reworded. */
        loose: z.record(text(20), key).optional(),
      })
      .optional(),
  })
  .superRefine((block, context) => {
    const fault = (message: string, ...path: string[]): void =>
      context.addIssue({ code: 'custom', path, message });
    const { lines, fields } = axesOf(block.runs);
    const known: [Axis, string[]][] = [
      [lines, lineRoleSchema.options],
      [fields, [...fieldRoleSchema.options, UNREAD]],
    ];
    for (const [axis, roles] of known) {
      const hint = `write ${axis} like ${axis === 'rows' ? '7 or 7-12' : 'C or C-F'}`;
      for (const [at, role] of Object.entries(block[axis])) {
        if (!runOf(axis, at)) fault(hint, axis, at);
        else if (!roles.includes(role))
          fault(`"${role}" is no role for ${axis} here. Use one of: ${roles.join(', ')}`, axis, at);
      }
    }
    for (const at of Object.keys(block.typed ?? {}))
      if (indexOf(lines, at) === undefined)
        fault(`name one of the ${lines}, like ${lines === 'rows' ? '7' : 'C'}`, 'typed', at);
    if (block.second?.in.some((at) => indexOf(fields, at) === undefined))
      fault(`list the ${fields} that hold the second language`, 'second', 'in');
  });
export type SavedBlock = z.infer<typeof savedBlockSchema>;

const answerSchema = z.strictObject({
  /** A way's key, or a whole way if its values are the supervisor's own. Null leaves it open. */
  answer: z.union([text(4000), waySchema.refine(isOwn), z.null()], {
    error:
      'give one of its ways, null, or limits like {"name": "own-limits", "normal": {"max": 5}}',
  }),
  /** These two are for the person who edits the file. */
  about: text(2000).optional(),
  ways: z.array(text(4000)).optional(),
});

export const savedMappingSchema = z.strictObject({
  shiftcheckMapping: z.literal(MAPPING_FORMAT),
  blocks: z.array(savedBlockSchema).max(MAX_BLOCKS),
  skippedSheets: z.array(sheetName).default([]),
  /** For each worksheet that has no block, so that it is known under another name. */
  sheetKeys: z.record(sheetName, key).optional(),
  isXlsForm: z.boolean().optional(),
  /** By the question's id. */
  answers: z.record(text(60), answerSchema).default({}),
  /** What was entered in the list of checks that can never raise a finding. See `mendKeys`. */
  mends: z.record(text(60), savedMendSchema).optional(),
});
export type SavedMapping = z.infer<typeof savedMappingSchema>;

export function mappingFileText(saved: SavedMapping): string {
  return `${JSON.stringify(saved, null, 2)}\n`;
}
