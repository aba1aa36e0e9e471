import type { Check, Section } from '../checklists/checklist.ts';
import { fits, type Value } from '../checklists/value.ts';
import { rulesOf } from '../checks/kinds.ts';
import { excuseOf, type RoundState } from './progress.ts';

/** The one good answer, where a check has just one. A reading never has. */
export function expectedValue(check: Check): Value {
  return rulesOf(check).bulk?.(check) ?? null;
}

/**
 * Answers for a section's unanswered checks, by check id. Each counts towards the conditions of
 * those after it, so none is given to a check that another of them rules out.
 */
export function restOfSection(
  section: Section,
  state: RoundState,
  valueFor: (check: Check) => Value,
): Map<string, Value> {
  const given = new Map<string, Value>();
  const after = { ...state, valueOf: (id: string) => given.get(id) ?? state.valueOf(id) };
  for (const check of section.checks) {
    const value = valueFor(check);
    if (
      value &&
      fits(check, value) &&
      state.valueOf(check.id) === null &&
      !excuseOf({ section, check }, after)
    )
      given.set(check.id, value);
  }
  return given;
}
