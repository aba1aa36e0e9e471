import { SECOND_MS } from '../../../shared/time.ts';
import { openDatabase } from '../../store/database.ts';
import type { Store } from '../../store/store.ts';
import type { DrainResult } from '../../sync/drain.ts';
import type { Follower } from '../../tasks/follower.ts';
import { type Held, type Holding, NOTHING_HELD } from '../../tasks/holding.ts';
import type { LiveMirror } from '../../view/live-mirror.ts';
import type { Author } from '../../view/recorder.ts';
import { createSignal, type Signal } from '../signal.ts';

/** Every tap is followed by a drain, and only the heartbeat among them needs a pull. */
const MIN_PAUSE_MS = 20 * SECOND_MS;
const ANSWERED: DrainResult[] = ['sent', 'stuck', 'later', 'refused'];

/** This page's follower. A tablet that never holds a task never loads it. */
export interface Claims {
  held: Signal<Held>;
  claim: Follower['claim'];
  /** Renews and pulls, if the server answered this drain (C1). So "Work offline" holds this too. */
  afterDrain(result: DrainResult, forced?: boolean): void;
}

export function startClaims(store: Store, mirror: LiveMirror): Claims {
  const held = createSignal(NOTHING_HELD);
  let loading: Promise<Follower> | undefined;
  let last: { atMs: number; rows: unknown; operatorId: string | undefined } | undefined;

  async function load(): Promise<Follower> {
    const [{ createFollower }, { openVault }] = await Promise.all([
      import('../../tasks/follower.ts'),
      import('../../store/vault.ts'),
    ]);
    // Apart from the outbox, which must stay readable in a browser that mishandles stored keys.
    const vault = openVault<Holding>(openDatabase('shiftcheck-vault'));
    const newId = (): string => crypto.randomUUID();
    return createFollower({ store, vault, mirror: mirror.current, newId, onChange: held.set });
  }

  function follower(): Promise<Follower> {
    loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return loading;
  }

  function isNeeded(): boolean {
    const current = mirror.current();
    const isHere = (tabletId?: string): boolean =>
      !!tabletId && tabletId === current.link?.deviceId;
    return !!loading || current.rows('task').some((task) => isHere(task.execution?.tablet.id));
  }

  /** What fails here is tried again at the next heartbeat. */
  function run(work: (follower: Follower) => Promise<void>): void {
    if (isNeeded())
      follower()
        .then(work)
        .catch(() => {});
  }

  run((loaded) => loaded.load());
  return {
    held,
    claim: async (taskId, operatorId) => (await follower()).claim(taskId, operatorId),
    afterDrain(result, forced) {
      if (!ANSWERED.includes(result)) return;
      run(async (loaded) => {
        await mirror.settled();
        const rows = mirror.current().rows('task');
        const operatorId = mirror.current().local<Author>('session')?.operatorId;
        const isFresh = last && Math.abs(Date.now() - last.atMs) < MIN_PAUSE_MS;
        if (!forced && isFresh && last?.rows === rows && last.operatorId === operatorId) return;
        last = { atMs: Date.now(), rows, operatorId };
        await loaded.follow(operatorId);
      });
    },
  };
}
