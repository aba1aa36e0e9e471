import type { Check, ChecklistContent } from '../checklists/checklist.ts';
import { matchKey } from '../equipment/equipment.ts';
import { guardFormula } from '../text.ts';
import { EXPORTED } from './cells/columns.ts';
import { writeFormulas } from './cells/formula-cells.ts';
import { TRANSLATED, writeSecondCells } from './cells/second-cells.ts';
import { secondTitleOf } from './cells/second-columns.ts';
import { type Cells, writeFields, writeFlag, writeGuidance } from './cells/table-cells.ts';
import { writeText } from './equipment/cells.ts';
import { FACT_COLUMNS, writeMachine } from './equipment/machine-columns.ts';
import type { Machine } from './equipment/row.ts';

const COLUMNS = Object.keys(EXPORTED) as (keyof typeof EXPORTED)[];
const { code: _, ...OF_REGISTER } = FACT_COLUMNS;

type Texts = [first: Cells, second: Cells];

/**
 * A header, a row for the checklist, and a row for each section and check. It imports back the
 * same but for spaces around text. No cell can be taken for a formula.
 */
export function toTable(content: ChecklistContent, machines: Machine[] = []): string[][] {
  const unwritten = new Map(machines.map((machine) => [matchKey(machine.code), machine]));
  /** On the first of its checks only, so that there is one cell to change. */
  function machineOf({ equipmentCode }: Check): Cells {
    const machine = unwritten.get(matchKey(equipmentCode ?? ''));
    unwritten.delete(matchKey(equipmentCode ?? ''));
    return { ...(machine && writeMachine(machine)), equipmentCode: writeText(equipmentCode) };
  }
  const { title, secondTitle, secondLanguage, allowBulk } = content;
  const rows: Texts[] = [
    [
      {
        kind: 'checklist',
        check: title,
        allowBulk: writeFlag(allowBulk),
        ...writeGuidance(content),
      },
      { check: secondTitle, criticalInstruction: content.secondCriticalInstruction },
    ],
    ...content.sections.flatMap((section): Texts[] => {
      const { title, id, instructions, checks } = section;
      return [
        [
          { kind: 'section', section: title, id, instructions, ...writeGuidance(section) },
          writeSecondCells(section),
        ],
        ...checks.map(
          (check): Texts => [
            {
              section: title,
              ...cellsOf(check),
              ...writeFormulas({ section, check }),
              ...machineOf(check),
            },
            writeSecondCells(check),
          ],
        ),
      ];
    }),
  ];
  const columns = COLUMNS.flatMap((column) => {
    if (machines.length === 0 && Object.values<string>(OF_REGISTER).includes(column)) return [];
    const header = EXPORTED[column].split('|')[0] ?? column;
    const first = { column, header, side: 0 };
    if (!secondLanguage || !TRANSLATED.some((each) => each === column)) return first;
    return [first, { column, header: secondTitleOf(header, secondLanguage), side: 1 }];
  });
  return [
    columns.map(({ header }) => header),
    ...rows.map((row) =>
      columns.map(({ column, side }) => guardFormula(row[side]?.[column]?.trim() ?? '')),
    ),
  ];
}

function cellsOf(check: Check): Cells {
  const { id, kind, label, part, location, instructions } = check;
  const cells = { id, kind, check: label, part, location, instructions, ...writeGuidance(check) };
  return { ...cells, ...writeFields(check) };
}
