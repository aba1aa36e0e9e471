import { type Store, updateLocal } from '../../store/store.ts';
import type { Mirror } from '../../view/mirror.ts';
import { useSelected } from '../context.ts';
import { createSignal, useSignal } from '../signal.ts';

/** What the disk refused. It holds for as long as this page is open. */
const unsaved = createSignal<Record<string, unknown>>({});

/**
 * Sets a local value even on a full disk, since an operator must still be able to sign in and
 * send what is waiting. Says whether the disk took it. `merge` gives the value from the stored
 * one, which another tab may have changed.
 */
export async function keep<T>(
  store: Store,
  key: string,
  value: T | undefined,
  merge?: (stored: T | undefined) => T | undefined,
): Promise<boolean> {
  try {
    await updateLocal(store, key, merge && !(key in unsaved.get()) ? merge : () => value);
    const { [key]: _, ...others } = unsaved.get();
    if (key in unsaved.get()) unsaved.set(others);
    return true;
  } catch {
    unsaved.set({ ...unsaved.get(), [key]: value });
    return false;
  }
}

export function readKept<T>(mirror: Mirror, key: string): T | undefined {
  return key in unsaved.get() ? (unsaved.get()[key] as T | undefined) : mirror.local<T>(key);
}

export function useKept<T>(key: string): T | undefined {
  useSignal(unsaved);
  return useSelected((mirror) => readKept<T>(mirror, key));
}
