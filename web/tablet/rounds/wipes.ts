import { verdictOf } from '../../../shared/answers/answer.ts';
import type { Worked } from '../../../shared/calculations/work-out.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { isObserved, sameValue, verdictOn } from '../../../shared/checklists/value.ts';
import type { Verdict } from '../../../shared/checks/rules.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import { otherGiver } from './round-answers.ts';
import { consequencesOf, type OnScreen } from './worked.ts';
import type { NewAnswer } from './writer.ts';

/** The derived checks that are abnormal with an answer as it was shown. Its own may be one. */
export function alarmsOn(screen: OnScreen, { id }: Check, { confirms }: AnswerView): Worked[] {
  const last = confirms.at(-1);
  const worked = last ? consequencesOf(screen, { ...last, checkId: id }) : [];
  return worked.filter(({ abnormal }) => abnormal);
}

/** By its fixed limits and its relative ones. */
export function verdictShown(screen: OnScreen, check: Check, shown: AnswerView): Verdict {
  const answered = screen.answers.asAnswered(check, shown);
  const relative = alarmsOn(screen, check, shown).filter((each) => each.check.id === check.id);
  return verdictOf([verdictOn(answered, shown.value, shown.confirms.at(-1)), ...relative]);
}

/**
 * Whether one tap would take off an answer that is abnormal, is behind an abnormal result or is a
 * colleague's, or would replace a colleague's critical one.
 */
export function wouldWipe(
  screen: OnScreen,
  operatorId: string,
  check: Check,
  { shown, value }: Pick<NewAnswer, 'shown' | 'value'>,
): boolean {
  if (!isObserved(shown.value) || sameValue(shown.value, value)) return false;
  const isColleagues = otherGiver(shown, operatorId) !== undefined;
  const { abnormal, critical } = verdictShown(screen, check, shown);
  if (isObserved(value)) return isColleagues && !!critical;
  return isColleagues || !!abnormal || alarmsOn(screen, check, shown).length > 0;
}
