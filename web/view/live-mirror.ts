import pLimit from 'p-limit';
import { readSnapshot } from '../store/snapshot.ts';
import type { Commit, Store } from '../store/store.ts';
import { Mirror } from './mirror.ts';

/** A mirror that follows its store. */
export interface LiveMirror {
  current(): Mirror;
  /** Goes up with every change. */
  revision(): number;
  subscribe(listener: () => void): () => void;
  /** Reads everything again, after another tab or the service worker has written. */
  reload(): Promise<void>;
  /** Resolves once every commit so far shows in `current()`. */
  settled(): Promise<void>;
  setSending(hashes: string[]): void;
}

export async function followStore(store: Store): Promise<LiveMirror> {
  const listeners = new Set<() => void>();
  const first = await readSnapshot(store);
  let mirror = new Mirror(first);
  let revision = 0;
  let sending: string[] = [];
  const queue = pLimit(1);
  /** The last read failed or left something out, so every commit is followed by another try. */
  let stale = first.awaitsRepair;
  /**
   * Commits are numbered as they are announced. The last read of the store includes those up to
   * `held`. Those up to `maybeHeld` were announced during it, so it may or may not include them.
   */
  const commits = { announced: 0, held: 0, maybeHeld: 0 };

  function notify(): void {
    revision++;
    for (const listener of listeners) listener();
  }

  async function readAgain(): Promise<void> {
    const held = commits.announced;
    let maybeHeld = held;
    const read: Store['read'] = (stores, work) =>
      store.read(stores, work).finally(() => {
        maybeHeld = commits.announced;
      });
    try {
      const snapshot = await readSnapshot({ ...store, read });
      mirror = new Mirror(snapshot);
      mirror.setSending(sending);
      stale = snapshot.awaitsRepair;
      Object.assign(commits, { held, maybeHeld });
    } catch {
      stale = true;
    }
  }

  /** A tab or worker may announce its commit late, or die first. The link's revision shows the gap. */
  function isNext(commit: Commit): commit is Exclude<Commit, { tag: 'reload' }> {
    if (commit.tag !== 'delta' || !commit.link) return commit.tag !== 'reload';
    return commit.link.revision === (mirror.link?.revision ?? 0) + 1;
  }

  function follow(commit: Commit): Promise<void> {
    const number = ++commits.announced;
    return queue(async () => {
      if (number <= commits.held) return;
      const applies = number > commits.maybeHeld && isNext(commit);
      if (applies) mirror.apply(commit);
      if (!applies || stale) await readAgain();
      notify();
    });
  }
  store.onCommit(follow);

  return {
    current: () => mirror,
    revision: () => revision,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    reload: () => follow({ tag: 'reload' }),
    settled: () => queue(() => {}),
    setSending(hashes) {
      if (hashes.length + sending.length === 0) return;
      sending = hashes;
      // Queued behind the commit of its receipt, so a request goes straight from Sending to Confirmed.
      queue(() => {
        mirror.setSending(hashes);
        notify();
      });
    },
  };
}
