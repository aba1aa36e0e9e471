import { eq } from 'drizzle-orm';
import { MAX_PAGE_BYTES, type PartHeld, type SyncResponse } from '../../../shared/protocol/api.ts';
import { changesFor } from '../../../shared/protocol/protocol.ts';
import type { Change } from '../../../shared/protocol/rows.ts';
import { type Db, inSnapshot } from '../../platform/database.ts';
import { found } from '../api/route.ts';
import { type Head, logHolds } from '../log/chain.ts';
import { sites } from '../sites/tables.ts';
import { type Cursor, formatCursor, placeIn } from './cursor.ts';
import type { Feed } from './feed.ts';
import { fitPage, type Page } from './page.ts';
import type { FeedQuery } from './store.ts';

export const PAGE_ROWS = 1000;
/** Few rows are smaller, so a small page need not read a large one's rows. */
const SMALL_ROW_BYTES = 250;

export type Pull = Pick<SyncResponse, 'changes' | 'part' | 'cursor' | 'headSeq' | 'more' | 'reset'>;

export interface PullQuery {
  feeds: Feed[];
  siteId: string;
  /** The newest that both sides speak. */
  protocol: number;
  cursor: Cursor | undefined;
  /** The head that this call's own write reached. A failover since then may have lost it. */
  written: Head | undefined;
  pageRows: number;
  /** Without it a page is of the largest size, and never comes in parts. */
  pageBytes?: number;
  partHeld?: PartHeld;
  receiptsOnly?: boolean;
  /** No rows are sent, not even after a reset. The cursor still follows the log's head. */
  withheld?: boolean;
  /** Makes a page's rows into what this tablet is to get. */
  present?(db: Db, changes: Change[]): Promise<Change[]>;
}

async function headOf(db: Db, siteId: string): Promise<Head> {
  const [head] = await db
    .select({ seq: sites.headSeq, hash: sites.headHash })
    .from(sites)
    .where(eq(sites.id, siteId));
  return found(head);
}

/** The rows that changed after `after`, up to the position that it gives with them. */
async function readChanges(
  db: Db,
  feeds: Feed[],
  query: Omit<FeedQuery, 'limit'>,
  pageRows: number,
  headSeq: number,
): Promise<Page> {
  const fed: Change[][] = await Promise.all(
    feeds.map((feed) => feed(db, { ...query, limit: pageRows + 1 })),
  );
  const changed = fed.flat().sort((a, b) => a.seq - b.seq);
  const lastOnPage = changed.length > pageRows ? changed[pageRows - 1] : undefined;
  const position = lastOnPage?.seq ?? headSeq;
  return { changes: changed.filter((change) => change.seq <= position), position };
}

async function readPage(db: Db, query: PullQuery): Promise<Pull> {
  const { siteId, protocol, cursor, written, pageRows, pageBytes, receiptsOnly } = query;
  const head = await headOf(db, siteId);
  // This call's write was chained to the cursor's head, so a log that holds it holds both.
  const known = written ?? cursor?.head;
  const reset = !!known && known.hash !== head.hash && !(await logHolds(db, siteId, known));
  const { position: after, floor } =
    cursor && !reset ? placeIn(cursor, protocol) : { position: 0, floor: head.seq };

  const bytes = Math.min(pageBytes ?? Infinity, MAX_PAGE_BYTES);
  const rows = Math.min(pageRows, Math.ceil(bytes / SMALL_ROW_BYTES));
  const read: Page =
    query.withheld || (receiptsOnly && !reset)
      ? { changes: [], position: after }
      : await readChanges(db, query.feeds, { siteId, after, floor }, rows, head.seq);
  const presented = (await query.present?.(db, read.changes)) ?? read.changes;
  const changes = presented.flatMap((change) => changesFor(change, protocol));
  const limit = { bytes, inParts: pageBytes !== undefined, held: query.partHeld };
  const { position, ...page } = fitPage({ ...read, changes }, after, limit);
  return {
    ...page,
    cursor: formatCursor({ head, position, floor, protocol }),
    headSeq: head.seq,
    more: position < head.seq,
    reset,
  };
}

/** One page of what a tablet lacks, from one snapshot and with no lock (S11). */
export async function pull(db: Db, query: PullQuery): Promise<Pull> {
  const { siteId, protocol, cursor, written } = query;
  // Most calls are heartbeats that find nothing new, and one query tells them so.
  if (cursor && !written) {
    const head = await headOf(db, siteId);
    if (cursor.head.hash === head.hash && placeIn(cursor, protocol).position === head.seq) {
      return {
        changes: [],
        cursor: formatCursor(cursor),
        headSeq: head.seq,
        more: false,
        reset: false,
      };
    }
  }
  return inSnapshot(db, (snapshot) => readPage(snapshot, query));
}
