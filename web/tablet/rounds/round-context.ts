import { type ComponentType, createContext, useSyncExternalStore } from 'react';
import type { Check, Section } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import type { NotSavedCause } from '../../view/recorder.ts';
import { useProvided } from '../context.ts';
import { useDraftChanges } from '../drafts/use-own-drafts.ts';
import type { RoundController } from './controller.ts';
import type { CheckDraft } from './round-drafts.ts';
import type { TabletAnswers } from './tablet-answers.ts';

/** The pieces of the screen that need a tablet's store. The editor's preview has none. */
export interface TabletParts {
  BelowCheck: ComponentType<{ check: Check; view: AnswerView }>;
  CheckRecord: ComponentType<{ view: AnswerView }>;
  CriticalSending: ComponentType<{ disabled: boolean }>;
  /** With `folded`, they are behind one button. */
  Documents: ComponentType<{ place: Place; folded?: boolean }>;
  SectionEntries: ComponentType<{ section: Section }>;
  MachineLink: ComponentType<{ section: Section; check?: Check }>;
  Signatures: ComponentType;
  WhoIsTold: ComponentType<{ check: Check }>;
}

export const ControllerContext = createContext<RoundController | undefined>(undefined);
export const TabletPartsContext = createContext<TabletParts | undefined>(undefined);
export const TabletAnswersContext = createContext<TabletAnswers | undefined>(undefined);

export function useController(): RoundController {
  return useProvided(ControllerContext);
}

export function useTabletAnswers(): TabletAnswers {
  return useProvided(TabletAnswersContext);
}

/** Redraws when the selection changes. Select a plain value, or an object that `RoundAnswers` returns. */
export function useFromAnswers<T>(select: () => T): T {
  return useSyncExternalStore(useController().answers.subscribe, select);
}

export function useAnswerView({ id }: Check): AnswerView {
  const { answers } = useController();
  return useFromAnswers(() => answers.view(id));
}

/** The operator's own draft on a check or a section. It also redraws when a colleague's draft changes. */
export function useCheckDraft({ id }: Check | Section): CheckDraft | undefined {
  const { drafts } = useController();
  useDraftChanges(drafts.everyone, drafts.nameOf(id));
  return drafts.get(id);
}

export function useNotSaved({ id }: Check): NotSavedCause | undefined {
  const { notSaved } = useController().writer;
  return useSyncExternalStore(notSaved.subscribe, () => notSaved.get().get(id));
}
