import type { Worked } from '../../../shared/calculations/work-out.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { useController, useFromAnswers } from './round-context.ts';
import { workedOn } from './worked.ts';

/** What a derived check comes to. It redraws only when that changes. */
export function useWorked({ id }: Check): Worked | undefined {
  const controller = useController();
  useFromAnswers(() => {
    const worked = workedOn(controller, id);
    return worked && JSON.stringify({ ...worked, section: undefined });
  });
  return workedOn(controller, id);
}
