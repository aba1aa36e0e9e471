import {
  type Context,
  createContext,
  useCallback,
  useContext,
  useLayoutEffect,
  useRef,
  useSyncExternalStore,
} from 'react';
import type { Intent } from '../../shared/protocol/request.ts';
import type { Site } from '../../shared/sites/api.ts';
import type { Photo } from '../store/photos.ts';
import type { Mirror } from '../view/mirror.ts';
import type { Author, SaveResult } from '../view/recorder.ts';
import type { Runtime } from './runtime.ts';

export const RuntimeContext = createContext<Runtime | undefined>(undefined);
export const AuthorContext = createContext<Author | undefined>(undefined);

export function useProvided<T>(context: Context<T | undefined>): T {
  const value = useContext(context);
  if (value === undefined) throw new Error('This screen is outside the tablet app');
  return value;
}

export function useRuntime(): Runtime {
  return useProvided(RuntimeContext);
}

export function useAuthor(): Author {
  return useProvided(AuthorContext);
}

/** Redraws when the selection changes. Select a plain value, or what the mirror itself gives. */
export function useSelected<T>(select: (mirror: Mirror) => T): T {
  const { mirror } = useRuntime();
  return useSyncExternalStore(mirror.subscribe, () => select(mirror.current()));
}

/** Redraws after every commit, so keep it out of anything that is repeated for each check. */
export function useMirror(): Mirror {
  const { mirror } = useRuntime();
  useSyncExternalStore(mirror.subscribe, mirror.revision);
  return mirror.current();
}

export function useSite(): Site | undefined {
  return useSelected((mirror) => mirror.rows('site')[0]);
}

/** Saves in the name of whoever is signed in. Show `NotSaved` when the result says so (T2). */
export function useRecord(): (intents: Intent[], photos?: Photo[]) => Promise<SaveResult> {
  const { record } = useRuntime();
  const author = useAuthor();
  // The function stays the same, so a screen built on it survives a PIN given in mid-round.
  const latest = useRef(author);
  useLayoutEffect(() => {
    latest.current = author;
  }, [author]);
  return useCallback((intents, photos) => record(latest.current, intents, photos), [record]);
}
