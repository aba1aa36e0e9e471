import { SECOND_MS } from '../../shared/time.ts';
import type { Fetch } from '../api/call.ts';
import type { DrainResult } from './drain.ts';
import { findSignal } from './find-signal.ts';
import { realTimer, type Timer } from './timer.ts';

/** Chromium ends a sync event after three minutes. */
const EVENT_MS = 150 * SECOND_MS;
const LONGEST_GAP_MS = 30 * SECOND_MS;
const FRUITLESS_TRIES = 3;

export interface GapDeps {
  drain(onAnswer: (moved: boolean) => void): Promise<DrainResult>;
  /** No page is open to carry on. */
  isAlone(): Promise<boolean>;
  timer?: Timer;
  fetch?: Fetch;
}

/** For the service worker, whose next sync event is minutes away: it waits out short gaps (T14). */
export async function drainThroughGaps(deps: GapDeps): Promise<DrainResult> {
  const { drain, isAlone, timer = realTimer, fetch } = deps;
  const endMs = timer.nowMs() + EVENT_MS;

  function signalReturns(): Promise<boolean> {
    return new Promise((resolve) => {
      const cancel = timer.after(Math.min(LONGEST_GAP_MS, endMs - timer.nowMs()), () => {
        stop();
        resolve(false);
      });
      const stop = findSignal({ fetch, timer, eager: true }, () => {
        cancel();
        resolve(true);
      });
    });
  }

  for (let tries = 1; ; tries++) {
    const result = await drain((moved) => {
      if (moved) tries = 0;
    });
    const goesOn = result === 'unreachable' && tries < FRUITLESS_TRIES && timer.nowMs() < endMs;
    if (!goesOn || !(await isAlone()) || !(await signalReturns())) return result;
  }
}
