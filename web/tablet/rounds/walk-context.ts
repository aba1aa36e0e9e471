import { type ComponentType, createContext, useSyncExternalStore } from 'react';
import type { Check, Section } from '../../../shared/checklists/checklist.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import type { NotSavedCause } from '../../view/recorder.ts';
import { useProvided } from '../context.ts';
import { useDraftChanges } from '../drafts/use-own-drafts.ts';
import type { CheckDraft } from './round-drafts.ts';
import type { TabletBook } from './tablet-book.ts';
import type { Walk } from './walk.ts';

/** The pieces of the screen that need a tablet's store. A preview goes without them. */
export interface TabletParts {
  BelowCheck: ComponentType<{ check: Check; view: AnswerView }>;
  CheckRecord: ComponentType<{ view: AnswerView }>;
  SectionEntries: ComponentType<{ section: Section }>;
  Signatures: ComponentType;
}

export const WalkContext = createContext<Walk | undefined>(undefined);
export const TabletPartsContext = createContext<TabletParts | undefined>(undefined);
export const TabletBookContext = createContext<TabletBook | undefined>(undefined);

export function useWalk(): Walk {
  return useProvided(WalkContext);
}

export function useTabletBook(): TabletBook {
  return useProvided(TabletBookContext);
}

/** Redraws when the selection changes. Select a plain value, or what the book itself gives. */
export function useFromBook<T>(select: () => T): T {
  return useSyncExternalStore(useWalk().book.subscribe, select);
}

export function useAnswerView({ id }: Check): AnswerView {
  const { book } = useWalk();
  return useFromBook(() => book.view(id));
}

/** The operator's own draft on a check or a section. A colleague's redraws this too. */
export function useCheckDraft({ id }: Check | Section): CheckDraft | undefined {
  const { drafts } = useWalk();
  useDraftChanges(drafts.everyone, drafts.nameOf(id));
  return drafts.get(id);
}

export function useNotSaved({ id }: Check): NotSavedCause | undefined {
  const { notSaved } = useWalk().writer;
  return useSyncExternalStore(notSaved.subscribe, () => notSaved.get().get(id));
}
