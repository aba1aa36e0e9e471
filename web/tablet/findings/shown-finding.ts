import { checkName } from '../../../shared/checklists/checklist.ts';
import { placesByCheck } from '../../../shared/checklists/places.ts';
import { isObserved, optionName, type Value } from '../../../shared/checklists/value.ts';
import { valueText } from '../../../shared/checklists/value-text.ts';
import type { Finding, FindingRef } from '../../../shared/findings/finding.ts';
import type { Words } from '../../../shared/words/words.ts';
import { useWords } from '../../ui/words.ts';
import type { Mirror } from '../../view/mirror.ts';
import { useRuntime } from '../context.ts';
import { shownVersion } from '../shown-version.ts';
import { viewFindings } from './view.ts';

/**
 * A finding with its check's texts in the operator's language, if this tablet has them. The copy is
 * only for showing: requests carry the stored finding's title.
 */
export function shownFinding(mirror: Mirror, t: Words, finding: Finding): Finding {
  const { check: ref, sightings, corrected } = finding;
  const version = ref && shownVersion(mirror, t.language, ref.checklistId);
  const place = ref && version && placesByCheck(version).get(ref.checkId);
  if (!place?.check.inSecondLanguage) return finding;
  const shown = (value: Value): Value =>
    isObserved(value) && optionName(value) ? { text: valueText(value, place.check, t) } : value;
  return {
    ...finding,
    title: checkName(place.check),
    place: place.section.title,
    sightings: sightings.map((each) => ({ ...each, value: shown(each.value) })),
    corrected: corrected && { ...corrected, from: shown(corrected.from), to: shown(corrected.to) },
  };
}

export function useShownFinding(): (finding: Finding) => Finding {
  const t = useWords();
  const { mirror } = useRuntime();
  return (finding) => shownFinding(mirror.current(), t, finding);
}

/** For a task, which keeps its finding's title after the finding has left the tablet. */
export function useFindingTitle(): (ref: Pick<FindingRef, 'id' | 'title'>) => string {
  const shown = useShownFinding();
  const { mirror } = useRuntime();
  return (ref) => {
    const finding = viewFindings(mirror.current()).named(ref.id);
    return finding ? shown(finding).title : ref.title;
  };
}
