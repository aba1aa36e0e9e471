import { PING_PATH } from '../../shared/sync/ping.ts';
import { MINUTE_MS, SECOND_MS } from '../../shared/time.ts';
import type { Fetch } from '../api/call.ts';
import { realTimer, type Timer } from './timer.ts';

type Pauses = [untilMs: number, pauseMs: number][];

/** Signal that has only just gone is likely to be back soon. After that the battery counts more. */
const PAUSES: Record<'eager' | 'idle', Pauses> = {
  eager: [
    [MINUTE_MS, 400],
    [10 * MINUTE_MS, 2 * SECOND_MS],
    [Infinity, 5 * SECOND_MS],
  ],
  idle: [
    [MINUTE_MS, 2 * SECOND_MS],
    [Infinity, 30 * SECOND_MS],
  ],
};

/** A browser opens six connections to a server, and a call may hold one. */
const PINGS_AT_ONCE = 4;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export interface Search {
  fetch?: Fetch;
  timer?: Timer;
  /** Something waits on the server. */
  eager: boolean;
  /** When the signal was lost, by the timer. */
  sinceMs?: number;
}

/**
 * Pings until anything answers (T14). `onFound` is told how much later than the first the answered
 * ping was sent, which is how long the link was dead. Gives the function that ends the search.
 */
export function findSignal(search: Search, onFound: (deadMs: number) => void): () => void {
  const { fetch: send = fetch, timer = realTimer, eager } = search;
  const firstMs = timer.nowMs();
  const underWay = new Map<AbortController, number>();
  let cancelNext = (): void => {};

  function end(ping: AbortController | undefined): void {
    if (ping && underWay.delete(ping)) ping.abort();
  }

  function stop(): void {
    cancelNext();
    for (const ping of underWay.keys()) end(ping);
  }

  function ping(count: number): void {
    const [mine, sentMs] = [new AbortController(), timer.nowMs()];
    if (underWay.size >= PINGS_AT_ONCE) {
      // A dead connection may never come back, but on a very slow link one ping takes many seconds.
      const [[oldest, oldestMs = 0] = [], [second] = []] = underWay;
      end(sentMs - oldestMs < MINUTE_MS ? second : oldest);
    }
    underWay.set(mine, sentMs);

    const waitedMs = sentMs - (search.sinceMs ?? firstMs);
    const [, pauseMs = 0] =
      PAUSES[eager ? 'eager' : 'idle'].find(([until]) => waitedMs < until) ?? [];
    // Uneven, so that pings cannot keep step with a signal that comes and goes, and always miss it.
    const share = 0.5 + ((count * GOLDEN_RATIO) % 1) / 2;
    cancelNext = timer.after(pauseMs * share, () => ping(count + 1));
    // Through the browser's cache, each would wait for the one before.
    send(PING_PATH, { method: 'HEAD', cache: 'no-store', signal: mine.signal }).then(
      () => {
        // Left open, its connection serves the next call.
        if (!underWay.delete(mine)) return;
        stop();
        onFound(sentMs - firstMs);
      },
      () => underWay.delete(mine),
    );
  }

  ping(0);
  return stop;
}
