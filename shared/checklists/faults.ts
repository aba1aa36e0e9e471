import { rulesOf } from '../checks/kinds.ts';
import type { KindFault } from '../checks/rules.ts';
import { type Check, type ChecklistContent, checksOf, MAX_CHECKS } from './checklist.ts';
import { type FormulaFault, formulaFaultsIn } from './formulas/faults.ts';
import { hasSecondTexts } from './second-texts.ts';
import { optionName, optionsOf } from './value.ts';

export interface Fault {
  code:
    | KindFault
    | FormulaFault
    | 'too_many_checks'
    | 'repeated_id'
    | 'broken_condition'
    | 'no_second_language';
  /** The section or check at fault, and its title or label. */
  id: string;
  name: string;
}

/** The answers that a condition on this check can name. */
export function conditionAnswers(check: Check | undefined): string[] {
  return check ? optionsOf(check).flatMap((value) => optionName(value) ?? []) : [];
}

/** What keeps a checklist from being published, beyond the shape that its schema checks. */
export function faultsOf(content: ChecklistContent): Fault[] {
  const checks = checksOf(content);
  if (checks.length > MAX_CHECKS) return [{ code: 'too_many_checks', id: '', name: content.title }];

  const checksById = new Map(checks.map((check) => [check.id, check]));
  const formulaFaults = new Map(content.sections.flatMap((each) => [...formulaFaultsIn(each)]));
  const ids = new Set<string>();
  const faults: Fault[] = [];
  if (!content.secondLanguage && [content, ...content.sections, ...checks].some(hasSecondTexts))
    faults.push({ code: 'no_second_language', id: '', name: content.title });
  for (const item of [...content.sections, ...checks]) {
    const { id } = item;
    const name = 'title' in item ? item.title : item.label;
    if (ids.has(id)) faults.push({ code: 'repeated_id', id, name });
    ids.add(id);

    const code =
      'kind' in item ? (rulesOf(item).fault?.(item) ?? formulaFaults.get(id)) : undefined;
    if (code) faults.push({ code, id, name });

    const answer = item.appliesWhen?.answer;
    if (!answer) continue;
    const possible = answer.checkId === id ? [] : conditionAnswers(checksById.get(answer.checkId));
    if (!answer.isOneOf.every((each) => possible.includes(each))) {
      faults.push({ code: 'broken_condition', id, name });
    }
  }
  return faults;
}
