import type { Logger } from 'pino';
import type { AppDeps } from '../core/api/route.ts';
import { createMeter } from '../core/limits/meter.ts';
import { createIdentity } from '../features/access/identity.ts';
import { guardAttempts } from '../platform/attempts.ts';
import type { Db } from '../platform/database.ts';
import { createDeps } from '../platform/deps.ts';
import { createCallQueue } from '../platform/http/call-queue.ts';
import { type FreeBytes, watchRoom } from '../platform/room.ts';

/** Adds sign-in and rate limits, for a server reached at `origin`. */
export async function createAppDeps(
  db: Db,
  logger: Logger,
  origin: string,
  oidc?: AppDeps['settings']['oidc'],
  freeBytes?: FreeBytes,
): Promise<AppDeps> {
  const room = watchRoom(db, logger, freeBytes);
  return {
    ...createDeps(db, logger),
    identity: await createIdentity({ db, logger }, origin, oidc),
    guard: guardAttempts(db),
    queueCall: createCallQueue(),
    room,
    meter: createMeter({ db, logger }, room),
    settings: { origin, oidc },
  };
}
