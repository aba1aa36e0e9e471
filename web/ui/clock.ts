let correctionMs = 0;

/** The time by the server's clock, as near as this browser knows it. */
export function nowMs(): number {
  return Date.now() - correctionMs;
}

export function correctClock(offsetMs: number): void {
  correctionMs = offsetMs;
}
