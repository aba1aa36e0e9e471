import type { Change } from '../../shared/protocol/rows.ts';
import { type Database, type Link, openDatabase, type PhotoState } from './database.ts';
import type { Entry } from './entry.ts';

/** What a commit did. `reload` stands for anything too large or too rare to describe. */
export type Commit =
  | { tag: 'reload' }
  | { tag: 'local'; key: string; value: unknown }
  | { tag: 'delta'; entries?: Entry[]; changes?: Change[]; photos?: PhotoState[]; link?: Link };

/** The tablet's storage, which tells its listeners of each commit. */
export interface Store extends Database {
  announce(commit: Commit): void;
  /** Gives the function that stops listening. */
  onCommit(listener: (commit: Commit) => void): () => void;
}

export function openStore(name = 'shiftcheck', database = openDatabase(name)): Store {
  const listeners = new Set<(commit: Commit) => void>();
  return {
    ...database,
    announce(commit) {
      for (const listener of listeners) listener(commit);
    },
    onCommit(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function readLocal<T>(store: Store, key: string): Promise<T | undefined> {
  return store.read(['local'], (tx) => tx.objectStore('local').get(key) as Promise<T | undefined>);
}

/** Reads and writes in one commit, so that two tabs lose no update. Undefined deletes. */
export async function updateLocal<T>(
  store: Store,
  key: string,
  change: (before: T | undefined) => T | undefined,
): Promise<T | undefined> {
  const value = await store.write(['local'], async (tx) => {
    const local = tx.objectStore('local');
    const after = change((await local.get(key)) as T | undefined);
    await (after === undefined ? local.delete(key) : local.put(after, key));
    return after;
  });
  store.announce({ tag: 'local', key, value });
  return value;
}
