import { type Entered, type Worked, workOut } from '../../../shared/calculations/work-out.ts';
import { type Derived, dependentsOf, linksIn } from '../../../shared/checklists/formulas/links.ts';
import type { Sections } from '../../../shared/checklists/places.ts';
import { sameValue } from '../../../shared/checklists/value.ts';
import { excuseOf } from '../../../shared/rounds/progress.ts';
import { enteredInView } from '../../view/answer-view.ts';
import type { RoundAnswers } from './round-answers.ts';

export interface OnScreen {
  checklist: Sections;
  answers: RoundAnswers;
}

/** An answer that is being given, and may not be saved. */
type Giving = Entered & { checkId: string };

function workOutOn({ checklist, answers }: OnScreen, derived: Derived, giving?: Giving): Worked {
  return workOut(checklist, derived, {
    enteredFor: (id) => (id === giving?.checkId ? giving : enteredInView(answers.view(id))),
    versionOf: answers.versionOf,
    excuseOf: (place) => excuseOf(place, answers.state()),
  });
}

/** Undefined for a check that is not derived. */
export function workedOn(screen: OnScreen, checkId: string): Worked | undefined {
  const derived = linksIn(screen.checklist).derived.get(checkId);
  return derived && workOutOn(screen, derived);
}

/** What the checks that depend on an answer come to with it. */
export function consequencesOf(screen: OnScreen, giving: Giving): Worked[] {
  const dependents = dependentsOf(screen.checklist, giving.checkId);
  return dependents.map((derived) => workOutOn(screen, derived, giving));
}

/** Those that it makes abnormal. One that was just so already is left out, unless it is its own check. */
export function abnormalitiesFrom(screen: OnScreen, giving: Giving): Worked[] {
  return consequencesOf(screen, giving).filter(({ check, value, abnormal, critical }) => {
    const before = check.id === giving.checkId ? undefined : workedOn(screen, check.id);
    const wasSo =
      before?.abnormal && before.critical === critical && sameValue(before.value, value);
    return abnormal && !wasSo;
  });
}
