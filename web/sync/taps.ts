import type { Sender } from './sender.ts';

/** Tells of requests that are saved while a call is under way. */
export interface Taps {
  any: Promise<void>;
  urgent: Promise<void>;
  hadUrgent: boolean;
  stop(): void;
}

/** Another tab's taps are not heard here: that tab takes the drain's lock. */
export function watchTaps({ store, urgent }: Sender): Taps {
  const heard = { any(): void {}, urgent(): void {} };
  const taps: Taps = {
    any: new Promise((resolve) => (heard.any = resolve)),
    urgent: new Promise((resolve) => (heard.urgent = resolve)),
    hadUrgent: false,
    stop: store.onCommit(async (commit) => {
      const entries = (commit.tag === 'delta' && commit.entries) || [];
      const saved = entries.filter(({ receipt, failures }) => !receipt && !failures);
      if (saved.length === 0) return;
      heard.any();
      if (!(await urgent.holdsUrgent(saved))) return;
      taps.hadUrgent = true;
      heard.urgent();
    }),
  };
  return taps;
}
