import type { Section } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import {
  type Excuse,
  excuseOf,
  type Progress,
  type RoundState,
  roundProgress,
} from '../../../shared/rounds/progress.ts';
import { useController, useFromAnswers } from './round-context.ts';

export function useExcuse(place: Place): Excuse | undefined {
  const { answers } = useController();
  return useFromAnswers(() => excuseOf(place, answers.state()));
}

const progressByState = new WeakMap<RoundState, Map<Section, Progress>>();

/** Each heading and the bar all ask after every tap, so a section is counted once for them all. */
function progressIn(section: Section, state: RoundState): Progress {
  const known = progressByState.get(state) ?? new Map<Section, Progress>();
  const progress = known.get(section) ?? roundProgress({ sections: [section] }, state);
  progressByState.set(state, known.set(section, progress));
  return progress;
}

export function useCounts(sections: Section[]): { answered: number; asked: number } {
  const { answers } = useController();
  const count = (of: keyof Progress): number =>
    sections.reduce((sum, section) => sum + progressIn(section, answers.state())[of].length, 0);
  const asked = useFromAnswers(() => count('asked'));
  return { asked, answered: asked - useFromAnswers(() => count('unanswered')) };
}
