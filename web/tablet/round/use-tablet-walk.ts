import { useMemo } from 'react';
import type { ChecklistContent } from '../../../shared/checklists/checklist.ts';
import type { TabletBook } from './tablet-book.ts';
import { startWalk, type Walk } from './walk.ts';

export function useTabletWalk(checklist: ChecklistContent, book: TabletBook): Walk {
  return useMemo(() => startWalk(checklist, book), [checklist, book]);
}
