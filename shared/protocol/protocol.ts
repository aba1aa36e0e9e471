import { holdsAnything } from '../rounds/round.ts';
import type { RequestKind } from './request.ts';
import type { Change } from './rows.ts';

/** Goes up when a request kind is added or a row changes shape. Each sync names it, both ways (V1). */
export const PROTOCOL = 2;

/** What 0.1.0 speaks. It names no protocol. */
export const FIRST_PROTOCOL = 1;

/** The request kinds that are newer than the first protocol. */
const KINDS_SINCE: Partial<Record<RequestKind, number>> = { unskip: 2 };

/** An older server would reject a kind that it does not know, and a rejection is for ever (V3). */
export function knowsKind(kind: RequestKind, protocol = FIRST_PROTOCOL): boolean {
  return (KINDS_SINCE[kind] ?? FIRST_PROTOCOL) <= protocol;
}

/**
 * What a tablet that speaks `protocol` is sent for a change (V2). A field that is added to a row needs
 * no rule here, since an older tablet passes over it.
 */
export function changesFor(change: Change, protocol: number): Change[] {
  if (protocol >= PROTOCOL || !change.row) return [change];
  if (change.type === 'roundEntry' && !knowsKind(change.row.kind, protocol)) return [];
  // It would show a round whose only skip was undone as one in progress.
  if (change.type === 'round' && !holdsAnything(change.row)) return [{ ...change, row: null }];
  return [change];
}
