import { useCallback, useMemo, useSyncExternalStore } from 'react';
import { useAuthor, useRuntime } from '../context.ts';
import type { Drafts } from './drafts.ts';
import { draftsOf, type OwnDrafts } from './own-drafts.ts';

export function useOwnDrafts(): OwnDrafts {
  const { drafts } = useRuntime();
  const { operatorId } = useAuthor();
  return useMemo(
    () => draftsOf(drafts, operatorId, location.pathname + location.search),
    [drafts, operatorId],
  );
}

/** Redraws when anyone's draft of this name changes. */
export function useDraftChanges(drafts: Drafts, name: string): void {
  const subscribe = useCallback(
    (listener: () => void) => drafts.subscribe(listener, name),
    [drafts, name],
  );
  useSyncExternalStore(subscribe, () => drafts.named(name));
}
