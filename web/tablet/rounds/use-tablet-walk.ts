import { useMemo } from 'react';
import type { ChecklistContent } from '../../../shared/checklists/checklist.ts';
import { useOwnDrafts } from '../drafts/use-own-drafts.ts';
import type { TabletBook } from './tablet-book.ts';
import { startWalk, type Walk } from './walk.ts';

/** The walk of whoever is signed in, with their drafts and nobody else's. */
export function useTabletWalk(checklist: ChecklistContent, book: TabletBook): Walk {
  const drafts = useOwnDrafts();
  return useMemo(() => startWalk(checklist, book, drafts), [checklist, book, drafts]);
}
