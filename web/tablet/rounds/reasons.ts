import { createSignal, type Signal } from '../signal.ts';
import type { RoundDrafts } from './round-drafts.ts';

/** A change after finishing waits for this to be settled, and is not saved without a reason. */
export interface ReasonWanted {
  /** The check whose draft holds the change and the reason meanwhile. */
  checkId: string;
  lastReason: string;
  settle(reason?: string): void;
}

interface Reasons {
  wanted: Signal<ReasonWanted | undefined>;
  ask(checkId: string): Promise<string | undefined>;
}

export function createReasons(drafts: RoundDrafts): Reasons {
  const wanted: Reasons['wanted'] = createSignal(undefined);
  let lastReason = '';
  return {
    wanted,
    async ask(checkId) {
      const reason = await new Promise<string | undefined>((settle) =>
        wanted.set({ checkId, lastReason, settle }),
      );
      wanted.set(undefined);
      lastReason = reason ?? lastReason;
      const draft = drafts.get(checkId);
      // If the operator cancels with no reason typed and no photo, the tap was a mistake: drop it.
      if (!reason && !draft?.reason && !draft?.photos) drafts.amend(checkId, { tapped: undefined });
      return reason;
    },
  };
}
