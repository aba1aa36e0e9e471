import { startTransition, useOptimistic } from 'react';
import { updateLocal } from '../../store/store.ts';
import { WORK_OFFLINE } from '../../sync/work-offline.ts';
import { useRuntime, useSelected } from '../context.ts';

/** Whether sending is on hold, and the way to change that. `onRefused` is told if the disk would not take it. */
export function useWorkOffline(onRefused: () => void): [boolean, (on: boolean) => void] {
  const { store, mirror, sync } = useRuntime();
  const [held, showHeld] = useOptimistic(useSelected((now) => !!now.local(WORK_OFFLINE)));
  function hold(on: boolean): void {
    startTransition(async () => {
      showHeld(on);
      // Off is a deletion, which a full disk still allows.
      await updateLocal(store, WORK_OFFLINE, () => on || undefined).then(mirror.settled, onRefused);
      sync.soon();
    });
  }
  return [held, hold];
}
