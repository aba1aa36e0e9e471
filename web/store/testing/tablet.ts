import 'fake-indexeddb/auto';
import { KINDS } from '../../../shared/protocol/kinds.ts';
import type { Fetch } from '../../api/call.ts';
import { type DrainOptions, drain } from '../../sync/drain.ts';
import { followStore } from '../../view/live-mirror.ts';
import { createRecorder } from '../../view/recorder.ts';
import { type Database, openDatabase } from '../database.ts';
import { openStore } from '../store.ts';

/** A page and a worker on one fake IndexedDB. The page hears nothing of the worker's commits. */
export async function openTestTablet(
  fetch: Fetch,
  wrap = (database: Database) => database,
  name: string = crypto.randomUUID(),
) {
  const clock = { aheadMs: 0 };
  const now = () => Date.now() + clock.aheadMs;
  const store = openStore(name, wrap(openDatabase(name)));
  const workerStore = openStore(name);
  const mirror = await followStore(store);
  const record = createRecorder({
    store,
    mirror,
    now,
    newId: () => crypto.randomUUID(),
    loadKinds: async () => KINDS,
  });
  return {
    name,
    clock,
    store,
    mirror,
    record,
    screen: () => mirror.current(),
    async drain(options?: DrainOptions, through = fetch) {
      const result = await drain({ store, now, fetch: through }, options);
      await mirror.settled();
      return result;
    },
    drainInWorker: () => drain({ store: workerStore, now, fetch }),
  };
}
