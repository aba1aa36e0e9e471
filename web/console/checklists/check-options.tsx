import type { ReactNode } from 'react';
import type { Check, Section } from '../../../shared/checklists/checklist.ts';
import { recordedName } from '../../../shared/checklists/told-apart.ts';

/** Only the checks that pass, without the sections that this leaves empty. */
export function sectionsWith(sections: Section[], passes: (check: Check) => unknown): Section[] {
  return sections
    .map((section) => ({ ...section, checks: section.checks.filter(passes) }))
    .filter(({ checks }) => checks.length > 0);
}

export function CheckOptions({ sections }: { sections: Section[] }): ReactNode {
  return sections.map((section) => (
    <optgroup key={section.id} label={section.title}>
      {section.checks.map((check) => (
        <option key={check.id} value={check.id}>
          {recordedName({ section, check })}
        </option>
      ))}
    </optgroup>
  ));
}
