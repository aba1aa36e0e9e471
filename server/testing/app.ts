import { createApp } from '../app/app.ts';
import { createAppDeps } from '../app/deps.ts';
import type { Db } from '../platform/database.ts';
import { createLogger } from '../platform/logger.ts';
import type { FreeBytes } from '../platform/room.ts';

/** The app on a database, with no port. Set `clock.nowMs` to stop its clock there. */
export async function appOn(db: Db, freeBytes?: FreeBytes) {
  const clock = { nowMs: undefined as number | undefined };
  const real = await createAppDeps(
    db,
    createLogger(process.env.LOG_LEVEL ?? 'silent'),
    'http://localhost',
    undefined,
    freeBytes,
  );
  const deps = { ...real, now: () => clock.nowMs ?? Date.now() };
  const app = createApp(deps);
  return {
    deps,
    clock,
    fetch: async (path: string, init?: RequestInit) => app.request(path, init),
  };
}
