import type { PartHeld, SyncResponse } from '../../../shared/protocol/api.ts';
import type { Change } from '../../../shared/protocol/rows.ts';
import { sha256Sync } from '../../platform/secrets.ts';

/** All that changed after the cursor, up to and including event `position`. */
export interface Page extends Pick<SyncResponse, 'changes' | 'part'> {
  position: number;
}

export interface PageLimit {
  /** Of the changes as JSON, before compression. */
  bytes: number;
  /** Whether the tablet can put a page together from parts. */
  inParts: boolean;
  held: PartHeld | undefined;
}

/** How many of the changes fit, counting those of one event all or none. */
function countFitting(changes: Change[], bytes: number): number {
  let left = bytes;
  const over = changes.find((change) => {
    left -= Buffer.byteLength(JSON.stringify(change)) + 1;
    return left < 0;
  });
  return over ? changes.findIndex(({ seq }) => seq === over.seq) : changes.length;
}

/** The piece that follows what the tablet holds, or the first if the rows have changed since. */
function nextPart(changes: Change[], { bytes, held }: PageLimit): NonNullable<Page['part']> {
  const whole = JSON.stringify(changes);
  const id = sha256Sync(whole).slice(0, 16);
  const offset = held?.id === id && held.length < whole.length ? held.length : 0;
  const { read } = new TextEncoder().encodeInto(whole.slice(offset), new Uint8Array(bytes));
  const end = offset + read;
  return { id, offset, text: whole.slice(offset, end), last: end === whole.length };
}

/**
 * Shortens a page to its limit. When the rows of its first event are alone too large, they go in
 * parts, and the position stays at `after` until the last (S11).
 */
export function fitPage(page: Page, after: number, limit: PageLimit): Page {
  const { changes } = page;
  function firstOf(count: number): Page {
    const kept = changes.slice(0, count);
    return count === changes.length ? page : { changes: kept, position: kept.at(-1)?.seq ?? after };
  }

  const fitting = countFitting(changes, limit.bytes);
  if (fitting > 0 || changes.length === 0) return firstOf(fitting);
  const oneEvent = firstOf(changes.filter(({ seq }) => seq === changes[0]?.seq).length);
  if (!limit.inParts) return oneEvent;
  const part = nextPart(oneEvent.changes, limit);
  return { changes: [], part, position: part.last ? oneEvent.position : after };
}
