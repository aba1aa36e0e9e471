import { RateLimiterDrizzle, RateLimiterRes } from 'rate-limiter-flexible';
import type { Db } from './database.ts';
import { TryLater } from './http/try-later.ts';
import { sha256Sync } from './secrets.ts';
import { attempts } from './tables.ts';

const WINDOW_SECONDS = 300;
const FAILURES_ALLOWED = { account: 10, address: 50, enrol: 20 };

export type Guard = <T>(
  limit: keyof typeof FAILURES_ALLOWED,
  key: string,
  attempt: () => Promise<T>,
) => Promise<T>;

/** Limits guessing across all server processes. An attempt that succeeds is not counted. */
export function guardAttempts(db: Db): Guard {
  const limiter = (keyPrefix: keyof typeof FAILURES_ALLOWED): RateLimiterDrizzle =>
    new RateLimiterDrizzle({
      storeClient: db,
      schema: attempts,
      keyPrefix,
      points: FAILURES_ALLOWED[keyPrefix],
      duration: WINDOW_SECONDS,
    });
  const limiters = {
    account: limiter('account'),
    address: limiter('address'),
    enrol: limiter('enrol'),
  };

  return async (limit, key, attempt) => {
    const hashedKey = sha256Sync(key);
    // Counted first, so that guesses made all at once are limited too.
    await limiters[limit].consume(hashedKey).catch((refusal: unknown) => {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      const seconds = Math.ceil(refusal.msBeforeNext / 1000);
      // By the end of a whole window, every limit on guessing has lapsed.
      throw new TryLater('too_many_attempts', WINDOW_SECONDS, `Try again in ${seconds} seconds.`);
    });
    const result = await attempt();
    await limiters[limit].reward(hashedKey);
    return result;
  };
}
