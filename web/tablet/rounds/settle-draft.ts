import { meterFieldsOf } from '../../../shared/answers/answer.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { sameValue, type Value } from '../../../shared/checklists/value.ts';
import { rulesOf } from '../../../shared/checks/kinds.ts';
import { typedReplacement } from '../../../shared/readings/typed-replacement.ts';
import { tidied } from '../../../shared/text.ts';
import { evidenceOf, type RoundAnswers, splitNote } from './round-answers.ts';
import type { CheckDraft, RoundDrafts } from './round-drafts.ts';

function spells(check: Check, typed: string, value: Value): boolean {
  const { parse } = rulesOf(check);
  const parsed = typeof parse === 'function' ? parse(tidied(typed)) : { fault: parse };
  return 'value' in parsed && sameValue(parsed.value, value);
}

/**
 * Takes out of a check's draft whatever its answer now holds. This follows each save, and is done
 * again when a round opens, since the app may have been ended between the two.
 */
export function dropWhatIsSaved(answers: RoundAnswers, drafts: RoundDrafts, check: Check): void {
  const draft = drafts.get(check.id);
  if (!draft) return;
  const view = answers.view(check.id);
  const { value } = view;
  const { photos } = evidenceOf(view);
  const note = splitNote(view, drafts.operatorId).own;
  const isSaved = (photo: string): boolean => photos.includes(photo) || sameValue(value, { photo });

  const change: CheckDraft = { photos: draft.photos?.filter((photo) => !isSaved(photo)) };
  if (draft.typed !== undefined && spells(check, draft.typed, value))
    Object.assign(change, { typed: undefined, questioned: undefined });
  const { replaced } = meterFieldsOf(view.confirms);
  const { final, start } = typedReplacement(replaced);
  if (replaced && draft.replacement?.final === final && draft.replacement.start === start)
    change.replacement = undefined;
  if (draft.note !== undefined && tidied(draft.note) === note) change.note = undefined;
  if (draft.tapped && sameValue(draft.tapped, value)) change.tapped = undefined;
  drafts.amend(check.id, change);
}
