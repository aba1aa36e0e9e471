import pLimit from 'p-limit';
import { SECOND_MS } from '../../shared/time.ts';

const NAME = 'shiftcheck-drain';
const BEAT_MS = SECOND_MS;
/** A holder that has been silent for this long is frozen. */
const FROZEN_MS = 5 * SECOND_MS;
/** Long enough for a drain with nothing to do to end by itself. */
const HURRIED_MS = 100;

export interface DrainLock {
  /** If the lock is taken away, `signal` aborts, and the work runs again once it has the lock back. */
  run<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T>;
  /** Takes the lock from its holder, for the run that is waiting or else for the next. */
  hurry(): void;
}

/** Lets one tab or worker use a weak link at a time. It saves traffic, and guards nothing (T6). */
export function createDrainLock(): DrainLock {
  const beats = new BroadcastChannel(NAME);
  let isHurried = false;
  let restartWait = (): void => {};
  beats.onmessage = () => isHurried || restartWait();

  /** Resolves once the lock is held. `onTaken` is called if it is lost before `released`. */
  function acquire(released: Promise<void>, onTaken: () => void): Promise<void> {
    const queued = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;

    return new Promise<void>((held) => {
      function request(options: LockOptions): void {
        let wasHeld = false;
        const hold = (): Promise<void> => {
          wasHeld = true;
          held();
          return released;
        };
        navigator.locks.request(NAME, options, hold).catch(() => {
          if (wasHeld) onTaken();
          // The browser refuses locks here, so there is nothing to wait for.
          else if (!options.signal?.aborted) held();
        });
      }

      function take(): void {
        queued.abort();
        request({ steal: true });
      }

      restartWait = () => {
        clearTimeout(timer);
        timer = setTimeout(take, isHurried ? HURRIED_MS : FROZEN_MS);
      };
      restartWait();
      request({ signal: queued.signal });
    }).finally(() => {
      clearTimeout(timer);
      restartWait = () => {};
      isHurried = false;
    });
  }

  async function run<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const taken = new AbortController();
    let release = (): void => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    if (navigator.locks) await acquire(released, () => taken.abort());
    const beating = setInterval(() => beats.postMessage(null), BEAT_MS);
    const result = await work(taken.signal).finally(() => {
      clearInterval(beating);
      release();
    });
    return taken.signal.aborted ? run(work) : result;
  }

  // The worker asks to run twice at once if two sync events overlap.
  const oneAtATime = pLimit(1);
  return {
    run: (work) => oneAtATime(() => run(work)),
    hurry() {
      if (isHurried) return;
      isHurried = true;
      restartWait();
    },
  };
}
