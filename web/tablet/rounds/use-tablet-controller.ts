import { useMemo } from 'react';
import type { ChecklistContent } from '../../../shared/checklists/checklist.ts';
import { useOwnDrafts } from '../drafts/use-own-drafts.ts';
import { createController, type RoundController } from './controller.ts';
import type { TabletAnswers } from './tablet-answers.ts';

/** The controller for whoever is signed in, with their drafts and nobody else's. */
export function useTabletController(
  checklist: ChecklistContent,
  answers: TabletAnswers,
): RoundController {
  const drafts = useOwnDrafts();
  return useMemo(() => createController(checklist, answers, drafts), [checklist, answers, drafts]);
}
