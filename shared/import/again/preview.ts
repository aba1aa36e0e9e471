import type { Check, ChecklistContent, Section } from '../../checklists/checklist.ts';
import { changedFields } from '../../checklists/diff.ts';
import type { Draft, DraftSection } from '../draft/draft.ts';
import type { Source } from '../sheet.ts';
import { withIds } from './keep-ids.ts';
import { itemsOf, type NextImport } from './next-import.ts';

/** What an import will publish, tied to the sheet's rows. All have the draft's ids. */
export interface Preview {
  content: ChecklistContent;
  /** With what only the checklist has, in row 0. */
  draft: Draft;
  /** What is not as the sheet gives it, because it was changed, added or deleted before. */
  earlier: Set<string>;
}

/** `mended` is `next.content` with today's mends, which are no earlier edits. */
export function previewOf(
  draft: Draft,
  settled: ChecklistContent,
  next: NextImport,
  mended: ChecklistContent,
): Preview {
  const back = new Map([...next.ids].map(([own, id]) => [id, own]));
  const [said, merged] = [itemsOf(settled), itemsOf(withIds(next.content, back))];
  const earlier = [...new Set([...said.keys(), ...merged.keys()])].filter((id) => {
    const [a, b] = [said.get(id), merged.get(id)];
    // A section may be called after last time's file.
    return !a || !b || changedFields(a, b).some((field) => field !== 'title');
  });
  const content = withIds(mended, back);
  return { content, draft: withAdded(draft, content), earlier: new Set(earlier) };
}

/** Each check that the draft lacks follows its neighbour in the checklist. */
function withAdded(draft: Draft, content: ChecklistContent): Draft {
  const drafted = itemsOf(draft);
  const source: Source = { sheet: draft.rows[0]?.sheet ?? '', row: 0 };
  const sections = draft.sections.map((section) => ({ ...section, checks: [...section.checks] }));
  const has = (section: Section, { id }: Check | Section): boolean =>
    section.id === id || section.checks.some((check) => check.id === id);
  for (const section of content.sections) {
    if (!drafted.has(section.id)) sections.push({ ...section, source, checks: [] });
    for (const [at, check] of section.checks.entries()) {
      if (drafted.has(check.id)) continue;
      const neighbour = section.checks[at - 1] ?? section;
      const { checks } = sections.find((each) => has(each, neighbour)) as DraftSection;
      checks.splice(checks.findIndex(({ id }) => id === neighbour.id) + 1, 0, { ...check, source });
    }
  }
  return { ...draft, sections };
}
