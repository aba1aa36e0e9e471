import { MACHINE_COLUMNS } from '../../../../shared/import/equipment/machine-columns.ts';
import {
  type Block,
  type FieldRole,
  fieldRoleSchema,
  type LineRole,
} from '../../../../shared/import/mapping/mapping.ts';
import type { Words } from '../../../../shared/words/words.ts';

// What a supervisor can say of a row or a column, in her words, and the colour that each role has.

/** A class in grid.css. */
export type Tint =
  'name' | 'heading' | 'header' | 'unit' | 'limit' | 'answer' | 'other' | 'left-out' | 'unread';

/** The roles that have a button, each with its key. */
export const COMMON_LINES = {
  check: 'C',
  status: 'S',
  reading: 'R',
  section: 'H',
  header: 'T',
  note: 'I',
  skip: 'X',
} satisfies Partial<Record<LineRole, string>>;

export const COMMON_FIELDS = {
  check: 'N',
  section: 'G',
  unit: 'U',
  standard: 'L',
  min: '<',
  max: '>',
  prompt: 'W',
  result: 'A',
  skip: 'X',
} satisfies Partial<Record<FieldRole, string>>;

export const RARE_LINES: LineRole[] = [
  'text',
  'photo',
  'list',
  'continued',
  'title',
  ...MACHINE_COLUMNS,
];

const LIKELY_FIELDS: FieldRole[] = [
  'machine',
  'machineGroup',
  'equipment',
  'equipmentCode',
  'part',
  'instructions',
  'location',
  'kind',
  'options',
  'expected',
  'title',
];

/** The likelier first. */
export const RARE_FIELDS: FieldRole[] = [
  ...new Set([...LIKELY_FIELDS, ...fieldRoleSchema.options]),
].filter((role) => !(role in COMMON_FIELDS));

export function lineName(t: Words, role: LineRole, runs: Block['runs']): string {
  if (role === 'header') return t(`import.titles.${runs}`);
  const fact = MACHINE_COLUMNS.find((column) => column === role);
  if (fact) return t(`import.field.${fact}`);
  return t(`import.line.${role as Exclude<LineRole, 'header' | (typeof MACHINE_COLUMNS)[number]>}`);
}

export function fieldName(t: Words, role: FieldRole): string {
  return t(role === 'skip' ? 'import.line.skip' : `import.field.${role}`);
}

const LINE_TINTS: Partial<Record<LineRole, Tint>> = {
  check: 'name',
  status: 'name',
  reading: 'name',
  text: 'name',
  photo: 'name',
  list: 'name',
  unsure: 'name',
  section: 'heading',
  header: 'header',
  skip: 'left-out',
};

const FIELD_TINTS: Partial<Record<FieldRole, Tint>> = {
  check: 'name',
  part: 'name',
  section: 'heading',
  equipment: 'heading',
  machineGroup: 'heading',
  unit: 'unit',
  standard: 'limit',
  min: 'limit',
  max: 'limit',
  expected: 'limit',
  criticalMin: 'limit',
  criticalMax: 'limit',
  prompt: 'answer',
  result: 'answer',
  machine: 'answer',
  number: 'left-out',
  remarks: 'left-out',
  skip: 'left-out',
};

export function lineTint(role: LineRole): Tint {
  return LINE_TINTS[role] ?? 'other';
}

export function fieldTint(role: FieldRole | undefined): Tint {
  return role ? (FIELD_TINTS[role] ?? 'other') : 'unread';
}
