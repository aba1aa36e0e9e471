/** Time that only moves forward. It is passed in, so that the simulator can run it. */
export interface Timer {
  nowMs(): number;
  /** Gives the function that cancels it. */
  after(ms: number, run: () => void): () => void;
}

export const realTimer: Timer = {
  nowMs: () => performance.now(),
  after(ms, run) {
    const id = setTimeout(run, ms);
    return () => clearTimeout(id);
  },
};
