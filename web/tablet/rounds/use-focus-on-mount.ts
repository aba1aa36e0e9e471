import { type RefCallback, useCallback, useContext } from 'react';
import type { Hand } from './controller.ts';
import { TabletPartsContext } from './round-context.ts';

/** Gives the keyboard to the check in hand. A preview takes it only once someone has used it. */
export function useFocusOnMount<Element extends HTMLElement>({ key }: Hand): RefCallback<Element> {
  const wanted = useContext(TabletPartsContext) !== undefined || key > 0;
  return useCallback(
    (element) => {
      // After the commit, which may also have closed a dialog that held the focus.
      if (wanted) queueMicrotask(() => element?.focus({ preventScroll: true }));
    },
    [wanted],
  );
}
