import { SECOND_MS } from '../../shared/time.ts';

/** How long a call's own bytes take: as a rule, at the end of a spell, and when it fills one. */
const PAYLOAD_MS = { usual: SECOND_MS, least: 250, most: 2200 };
/** A spell this long needs no planning: losing one call at its end costs little. */
const LONG_MS = 10 * SECOND_MS;
/** How long before a spell's expected end its calls should be over. Spells that vary need more. */
const MARGIN_MS = { least: 300, afterMiss: 400, afterHit: -25 };

/**
 * Where signal comes in short spells, the call that a gap cuts off is wasted, and so is each call's
 * round trip. So calls are planned to end just as the spells before this one did (T13).
 */
export class Spells {
  /** The start of the first spell is unknown, so it counts as a long one. */
  #current: { startMs: number; reachedMs: number } | undefined = {
    startMs: -LONG_MS,
    reachedMs: 0,
  };
  #lengthMs: number | undefined;
  #marginMs = MARGIN_MS.least;

  get areShort(): boolean {
    return this.#lengthMs !== undefined;
  }

  sending(nowMs: number): void {
    this.#current ??= { startMs: nowMs, reachedMs: 0 };
  }

  answered(nowMs: number): void {
    if (this.#current) this.#current.reachedMs = nowMs - this.#current.startMs;
  }

  /** `endMs` is given if it is known. `missed`: a short spell was expected, and nothing got through. */
  ended(endMs?: number): 'short' | 'missed' | 'other' {
    const { startMs = 0, reachedMs = 0 } = this.#current ?? {};
    this.#current = undefined;
    // Without `endMs`, all that is known is that the spell lasted until its last answer.
    const believedMs = Math.max(
      reachedMs,
      Math.min(this.#lengthMs ?? 0, reachedMs + this.#marginMs),
    );
    const lastedMs = endMs === undefined ? believedMs : endMs - startMs;
    if (lastedMs >= LONG_MS) this.#lengthMs = undefined;
    else if (reachedMs > 0) {
      // A call that overruns is lost whole, so a short spell counts for more than a long one.
      const beforeMs = this.#lengthMs ?? lastedMs;
      this.#lengthMs = Math.min(lastedMs, beforeMs + (lastedMs - beforeMs) / 4);
    }

    const marginMs = this.#marginMs + (reachedMs > 0 ? MARGIN_MS.afterHit : MARGIN_MS.afterMiss);
    this.#marginMs = Math.max(MARGIN_MS.least, Math.min(marginMs, 0.7 * (this.#lengthMs ?? 0)));
    if (this.#lengthMs === undefined) return 'other';
    return reachedMs > 0 ? 'short' : 'missed';
  }

  payloadMs(nowMs: number, overheadMs: number): number {
    if (this.#lengthMs === undefined) return PAYLOAD_MS.usual;
    const leftMs = this.#lengthMs - this.#marginMs - (nowMs - (this.#current?.startMs ?? nowMs));
    // Once a spell has outlasted the others, calls start short and grow.
    const fittingMs =
      leftMs > 0
        ? Math.min(leftMs - overheadMs, PAYLOAD_MS.most)
        : Math.min(-leftMs, PAYLOAD_MS.usual);
    return Math.max(fittingMs, PAYLOAD_MS.least);
  }
}
