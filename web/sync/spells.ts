import { SECOND_MS } from '../../shared/time.ts';

/** How long a call's own bytes take: as a rule, at the end of a spell, and when it fills one. */
const PAYLOAD_MS = { usual: SECOND_MS, least: 250, most: 2200 };
/** Beside a spell as long as this, the call that its end cuts off is no great loss. */
const LONG_MS = 10 * SECOND_MS;
/** Signal is found a little sooner in one spell than in the next. */
const MARGIN_MS = 300;
/** For when a spell ends before its first call does. */
const SHRINK = 0.7;

/**
 * Where signal comes in short spells, the call that a gap cuts off is wasted, and so is each call's
 * round trip. So calls are planned to end just as the spells before this one did (T13).
 */
export class Spells {
  /** Nobody knows when the first began, so it counts as long. */
  #current: { startMs: number; reachedMs: number } | undefined = {
    startMs: -LONG_MS,
    reachedMs: 0,
  };
  #expectedMs: number | undefined;

  sending(nowMs: number): void {
    this.#current ??= { startMs: nowMs, reachedMs: 0 };
  }

  answered(nowMs: number): void {
    if (this.#current) this.#current.reachedMs = nowMs - this.#current.startMs;
  }

  /** `endMs` is given if it is known. Says whether it was a short spell in which a call got through. */
  ended(endMs?: number): boolean {
    const { startMs = 0, reachedMs = 0 } = this.#current ?? {};
    const lastedMs = endMs === undefined ? reachedMs : endMs - startMs;
    const expectedMs = this.#expectedMs ?? 0;
    this.#current = undefined;
    if (lastedMs >= LONG_MS) this.#expectedMs = undefined;
    else if (reachedMs === 0) this.#expectedMs &&= SHRINK * expectedMs;
    else if (Math.abs(lastedMs - expectedMs) > MARGIN_MS)
      this.#expectedMs = Math.max(lastedMs - MARGIN_MS, Math.min(expectedMs, reachedMs));
    return reachedMs > 0 && lastedMs < LONG_MS;
  }

  payloadMs(nowMs: number, overheadMs: number): number {
    if (this.#expectedMs === undefined) return PAYLOAD_MS.usual;
    const leftMs = this.#expectedMs - (nowMs - (this.#current?.startMs ?? nowMs));
    // Once a spell has outlasted the others, calls start short and grow.
    const fittingMs =
      leftMs > 0
        ? Math.min(leftMs - overheadMs, PAYLOAD_MS.most)
        : Math.min(-leftMs, PAYLOAD_MS.usual);
    return Math.max(fittingMs, PAYLOAD_MS.least);
  }
}
