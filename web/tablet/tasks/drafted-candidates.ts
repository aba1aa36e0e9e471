import type { Candidate, Task } from '../../../shared/tasks/task.ts';
import { isDiskFull } from '../../store/make-room.ts';
import { addPhotos, type Photo } from '../../store/photos.ts';
import { updateLocal } from '../../store/store.ts';
import { useRuntime, useSelected } from '../context.ts';
import { useDraft } from '../use-draft.ts';
import type { Saved } from '../use-saving.tsx';

export interface DraftedCandidates {
  draftName: string;
  candidates: Candidate[];
  change(change: (before: Candidate[]) => Candidate[], photos?: Photo[]): Promise<Saved>;
  /** Ends the draft, once a proposal of its candidates is saved. */
  proposed(): Promise<void>;
}

const UNCHANGED: { candidates?: Candidate[] } = {};

/**
 * An operator's candidates until they propose them, starting from the task's last ones. The tablet
 * keeps what was last proposed, so that nothing is typed twice if someone took the task over meanwhile.
 */
export function useDraftedCandidates(task: Task): DraftedCandidates {
  const { store, mirror } = useRuntime();
  const draftName = `candidates/${task.id}`;
  const last = useSelected((current) => current.local<Candidate[]>(draftName)) ?? task.candidates;
  const [{ candidates = last }, changeDraft] = useDraft(draftName, UNCHANGED);
  return {
    draftName,
    candidates,

    async change(change, added = []) {
      const siteId = mirror.current().link?.siteId ?? '';
      try {
        // Photos go ahead, so that a supervisor has them when the proposal comes.
        const photos = await store.write(['photos', 'photoBytes'], (tx) =>
          addPhotos(tx, siteId, added),
        );
        store.announce({ tag: 'delta', photos });
        await mirror.settled();
      } catch (error) {
        return { saved: false, cause: isDiskFull(error) ? 'disk_full' : 'storage' };
      }
      changeDraft((draft) => {
        const changed = change(draft.candidates ?? last);
        return changed.length + last.length > 0 ? { candidates: changed } : UNCHANGED;
      });
      return { saved: true };
    },

    async proposed() {
      changeDraft(() => UNCHANGED);
      // They are in the outbox, so a disk too full for this copy loses nothing.
      await updateLocal(store, draftName, () => candidates).catch(() => {});
    },
  };
}
