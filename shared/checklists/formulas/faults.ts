import { type Formula, fold, inputsOf, MAX_DEPTH } from '../../checks/formula.ts';
import type { Check, Section } from '../checklist.ts';
import { isTimed } from '../timing.ts';
import { measureOf } from '../value.ts';
import { evaluate } from './arithmetic.ts';
import { BANDS, formulaOf, limitFormulasOf, SIDES } from './links.ts';

export type FormulaFault =
  | 'no_formula'
  | 'formula_input_missing'
  | 'formula_loop'
  | 'formula_too_deep'
  | 'formula_divides_by_zero'
  | 'formula_timed'
  | 'limit_twice';

/** Whether it divides by a part that has no inputs and comes to zero. */
function alwaysDividesByZero(formula: Formula): boolean {
  let does = false;
  fold<Formula>(formula, {
    number: (value) => [value],
    input: (checkId) => [{ checkId }],
    operation(op, operands) {
      does ||= op === '/' && evaluate(operands[1] ?? [], () => ({ why: 'unanswered' })) === 0;
      return [...operands.flat(), { op, count: operands.length }];
    },
  });
  return does;
}

function isWhole(formula: Formula): boolean {
  const yes = (): boolean => true;
  return (
    inputsOf(formula).length > 0 && !!fold(formula, { number: yes, input: yes, operation: yes })
  );
}

/** What is wrong with the formulas of a section's checks, by check id. */
export function formulaFaultsIn({ checks }: Section): Map<string, FormulaFault> {
  const readings = new Map(checks.filter(measureOf).map((check) => [check.id, check]));
  const calculatedFrom = (id: string): string[] => {
    const check = readings.get(id);
    return inputsOf((check && formulaOf(check)) ?? []);
  };

  /** Follows a formula's inputs back, a layer at a time. */
  function chainFault({ id }: Check): FormulaFault | undefined {
    let layer = new Set(calculatedFrom(id));
    for (let depth = 0; layer.size > 0; depth++) {
      if (layer.has(id)) return 'formula_loop';
      if (depth === MAX_DEPTH) return 'formula_too_deep';
      layer = new Set([...layer].flatMap(calculatedFrom));
    }
  }

  function faultOf(check: Check): FormulaFault | undefined {
    const [own, limits] = [formulaOf(check), limitFormulasOf(check)];
    const formulas = own ? [own, ...limits] : limits;
    if (formulas.length === 0) return undefined;
    if (!formulas.every(isWhole)) return 'no_formula';
    if (!formulas.flatMap(inputsOf).every((id) => readings.has(id))) return 'formula_input_missing';
    if (limits.flatMap(inputsOf).includes(check.id)) return 'formula_loop';
    if (formulas.some(alwaysDividesByZero)) return 'formula_divides_by_zero';
    if (own && isTimed(check.appliesWhen)) return 'formula_timed';
    const isTwice = BANDS.map((band) => measureOf(check)?.[band]).some((range) =>
      SIDES.some((side) => range?.[side] !== undefined && range[`${side}Formula`]),
    );
    return isTwice ? 'limit_twice' : chainFault(check);
  }

  const faults = new Map<string, FormulaFault>();
  for (const check of readings.values()) {
    const fault = faultOf(check);
    if (fault) faults.set(check.id, fault);
  }
  // What only follows from a loop is not too deep: mending the loop mends it.
  if ([...faults.values()].includes('formula_loop'))
    for (const [id, fault] of faults) if (fault === 'formula_too_deep') faults.delete(id);
  return faults;
}
