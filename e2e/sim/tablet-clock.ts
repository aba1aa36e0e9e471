import { MINUTE_MS } from '../../shared/time.ts';

/** A tablet's clock, and the simulator's own account of how wrong the tablet may be about it. */
export class TabletClock {
  offsetMs: number;
  /** How far it has been moved in all, either way. */
  movedMs = 0;
  /** How much of its offset no contact with the server can have shown. */
  unknownMs = 0;

  constructor(offsetMs: number) {
    this.offsetMs = offsetMs;
  }

  set(offsetMs: number): void {
    const stepMs = Math.abs(offsetMs - this.offsetMs);
    this.offsetMs = offsetMs;
    this.movedMs += stepMs;
    this.unknownMs += stepMs;
  }

  /** A contact measures the offset to within its own length. A jump is not believed at once. */
  contacted(tookMs: number, movedBeforeMs: number): void {
    if (this.unknownMs > 5 * MINUTE_MS) return;
    this.unknownMs = Math.min(this.unknownMs, tookMs + this.movedMs - movedBeforeMs);
  }
}
