import type { Check, ChecklistContent } from '../checklists/checklist.ts';
import { guardFormula } from '../text.ts';
import { EXPORTED } from './columns.ts';
import { type Cells, writeFields, writeFlag, writeGuidance } from './table-cells.ts';

const COLUMNS = Object.keys(EXPORTED) as (keyof typeof EXPORTED)[];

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
    COLUMNS.map((column) => EXPORTED[column].split('|')[0] ?? column),
    ...rows.map((row) => COLUMNS.map((column) => guardFormula(row[column]?.trim() ?? ''))),
  ];
}

function cellsOf(check: Check): Cells {
  const { id, kind, label, part, location, instructions } = check;
  const cells = { id, kind, check: label, part, location, instructions, ...writeGuidance(check) };
  return { ...cells, ...writeFields(check) };
}
