import type { Candidate, Task } from '../../../shared/tasks/task.ts';
import { isDiskFull } from '../../store/database.ts';
import { addPhotos, type Photo } from '../../store/photos.ts';
import { updateLocal } from '../../store/store.ts';
import { useRuntime, useSelected } from '../context.ts';
import type { Saved } from '../drafts/save-form.tsx';

export interface DraftedCandidates {
  candidates: Candidate[];
  change(change: (before: Candidate[]) => Candidate[], photos?: Photo[]): Promise<Saved>;
}

/**
 * Candidates as drafted on this tablet, starting from the task's last ones. Proposing keeps them,
 * so that nothing is typed twice if someone took the task over meanwhile.
 */
export function useDraftedCandidates(task: Task): DraftedCandidates {
  const { store, mirror } = useRuntime();
  const key = `candidates/${task.id}`;
  return {
    candidates: useSelected((current) => current.local<Candidate[]>(key)) ?? task.candidates,
    async change(change, added = []) {
      const siteId = mirror.current().link?.siteId ?? '';
      try {
        // Photos first, so that no draft ever names one that was not saved.
        const photos = await store.write(['photos', 'photoBytes'], (tx) =>
          addPhotos(tx, siteId, added),
        );
        store.announce({ tag: 'delta', photos });
        await updateLocal<Candidate[]>(store, key, (before) => change(before ?? task.candidates));
        await mirror.settled();
        return { saved: true };
      } catch (error) {
        return { saved: false, cause: isDiskFull(error) ? 'disk_full' : 'storage' };
      }
    },
  };
}
