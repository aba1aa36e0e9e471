/** What must hold, in the words that a failing seed prints. A feature may name more. */
export const ONE_RECEIPT = 'every saved request has one receipt';
export const APPLIED_ONCE = 'none is applied twice';
export const NOT_OVERWRITTEN = 'no answer is overwritten unseen';
export const NO_NEEDLESS_CONFLICT = 'no needless conflict';
export const CONFIRMED_BY_RECEIPT = 'nothing is Confirmed without a receipt';
export const STAYS_ON_SCREEN = 'saved work stays on its screen';
export const SCREENS_AGREE = 'every screen equals the server';
export const RIGHT_NAME = 'a value is credited to whoever gave it';
export const OWN_NAME = "work comes back in its own operator's name, unaided";
export const ONE_HOLDER = 'only a supervisor frees a task whose command was delivered';
export const ACK_STANDS = 'an ACK succeeds only for a command that stands';
export const NOTHING_UNSEEN = 'it is in the inbox, or was dealt with by someone who had seen it';
export const CHAIN_HOLDS = 'the hash chain holds';
export const CONVERGES = 'all comes to rest once the faults stop';
export const NO_ERROR = 'nothing throws but an injected fault';

export class Violation extends Error {
  readonly invariant: string;

  constructor(invariant: string, detail: string) {
    super(detail);
    this.invariant = invariant;
  }
}

export function ensure(holds: unknown, invariant: string, detail: string): asserts holds {
  if (!holds) throw new Violation(invariant, detail);
}

/** Enough of an id to follow it through a replay. */
export function short(id: string | null | undefined): string {
  return id?.slice(-6) ?? 'none';
}
