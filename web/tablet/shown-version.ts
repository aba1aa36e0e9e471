import type { ChecklistVersion } from '../../shared/checklists/checklist.ts';
import { localise } from '../../shared/checklists/localise.ts';
import type { Language } from '../../shared/words/languages.ts';
import type { Mirror } from '../view/mirror.ts';
import { checklistVersion } from '../view/rounds.ts';

/** A checklist version in the operator's language, for screens. Requests take no text from it. */
export function shownVersion(
  mirror: Mirror,
  language: Language,
  checklistId: string,
  version?: number,
): ChecklistVersion | undefined {
  const stored = checklistVersion(mirror, checklistId, version);
  return stored && localise(stored, language);
}
