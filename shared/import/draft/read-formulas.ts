import { checkName } from '../../checklists/checklist.ts';
import { type FormulaFault, formulaFaultsIn } from '../../checklists/formulas/faults.ts';
import { parseFormula, type Unread } from '../../checklists/formulas/parse.ts';
import { type Slot, withFormula } from '../../checklists/formulas/slots.ts';
import { textAt } from '../../checklists/formulas/text.ts';
import { measureOf } from '../../checklists/value.ts';
import { unitOf } from '../../checklists/value-text.ts';
import type { Formula } from '../../checks/formula.ts';
import { withBrackets } from '../cells/bare-names.ts';
import type { TypedFormula } from '../cells/formula-cells.ts';
import { leadingComparison } from '../cells/limit-forms.ts';
import { type DraftBuilder, subjectOf } from './builder.ts';
import type { DraftCheck, DraftSection, Question, QuestionCode, Way } from './draft.ts';

const MAX_OFFERED = 8;

const CODES: Partial<Record<Unread['fault'] | FormulaFault, QuestionCode>> = {
  unknown_name: 'formula-name',
  not_a_reading: 'formula-name',
  ambiguous_name: 'formula-ambiguous',
  unclear_number: 'formula-number',
  too_long: 'formula-too-big',
  formula_too_deep: 'formula-too-big',
  formula_loop: 'formula-loop',
  formula_divides_by_zero: 'formula-zero',
  formula_timed: 'formula-timed',
};

/** "[Supply] + 10 °C" may end in the reading's own unit, and names may lack their brackets. */
function parseIn(section: DraftSection, check: DraftCheck, typed: string): Formula | Unread {
  const unit = unitOf(check);
  const bare = unit && typed.endsWith(unit) ? typed.slice(0, -unit.length) : '';
  const text = /\d ?$/.test(bare) ? bare : typed;
  const scope = { checks: section.checks, ownId: check.id };
  const [first, other] = withBrackets(text, scope).map((each) => parseFormula(each, scope));
  if (Array.isArray(first) && Array.isArray(other))
    return { fault: 'ambiguous_name', text, readings: [first, other] };
  return (Array.isArray(other) ? other : first) ?? parseFormula(text, scope);
}

function waysFor(section: DraftSection, check: DraftCheck, slot: Slot, all: Formula[]): Way[] {
  const way = (formula: Formula): Way => {
    const text = textAt({ section, check }, formula);
    return { name: 'as-formula', slot, formula, text };
  };
  return all.map(way);
}

function readSection(builder: DraftBuilder, section: DraftSection): void {
  const ask = (check: DraftCheck, code: QuestionCode, text: string, ways: Way[] = []): void => {
    const hasOwn = builder.formulas.get(check)?.some(({ slot }) => slot === 'formula');
    const remove: Way[] = hasOwn ? [{ name: 'remove' }] : [];
    builder.ask({ code, text, ways: [...ways, ...remove] }, check.source, subjectOf([check]));
  };

  function withOne(check: DraftCheck, original: DraftCheck, typed: TypedFormula): DraftCheck {
    const { slot, cell, text } = typed;
    const read = slot && measureOf(check) && parseIn(section, original, text);
    if (!read) ask(original, 'unread-cell', cell);
    else if (Array.isArray(read))
      return { ...withFormula(check, slot, read), source: check.source };
    else {
      const code = CODES[read.fault] ?? 'formula-unread';
      const ways = waysFor(section, original, slot, read.readings ?? []);
      ask(original, code, code === 'formula-unread' ? cell : read.text || cell, ways);
    }
    return check;
  }

  const originals = section.checks;
  const checks = originals.map((original) =>
    (builder.formulas.get(original) ?? []).reduce(
      (check, typed) => withOne(check, original, typed),
      original,
    ),
  );
  const faults = formulaFaultsIn({ ...section, checks });
  section.checks = originals.map((original, at) => {
    const fault = faults.get(original.id);
    if (!fault) return checks[at] ?? original;
    const cells = builder.formulas.get(original)?.map(({ cell }) => cell) ?? [];
    ask(original, CODES[fault] ?? 'formula-unread', [...new Set(cells)].join(' | '));
    return original;
  });
}

/**
 * "Below supply + 10" has no brackets, so it stays a question. The reading that it names is offered
 * or, if it names none, those of its section that are in the same unit.
 */
function offerRelativeLimit(section: DraftSection, check: DraftCheck, question: Question): void {
  const { rest = '', ...end } = leadingComparison(question.params.text) ?? {};
  const [, name, arithmetic = ''] = /^(.*?\S) ?([-+*×/] ?\d.*)?$/.exec(rest) ?? [];
  if (!name || !('side' in end) || !measureOf(check)) return;
  const sum = arithmetic.replace(/(?<=\d) ?(?:deg\.?|°[CF]?)$/i, '');
  const formulasOn = (reading: string): Formula[] => {
    const read = parseIn(section, check, `[${reading}] ${sum}`);
    return Array.isArray(read) ? [read] : (read.readings ?? []);
  };
  const named = formulasOn(name);
  const mayBeName = question.code === 'relative-limit' && /^\D+$/.test(name) && unitOf(check);
  const alike = section.checks.filter(
    (other) => mayBeName && other !== check && unitOf(other) === unitOf(check),
  );
  const guesses = alike.length > MAX_OFFERED ? [] : [...new Set(alike.map(checkName))];
  const all = named.length > 0 ? named : guesses.flatMap(formulasOn);
  question.ways.unshift(...waysFor(section, check, { band: 'normal', ...end }, all));
}

/**
 * Gives each check the formulas of its row. One that is in any doubt is asked about, and until
 * that is settled its check is a reading that the operator types, or has no such limit.
 */
export function readFormulas(builder: DraftBuilder): void {
  const asked = new Map(
    builder.questions
      .filter(({ code }) => code === 'relative-limit' || code === 'unclear-limit')
      .map((question) => [question.checkIds[0], question]),
  );
  for (const section of builder.sections) {
    for (const check of section.checks) {
      const question = asked.get(check.id);
      if (question) offerRelativeLimit(section, check, question);
    }
    if (section.checks.some((check) => builder.formulas.has(check))) readSection(builder, section);
  }
}
