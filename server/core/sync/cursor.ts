import { FIRST_PROTOCOL, PROTOCOL } from '../../../shared/protocol/protocol.ts';
import { type Head, logHolds } from '../log/chain.ts';
import type { SiteWrite } from '../log/write-site.ts';

/**
 * The head is apart from the paging position because a receipt can run ahead of the position. A
 * restore to a point between the two would otherwise go unnoticed (S12).
 */
export interface Cursor {
  head: Head;
  position: number;
  floor: number;
  /** The protocol that the replica's rows were chosen and shaped for. */
  protocol: number;
}

/** An older server cannot read a newer protocol's cursor, and so applies nothing that came with it (V3). */
export function formatCursor({ head, position, floor, protocol }: Cursor): string {
  const text = [head.seq, head.hash, position, floor].join('.');
  return protocol === FIRST_PROTOCOL ? text : `${text}.${protocol}`;
}

/** An unreadable cursor is given a head that no log has, which makes its tablet start afresh. */
export function parseCursor(text: string): Cursor {
  const parts = /^(\d{1,15})\.([0-9a-f]{64})\.(\d{1,15})\.(\d{1,15})(?:\.(\d{1,4}))?$/.exec(text);
  const [, seq = 0, hash = '', position = 0, floor = 0, protocol = FIRST_PROTOCOL] =
    parts && Number(parts[5] ?? 0) <= PROTOCOL ? parts : [];
  return {
    head: { seq: Number(seq), hash },
    position: Number(position),
    floor: Number(floor),
    protocol: Number(protocol),
  };
}

/** Where a pull goes on from. A tablet that has been updated gets its working set again (V2). */
export function placeIn(cursor: Cursor, protocol: number): Pick<Cursor, 'position' | 'floor'> {
  if (cursor.protocol >= protocol) return cursor;
  return { position: 0, floor: Math.max(cursor.position, cursor.floor) };
}

/**
 * Moves a cursor's head to this write's. If a restore has lost its head, it is replaced by an
 * unreadable cursor. Left as it was, it would be valid again if the restore were undone, and the
 * tablet would never notice that this write had been lost.
 */
export async function advanceCursor(write: SiteWrite, text: string): Promise<string> {
  const cursor = parseCursor(text);
  const known = await logHolds(write.tx, write.site.id, cursor.head);
  return known ? formatCursor({ ...cursor, head: write.head() }) : 'lost';
}
