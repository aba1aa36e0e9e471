import type { Check, ChecklistContent } from '../checklists/checklist.ts';
import { guardFormula } from '../text.ts';
import { type Column, HEADERS } from './columns.ts';
import { type Cells, writeBound, writeFlag, writeGuidance, writeList } from './table-cells.ts';

const COLUMNS: Column[] = [
  'section',
  'check',
  'part',
  'kind',
  'unit',
  'min',
  'max',
  'options',
  'expected',
  'location',
  'instructions',
  'possibleMin',
  'possibleMax',
  'meter',
  'hours',
  'weekdays',
  'ifCheck',
  'ifAnswer',
  'whenAbnormal',
  'allowBulk',
  'id',
];

/**
 * A header, a row for the checklist, and a row for each section and check. It imports back the
 * same but for spaces around text. No cell can be taken for a formula.
 */
export function toTable(content: ChecklistContent): string[][] {
  const rows: Cells[] = [
    { kind: 'checklist', check: content.title, allowBulk: writeFlag(content.allowBulk) },
    ...content.sections.flatMap(({ title, id, instructions, checks, ...guidance }) => [
      { kind: 'section', section: title, id, instructions, ...writeGuidance(guidance) },
      ...checks.map((check) => ({ section: title, ...cellsOf(check) })),
    ]),
  ];
  return [
    COLUMNS.map((column) => HEADERS[column].split('|')[0] ?? column),
    ...rows.map((row) => COLUMNS.map((column) => guardFormula(row[column]?.trim() ?? ''))),
  ];
}

function cellsOf(check: Check): Cells {
  const { id, kind, label, part, location, instructions } = check;
  const cells = { id, kind, check: label, part, location, instructions, ...writeGuidance(check) };
  if (check.kind === 'choice') {
    return { ...cells, options: writeList(check.options), expected: writeList(check.expected) };
  }
  if (check.kind !== 'reading') return cells;
  return {
    ...cells,
    unit: check.unit,
    min: writeBound(check.normal, 'min'),
    max: writeBound(check.normal, 'max'),
    possibleMin: writeBound(check.possible, 'min'),
    possibleMax: writeBound(check.possible, 'max'),
    meter: writeFlag(check.meter),
  };
}
