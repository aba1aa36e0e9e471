import { formulaFaultsIn } from '../../checklists/formulas/faults.ts';
import { parseFormula } from '../../checklists/formulas/parse.ts';
import { withFormula } from '../../checklists/formulas/slots.ts';
import { textAt } from '../../checklists/formulas/text.ts';
import { type DraftBuilder, subjectOf } from '../draft/builder.ts';
import type { DraftCheck, DraftSection, Way } from '../draft/draft.ts';
import { columnIndex } from '../mapping/areas.ts';
import type { Block } from '../mapping/mapping.ts';
import type { Sheet } from '../sheet.ts';
import { Fields } from './fields.ts';

const REFERENCE = /\$?\b([A-Z]{1,2})\$?(\d{1,7})\b(?!\()/g;

/** A cell's line and field, from its row and column, or the other way round. */
function turned({ runs }: Block, a: number, b: number): [number, number] {
  return runs === 'down' ? [a, b] : [b, a];
}

function referenceIn(block: Block, letters: string, digits: string): [number, number] {
  return turned(block, Number(digits) - 1, columnIndex(letters));
}

function asFormula(section: DraftSection, check: DraftCheck, typed: string): Way[] {
  const formula = parseFormula(typed, { checks: section.checks, ownId: check.id });
  if (!Array.isArray(formula)) return [];
  const checks = section.checks.map((each) =>
    each === check ? withFormula(check, 'formula', formula) : each,
  );
  if (formulaFaultsIn({ ...section, checks }).has(check.id)) return [];
  return [
    { name: 'as-formula', slot: 'formula', formula, text: textAt({ section, check }, formula) },
  ];
}

/**
 * Asks about each reading whose answer cell the spreadsheet works out from other lines. Where those are
 * readings of its section on the same round, the same formula is offered.
 */
export function askWorkedOut(sheet: Sheet, block: Block, builder: DraftBuilder): void {
  const byRow = new Map(
    sheet.rows.flatMap(({ source, formulas }) => (formulas ? [[source.row - 1, formulas]] : [])),
  );
  if (byRow.size === 0) return;
  const { top, left, bottom, right } = block.area;
  const answers = new Fields(block).of('result', 'prompt');
  for (const section of builder.sections) {
    const placed = section.checks.flatMap((check) => {
      const [row, column] = [check.source.row - 1, (check.source.column ?? 0) - 1];
      const isInside = top <= row && row <= bottom && left <= column && column <= right;
      const [line, field] = turned(block, row, column);
      return isInside && check.source.sheet === sheet.name ? [{ check, line, field }] : [];
    });
    for (const { check, line, field: own } of placed) {
      if (check.kind !== 'reading' || builder.formulas.has(check)) continue;
      const formulaAt = (field: number): string | undefined => {
        const [row, column] = turned(block, line, field);
        return byRow.get(row)?.[column];
      };
      const field = (block.fields[own] === 'machine' ? [own] : answers).find(formulaAt);
      const typed = (field !== undefined && formulaAt(field)) || '';
      let namesAnother = false;
      const text = typed.replace(REFERENCE, (_, letters: string, digits: string) => {
        const [itsLine, itsField] = referenceIn(block, letters, digits);
        namesAnother ||= itsLine !== line;
        const [named, other] = placed.filter((each) => each.line === itsLine && itsField === field);
        return `[${named && !other ? named.check.id : '?'}]`;
      });
      if (!namesAnother) continue;
      const ways: Way[] = [...asFormula(section, check, text), { name: 'remove' }];
      builder.ask(
        { code: 'worked-out', text: `=${typed}`, ways },
        check.source,
        subjectOf([check]),
      );
    }
  }
}
