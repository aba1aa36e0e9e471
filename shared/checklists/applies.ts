import type { WallClock } from '../time.ts';
import type { Check, Condition, Section } from './checklist.ts';
import { isTimed, isTimely, type Slot } from './timing.ts';
import { optionName, type Value } from './value.ts';

export interface RoundFacts {
  /** When the round's window opened or, if it has none, when it was started. */
  clock: WallClock;
  slot?: Slot;
  valueOf(checkId: string): Value;
  /** With this, conditions are followed from check to check. Rounds of 0.1.0 go without. */
  placeOf?(checkId: string): { section: Section; check: Check } | undefined;
}

/**
 * A condition on an answer holds until that answer says otherwise, so that a check is never
 * hidden only because the one it depends on was passed over or could not be read.
 */
export function answerHolds({ answer }: Condition, facts: Pick<RoundFacts, 'valueOf'>): boolean {
  const value = answer ? facts.valueOf(answer.checkId) : null;
  if (!answer || value === null) return true;
  if ('unavailable' in value) return value.unavailable !== 'not_running';
  const name = optionName(value);
  return name === undefined || answer.isOneOf.includes(name);
}

/** The check that a section depends on stays in reach, or it could never be corrected. */
function conditionsOf(section: Section, check: Check): Condition[] {
  return [section.appliesWhen, check.appliesWhen].filter(
    (condition): condition is Condition => !!condition && condition.answer?.checkId !== check.id,
  );
}

/**
 * A check applies while its own conditions hold, and those of every check that it depends on.
 * So if C needs B = Yes and B needs A = Yes, then A: No rules out both, whatever B once said.
 */
export function applies(section: Section, check: Check, facts: RoundFacts): boolean {
  if (!section.appliesWhen && !check.appliesWhen) return true;
  // A Map's loop takes in what is added to it, and each check once, so a circle of them ends.
  const chain = new Map([[check.id, conditionsOf(section, check)]]);
  for (const [id, conditions] of chain) {
    // Somebody may answer a check outside its hours, and what depends on it then follows.
    const mustBeTimely = id === check.id || facts.valueOf(id) === null;
    const timed = mustBeTimely ? conditions.filter(isTimed) : [];
    if (timed.length > 0 && !isTimely(timed, facts.clock, facts.slot)) return false;

    for (const condition of conditions) {
      if (!answerHolds(condition, facts)) return false;
      const above = condition.answer && facts.placeOf?.(condition.answer.checkId);
      if (above) chain.set(above.check.id, conditionsOf(above.section, above.check));
    }
  }
  return true;
}
