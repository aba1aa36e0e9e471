let correctionMs = 0;

/** A time by this browser's own clock, as near to the server's as it knows. */
export function corrected(ownMs: number): number {
  return ownMs - correctionMs;
}

export function nowMs(): number {
  return corrected(Date.now());
}

export function correctClock(offsetMs: number): void {
  correctionMs = offsetMs;
}
