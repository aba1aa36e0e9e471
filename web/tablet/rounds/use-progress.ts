import type { Section } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import {
  type Excuse,
  excuseOf,
  type Progress,
  type RoundState,
  roundProgress,
} from '../../../shared/rounds/progress.ts';
import { useFromBook, useWalk } from './walk-context.ts';

export function useExcuse(place: Place): Excuse | undefined {
  const { book } = useWalk();
  return useFromBook(() => excuseOf(place, book.state()));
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
  const { book } = useWalk();
  const count = (of: keyof Progress): number =>
    sections.reduce((sum, section) => sum + progressIn(section, book.state())[of].length, 0);
  const asked = useFromBook(() => count('asked'));
  return { asked, answered: asked - useFromBook(() => count('unanswered')) };
}
