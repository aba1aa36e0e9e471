import type { ChecklistContent } from '../../../shared/checklists/checklist.ts';
import { describeIn } from '../../../shared/checklists/describe.ts';
import { diff, nameOf } from '../../../shared/checklists/diff.ts';
import type { Words } from '../../../shared/words/words.ts';

/** The rest are on the checklist's page, which the trail links to. */
const MAX_LINES = 10;

/** What the audit trail says of a new version: "Changed 1", "Pressure: Normal limits: 1 – 2 → 1 – 3". */
export function versionChanges(
  before: ChecklistContent,
  after: ChecklistContent,
  t: Words,
): string[] {
  const describe = describeIn(t);
  const changes = diff(before, after);
  const lines = changes.flatMap(({ before: old, after: item, fields }) => {
    if (!old || !item) return [];
    // The event's own data has the change of title.
    const shown = fields.filter((field) => item !== after || field !== 'title');
    return shown.map((field) => {
      const text = t('trail.change.fromTo', {
        field: t(`checklist.field.${field}`),
        from: describe.field(field, old, before) || t('checklist.none'),
        to: describe.field(field, item, after) || t('checklist.none'),
      });
      return t('common.labelled', { label: nameOf(item), text });
    });
  });
  const more = lines.length > MAX_LINES ? ['…'] : [];
  return [describe.counts(changes), ...lines.slice(0, MAX_LINES), ...more];
}
