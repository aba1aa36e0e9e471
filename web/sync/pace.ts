import { SECOND_MS } from '../../shared/time.ts';
import { Spells } from './spells.ts';
import type { Timer } from './timer.ts';

export type Direction = 'up' | 'down';

/** How a call was lost. Only a connection reset shows the moment at which the signal went. */
export type Loss = 'reset' | 'silent' | 'timed_out';

/** All sizes here are estimates of bytes on the wire. */
const LEAST_BYTES = 500;
const MOST_BYTES = 1_000_000;
/** Crosses a link of 50 kbit/s in well under a second. */
export const SMALL_BYTES = 4000;
/**
 * In bytes a millisecond. The first is enough for a full batch, since most links are fast and a
 * wrong guess is made only once.
 */
const RATE = { first: 100, doubted: SMALL_BYTES / SECOND_MS };

const OVERHEAD_MS = { first: 400, most: 3 * SECOND_MS };
const TINY_MS = 300;
const PATIENCE_MS = 18 * SECOND_MS;
/** An upload shows no progress, so it is given the time that it needs at 8 kbit/s, up to this. */
const UPLOAD_MS = { perByte: 1, most: 120 * SECOND_MS };

/** What a link has lately shown that it can carry, and so how large the next call is (T13). */
export class Pace {
  readonly #timer: Timer;
  readonly #spells = new Spells();
  readonly #rates: Record<Direction, number> = { up: RATE.first, down: RATE.first };
  /** How long a call takes that carries next to nothing. */
  #overheadMs = OVERHEAD_MS.first;
  /** Calls in a row that were lost or very late. */
  #upsets = 0;
  #timeOuts = 0;

  constructor(timer: Timer) {
    this.#timer = timer;
  }

  /** Signal has lately come in short spells. */
  get flickers(): boolean {
    return this.#spells.areShort;
  }

  /** The most that the next call should carry. */
  bytes(direction: Direction): number {
    const bytes = Math.floor(this.#rates[direction] * this.#payloadMs());
    return Math.min(Math.max(bytes, LEAST_BYTES), MOST_BYTES);
  }

  /** How long a call may be silent. It grows until even the slowest link is given enough. */
  patienceMs(uploadBytes: number): number {
    const uploadMs = Math.min(uploadBytes * UPLOAD_MS.perByte, UPLOAD_MS.most);
    return (PATIENCE_MS + uploadMs) * 2 ** Math.min(this.#timeOuts, 4);
  }

  /** Gives how long the call should take. */
  sending(): number {
    this.#spells.sending(this.#timer.nowMs());
    return this.#overheadMs + this.#payloadMs();
  }

  answered(direction: Direction, bytes: number, { linkMs, plannedMs }: Timing): void {
    this.#spells.answered(this.#timer.nowMs());
    if (linkMs < PATIENCE_MS) this.#timeOuts = 0;
    const rate = this.#rates[direction];
    // A very late call most likely waited out a gap in the signal, so it is no measure of the rate.
    if (linkMs > 3 * plannedMs) {
      this.slowDown();
      this.#rates[direction] = Math.max(this.#rates[direction], bytes / linkMs);
      return;
    }

    this.#upsets = 0;
    // A tiny call's time is nearly all overhead, so only a tiny call may raise that estimate.
    const isTiny = bytes <= LEAST_BYTES || (bytes <= 3 * LEAST_BYTES && bytes / rate < TINY_MS);
    this.#overheadMs = isTiny
      ? Math.min(Math.max(linkMs - bytes / rate, 0), OVERHEAD_MS.most)
      : Math.min(this.#overheadMs, linkMs);
    const measured = bytes / Math.max(linkMs - this.#overheadMs, linkMs / 2, 1);
    // A small call underestimates the rate, so one that was on time never lowers it.
    this.#rates[direction] = linkMs <= plannedMs || isTiny ? Math.max(measured, rate) : measured;
  }

  /** A call got no answer. Slow down, unless that was the expected end of a short spell of signal. */
  lost(how: Loss): void {
    if (how === 'timed_out') this.#timeOuts++;
    const spell = this.#spells.ended(how === 'reset' ? this.#timer.nowMs() : undefined);
    // The first miss is put down to a spell that was shorter than the others.
    if (spell === 'missed' && this.#upsets === 0) this.#upsets++;
    else if (spell !== 'short') this.slowDown();
  }

  /** Falls back to small calls, and to smaller ones each time in a row. */
  slowDown(): void {
    const share = ++this.#upsets > 1 ? 0.6 : 1;
    this.#overheadMs = OVERHEAD_MS.first;
    for (const direction of ['up', 'down'] as const)
      this.#rates[direction] = share * Math.min(this.#rates[direction], RATE.doubted);
  }

  #payloadMs(): number {
    return this.#spells.payloadMs(this.#timer.nowMs(), this.#overheadMs);
  }
}

export interface Timing {
  plannedMs: number;
  /** What it took, less the time that the server says it took. */
  linkMs: number;
}
