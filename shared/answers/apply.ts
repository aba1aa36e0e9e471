import { type Answer, type Decision, decide, liveConfirms } from './answer.ts';
import { creditsIn, type Made, withCredits } from './credits.ts';

/** True of nearly every confirm: its maker saw nothing, or saw the answer just as it stands. */
function needsNoHistory(before: Answer, { confirm, seen }: Made): boolean {
  if (before.replaced.includes(confirm.requestId)) return false;
  if (seen.length === 0) return true;
  const live = liveConfirms(before).map(({ requestId }) => requestId);
  const [listed, known] = [new Set(seen), new Set([...before.replaced, ...live])];
  return live.every((id) => listed.has(id)) && seen.every((id) => known.has(id));
}

export type Applied = Decision & Pick<Made, 'confirm'>;

/**
 * Decides a confirm and credits it (A1). Undefined where that takes the check's `earlier` confirms
 * and they are not given. The handler and every replay go through here, so they cannot differ.
 */
export function applyConfirm(before: Answer, made: Made): Applied | undefined;
export function applyConfirm(before: Answer, made: Made, earlier: Made[]): Applied;
export function applyConfirm(before: Answer, made: Made, earlier?: Made[]): Applied | undefined {
  const { seen } = made;
  if (needsNoHistory(before, made)) {
    const confirm =
      seen.length > 0 ? withCredits(made.confirm, liveConfirms(before)) : made.confirm;
    return { confirm, ...decide(before, confirm, seen) };
  }
  if (!earlier) return undefined;
  // One that arrives late may be what the others have been repeating.
  const credit = creditsIn([...earlier, made]);
  const { answer, effect } = decide(before, made.confirm, seen);
  const [standing, conflicts] = [answer.standing.map(credit), answer.conflicts.map(credit)];
  return { confirm: credit(made.confirm), effect, answer: { ...answer, standing, conflicts } };
}
