import {
  type GivenBack,
  MAX_GIVEN_BACK,
  MAX_HEARD_OF,
  SEALED_TYPES,
} from '../../shared/protocol/given-back.ts';
import type { Owed } from '../store/database.ts';
import { readOwed } from '../store/owed.ts';
import type { Store } from '../store/store.ts';
import { BATCH_BYTES, wireBytes } from './batches.ts';

const ORDER: string[] = [...SEALED_TYPES, 'heardOf'];

/** What one call gives back. */
export interface Gift {
  owed: Owed[];
  body: GivenBack;
  bytes: number;
}

function inOrder({ row: a }: Owed, { row: b }: Owed): number {
  const numberOf = ({ type, row }: Owed['row']): number =>
    type === 'checklistVersion' ? (row?.version ?? 0) : 0;
  return ORDER.indexOf(a.type) - ORDER.indexOf(b.type) || numberOf(a) - numberOf(b);
}

function bodyOf({ due, row: kept }: Owed): GivenBack {
  if (kept.type === 'heardOf') return { rows: [], heardOf: kept.row };
  if (due !== 'ask' || kept.type !== 'checklistVersion' || !kept.row)
    return { rows: [{ type: kept.type, row: kept.row, seal: kept.seal }] };
  const { id, digest, publishedAtMs } = kept.row;
  return { rows: [], versions: [{ id, digest, publishedAtMs }] };
}

/** The first owed rows that fit. A row that is larger by itself goes alone (R1). */
export async function nextGift(store: Store, siteId: string, limitBytes: number): Promise<Gift> {
  const due = (await store.read(['replica'], readOwed))
    .filter((each) => each.siteId === siteId && each.due)
    .sort(inOrder);
  const body: Required<GivenBack> = { rows: [], versions: [], heardOf: [] };
  const gift: Gift = { owed: [], body, bytes: 0 };
  for (const each of due.slice(0, MAX_GIVEN_BACK)) {
    // The rest may rest on a version that the server turns out to lack.
    if (body.versions.length > 0 && each.due !== 'ask') break;
    const part = bodyOf(each);
    const { rows, versions = [], heardOf = [] } = part;
    const bytes = gift.bytes + wireBytes([{ text: JSON.stringify(part) }]);
    const fits =
      bytes <= Math.min(limitBytes, BATCH_BYTES) &&
      body.heardOf.length + heardOf.length <= MAX_HEARD_OF;
    if (!fits && gift.owed.length > 0) break;
    gift.owed.push(each);
    gift.bytes = bytes;
    body.rows.push(...rows);
    body.versions.push(...versions);
    body.heardOf.push(...heardOf);
  }
  return gift;
}
