import { sameValue } from '../checklists/value.ts';
import type { Answer, Confirm } from './answer.ts';

/**
 * The confirms of an answer's history whose values it no longer has, one for each value, oldest
 * first. A note or a photo replaces a confirm and changes no value, and an open conflict is no change.
 */
export function earlierValues(answer: Answer, history: Confirm[]): Confirm[] {
  return history
    .filter(({ requestId }) => answer.replaced.includes(requestId))
    .filter(({ value }) => value !== null && !sameValue(value, answer.value))
    .filter(({ value }, at, all) => all.findIndex((each) => sameValue(each.value, value)) === at);
}
