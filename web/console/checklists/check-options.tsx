import type { ReactNode } from 'react';
import { type Check, checkName, type Section } from '../../../shared/checklists/checklist.ts';

/** Only the checks that pass, without the sections that this leaves empty. */
export function sectionsWith(sections: Section[], passes: (check: Check) => unknown): Section[] {
  return sections
    .map((section) => ({ ...section, checks: section.checks.filter(passes) }))
    .filter(({ checks }) => checks.length > 0);
}

export function CheckOptions({ sections }: { sections: Section[] }): ReactNode {
  return sections.map(({ id, title, checks }) => (
    <optgroup key={id} label={title}>
      {checks.map((check) => (
        <option key={check.id} value={check.id}>
          {checkName(check)}
        </option>
      ))}
    </optgroup>
  ));
}
