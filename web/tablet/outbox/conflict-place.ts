import type { Answer } from '../../../shared/answers/answer.ts';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { localise } from '../../../shared/checklists/localise.ts';
import { type Place, placesByCheck } from '../../../shared/checklists/places.ts';
import type { Language } from '../../../shared/words/languages.ts';
import type { Mirror } from '../../view/mirror.ts';

/** Work sent late can conflict in a round that has left the tablet, so the round may be missing. */
export function placeOfConflict(
  mirror: Mirror,
  language: Language,
  { roundId, checkId, conflicts }: Answer,
): { checklist: ChecklistVersion; place: Place } | undefined {
  const round = mirror.row('round', roundId);
  const stored = mirror
    .rows('checklistVersion')
    .find(
      (each) =>
        each.version === conflicts[0]?.checklistVersion &&
        (!round || each.id === round.checklistId) &&
        placesByCheck(each).has(checkId),
    );
  const checklist = stored && localise(stored, language);
  const place = checklist && placesByCheck(checklist).get(checkId);
  return checklist && place && { checklist, place };
}
