import * as z from 'zod';
import { MAX_UNIT_LENGTH } from '../../checks/rules.ts';
import { text } from '../../text.ts';
import { LANGUAGES } from '../../words/languages.ts';
import { COLUMNS } from '../cells/columns.ts';
import { MACHINE_COLUMNS } from '../equipment/machine-columns.ts';
import { SCHEDULE_FIELDS } from '../schedules/cells.ts';
import { areaSchema } from '../sheet.ts';

// A mapping says what each part of a file is. The guess proposes one, the supervisor corrects it,
// and the reader follows it and guesses at no layout.
//
// A block whose checks run down has a *line* for each row and a *field* for each column. One whose
// checks run across, as in an hourly log, is the same thing on its side: its lines are columns and
// its fields are rows.

export const MAX_BLOCKS = 200;

/** The kinds that can be given to a line by pointing. A choice needs options, so cells must say it. */
const POINTED_KINDS = ['status', 'reading', 'text', 'photo'] as const;

export const lineRoleSchema = z.enum([
  /** Its cells tell its kind. */
  'check',
  ...POINTED_KINDS,
  /** A check or a heading: it is drafted as a check, and asked about. */
  'unsure',
  /** Each of its cells names a check: "Zone 1 | Zone 2 | Zone 3". */
  'list',
  /** Its texts are the rest of those in the line before. */
  'continued',
  'section',
  /** Names the fields, the rounds or the machines, for the lines after it. */
  'header',
  /** Instructions for what follows. */
  'note',
  'title',
  'skip',
  /** A header that gives a fact about each machine. */
  ...MACHINE_COLUMNS,
]);
export type LineRole = z.infer<typeof lineRoleSchema>;

/** Several fields can have one role. Names are then joined, outermost first. */
export const fieldRoleSchema = z.enum([
  ...z.enum(COLUMNS).exclude(['component', 'detail', 'signature']).options,
  ...SCHEDULE_FIELDS,
  /** Printed to say what to write: "OK", "psi", "Closed". In a `result`, these are past answers. */
  'prompt',
  /** The answers for one machine, which gets every check of the block. */
  'machine',
  /** A heading over the machines that follow it. */
  'machineGroup',
  'title',
  'skip',
]);
export type FieldRole = z.infer<typeof fieldRoleSchema>;

const index = z.int().min(0);
const byIndex = <Role extends z.ZodType>(role: Role): z.ZodRecord<z.ZodString, Role> =>
  z.record(z.string().regex(/^\d{1,7}$/), role);

export const MAX_TYPED = { unit: MAX_UNIT_LENGTH, limits: 200 };

/** A unit and limits as a person types them, for a line that has no cells for them. */
export const typedSchema = z.strictObject({
  unit: text(MAX_TYPED.unit).optional(),
  limits: text(MAX_TYPED.limits).optional(),
});
export type Typed = z.infer<typeof typedSchema>;

export const blockSchema = z.object({
  sheet: z.string(),
  area: areaSchema,
  runs: z.enum(['down', 'across']),
  /** By the row's or column's index in the sheet. A filled line that is not listed is a `check`. */
  lines: byIndex(lineRoleSchema),
  /** A filled field that is not listed is not read, and is asked about. */
  fields: byIndex(fieldRoleSchema),
  /** The fields that repeat another's texts in a second language. */
  second: z.object({ language: z.enum(LANGUAGES), fields: z.array(index) }).optional(),
  /** The kind of a check whose cells do not tell. By default a status. */
  usualKind: z.enum(['status', 'reading']).optional(),
  /** By line. It makes the line a reading, and wins over the line's own cells. */
  typed: byIndex(typedSchema).optional(),
  /** What a person, or the table beside it, has settled. A new guess at the block leaves these alone. */
  pointed: z.object({ lines: z.array(index), fields: z.array(index) }).optional(),
});
export type Block = z.infer<typeof blockSchema>;

export const mappingSchema = z.object({
  /** In the order that they are read. */
  blocks: z.array(blockSchema).max(MAX_BLOCKS),
  /** Left out on purpose. Any other sheet that gives no check is asked about. */
  skippedSheets: z.array(z.string()),
  /** The file is an XLSForm, which says itself what its parts are. It has no blocks. */
  isXlsForm: z.boolean().optional(),
});
export type Mapping = z.infer<typeof mappingSchema>;

export function roleOfLine({ lines }: Block, index: number): LineRole {
  return lines[index] ?? 'check';
}

export function isHeaderRole(role: LineRole): boolean {
  return role === 'header' || MACHINE_COLUMNS.some((column) => column === role);
}

export function isKind(role: LineRole): role is (typeof POINTED_KINDS)[number] {
  return POINTED_KINDS.some((kind) => kind === role);
}

/** Whether the line is one check's, and is read by its fields. */
export function isCheckRole(role: LineRole): boolean {
  return role === 'check' || role === 'unsure' || isKind(role);
}

export function givesChecks(role: LineRole): boolean {
  return isCheckRole(role) || role === 'list';
}
