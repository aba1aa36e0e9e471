/** Scanners put 2 to 40 ms between keys. A quick typist puts about 100. */
const SCANNER_GAP_MS = 50;

/** Keys with no longer pause than this are one run. A wireless scanner may stall for less. */
export const PAUSE_MS = 400;

/** Without Enter or Tab to end it, a shorter run could be fingers that landed together. */
const MIN_UNENDED_KEYS = 4;

export interface Key {
  /** Empty for the Enter or Tab that ends a run. */
  text: string;
  atMs: number;
}

/** What a run of keys says, if it came too fast for a person. */
export function burstText(run: Key[]): string | undefined {
  const typed = run.filter(({ text }) => text !== '');
  if (typed.length < (typed.length < run.length ? 2 : MIN_UNENDED_KEYS)) return undefined;
  const gapsMs = run
    .slice(1)
    .map(({ atMs }, index) => atMs - (run[index]?.atMs ?? 0))
    .sort((a, b) => a - b);
  const medianMs = gapsMs[Math.floor(gapsMs.length / 2)] ?? Infinity;
  return medianMs <= SCANNER_GAP_MS ? typed.map(({ text }) => text).join('') : undefined;
}
