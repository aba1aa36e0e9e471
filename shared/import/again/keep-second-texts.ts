import type { Check, ChecklistContent, Section } from '../../checklists/checklist.ts';
import { TEXT_PAIRS, type Texts } from '../../checklists/localise.ts';

function withTextsOf<Item extends Texts>(old: Texts | undefined, item: Item): Item {
  const kept = TEXT_PAIRS.filter(([first, second]) => old?.[second] && old[first] === item[first]);
  return { ...item, ...Object.fromEntries(kept.map(([, second]) => [second, old?.[second]])) };
}

/**
 * Translations that were typed in the editor are not in the supervisor's sheet. So a sheet in one
 * language leaves them as they are, wherever the text that they translate has not changed.
 */
export function keepSecondTexts(
  previous: ChecklistContent,
  next: ChecklistContent,
): ChecklistContent {
  const { secondLanguage } = previous;
  if (!secondLanguage || next.secondLanguage) return next;
  const olds = new Map<string, Section | Check>(
    previous.sections
      .flatMap((section) => [section, ...section.checks])
      .map((item) => [item.id, item]),
  );

  function translated(check: Check): Check {
    const old = olds.get(check.id);
    const kept = withTextsOf(old, check);
    if (!old || !('options' in old) || !('options' in kept)) return kept;
    const texts = kept.options.map(
      (option) => old.secondOptions?.[old.options.indexOf(option)] ?? '',
    );
    return texts.some(Boolean) ? { ...kept, secondOptions: texts } : kept;
  }

  const sections = next.sections.map((section) => ({
    ...withTextsOf(olds.get(section.id), section),
    checks: section.checks.map(translated),
  }));
  return { ...withTextsOf(previous, next), secondLanguage, sections };
}
