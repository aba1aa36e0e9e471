import { BANDS, formulaOf, SIDES } from '../../checklists/formulas/links.ts';
import type { Slot } from '../../checklists/formulas/slots.ts';
import { textAt } from '../../checklists/formulas/text.ts';
import type { Place } from '../../checklists/places.ts';
import { measureOf } from '../../checklists/value.ts';
import type { Formula } from '../../checks/formula.ts';
import { kindOf } from './columns.ts';
import { leadingComparison } from './limit-forms.ts';
import { isBlankMark } from './prompts.ts';
import type { Cells } from './table-cells.ts';

// A formula names other rows, so it is taken out of its own and read once they all have been.

export interface TypedFormula {
  /** The whole cell, for a question. */
  cell: string;
  text: string;
  /** None where the cell says "below" in a column for minimums, or the like. */
  slot: Slot | undefined;
}

const COLUMNS = {
  normal: { min: 'min', max: 'max' },
  critical: { min: 'criticalMin', max: 'criticalMax' },
} as const;

/** "5 [bar]" and "[10-20]" name nothing. */
const NAMES_A_CHECK = /(?<![\d)] ?)[[［【][^\]］】]{0,600}\p{L}/u;
/** "Flow + 10", and not "about -10". */
const BARE_LIMIT = /^\p{L}.{0,200}(?:[+*×] ?| [-−–] )\d[\d.,]{0,20}$/u;
const HAS_ARITHMETIC = /.(?:[-−–+*×/÷(（]| x )./;

export function writeFormulas(place: Place): Cells {
  const text = (formula: Formula): string => textAt(place, formula);
  const own = formulaOf(place.check);
  const cells: Cells = own ? { formula: text(own) } : {};
  for (const band of BANDS) {
    const limits = measureOf(place.check)?.[band];
    for (const side of SIDES) {
      const formula = limits?.[`${side}Formula`];
      const sign = limits?.[`${side}Exclusive`] ? { min: '> ', max: '< ' }[side] : '';
      if (formula) cells[COLUMNS[band][side]] = sign + text(formula);
    }
  }
  return cells;
}

/** In a column for whole limits: "below [Supply] + 10", "≥ 5, < [Supply]" or "[Setpoint] ± 2". */
function inStandard(cell: string): { typed: TypedFormula[]; rest: string } {
  const [, middle, by] = /^(.*[\]］】]) ?(?:±|\+\/?-) ?([^[［【]+)$/s.exec(cell) ?? [];
  if (middle && NAMES_A_CHECK.test(middle)) {
    const typed = SIDES.map((side) => ({
      cell,
      text: `${middle} ${side === 'min' ? '-' : '+'} ${by}`,
      slot: { band: 'normal' as const, side },
    }));
    return { typed, rest: '' };
  }
  const typed: TypedFormula[] = [];
  const rest = cell.split(/(?:[,;] | and )(?![^[]*\]|[^(]*\))/).filter((part) => {
    const comparison = NAMES_A_CHECK.test(part) && leadingComparison(part);
    if (!comparison) return true;
    const { rest: text, ...end } = comparison;
    typed.push({ cell, text, slot: { band: 'normal', ...end } });
    return false;
  });
  return { typed, rest: typed.length > 0 ? rest.join(', ') : cell };
}

/** A row's formulas, and its other cells, which are those of a plain reading. */
export function takeFormulas(row: Cells): { cells: Cells; typed: TypedFormula[] } {
  const { formula = '', ...cells } = row;
  const typed: TypedFormula[] = [];
  const kind = kindOf(row.kind ?? '');
  const namesACheck = (cell: string): boolean =>
    NAMES_A_CHECK.test(cell) || (!!row.id && /(?<!\d ?)\[/.test(cell));
  if (kind === 'calculated' || (formula && !isBlankMark(formula)))
    typed.push({ cell: formula, text: formula, slot: 'formula' });

  for (const band of BANDS) {
    for (const side of SIDES) {
      const cell = cells[COLUMNS[band][side]];
      if (!cell) continue;
      const { rest: text, ...end } = leadingComparison(cell) ?? { rest: cell, side };
      if (!namesACheck(cell) && !BARE_LIMIT.test(text)) continue;
      typed.push({ cell, text, slot: end.side === side ? { band, ...end } : undefined });
      delete cells[COLUMNS[band][side]];
    }
  }
  if (cells.standard) {
    const standard = inStandard(cells.standard);
    typed.push(...standard.typed);
    cells.standard = standard.rest || undefined;
  }
  const isWorkedOut = typed.some(({ text }) => namesACheck(text) || HAS_ARITHMETIC.test(text));
  if (kind === 'calculated' || (!row.kind && isWorkedOut)) cells.kind = 'reading';
  return { cells, typed };
}
