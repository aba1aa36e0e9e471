import { parseCursor } from '../../../server/core/sync/cursor.ts';
import type { SyncBody, SyncResponse } from '../../../shared/protocol/api.ts';
import type { Link, WriteTx } from '../../../web/store/database.ts';
import { REBUILT_STORES, startAfresh } from '../../../web/store/start-afresh.ts';
import type { Store } from '../../../web/store/store.ts';
import { ONE_RECEIPT, SCREENS_AGREE, STAYS_ON_SCREEN } from '../invariant.ts';
import { unzipped } from '../network.ts';
import type { BrokenRule } from '../seams.ts';

/** The transaction in which a tablet stores the response to a sync call. */
interface Storing {
  tx: WriteTx;
  /** What the product does in it. */
  work(): Promise<void>;
  response: SyncResponse;
  /** The cursor that the call was sent with, and the link as it is now. */
  sentCursor: SyncBody['cursor'];
  link: Link;
  /** Has more work done in a second transaction, once this one has committed. */
  afterwards(work: (tx: WriteTx) => Promise<void>): void;
}

/** `instead` takes over that transaction. */
function whenStoring(instead: (storing: Storing) => Promise<void>): BrokenRule['tablet'] {
  return ({ store, fetch }) => {
    let heard: Pick<Storing, 'response' | 'sentCursor'> | undefined;

    const write: Store['write'] = async (stores, work) => {
      const call = stores.includes('replica') && heard;
      if (!call) return store.write(stores, work);
      heard = undefined;
      let result: unknown;
      const later: Parameters<Storing['afterwards']>[0][] = [];
      await store.write(stores, async (tx) => {
        const link = (await tx.objectStore('link').get('link')) as Link;
        const keepResult = async (): Promise<void> => {
          result = await work(tx);
        };
        return instead({
          ...call,
          tx,
          link,
          work: keepResult,
          afterwards: (more) => later.push(more),
        });
      });
      for (const more of later) await store.write([...REBUILT_STORES], more);
      store.announce({ tag: 'reload' });
      return result as never;
    };

    return {
      // What the product announces may no longer be what is stored, so the screen reads it all.
      store: { ...store, write, announce: () => store.announce({ tag: 'reload' }) },
      async fetch(path, init) {
        const reply = await fetch(path, init);
        if (!path.endsWith('/sync') || !reply.ok) return reply;
        const text = Buffer.from(await reply.arrayBuffer()).toString();
        const sentCursor = JSON.parse(String(unzipped(init).body)).cursor;
        try {
          heard = { sentCursor, response: JSON.parse(text) };
        } catch {
          // It was cut short, or is a portal's page. The tablet will not store it.
        }
        return new Response(text);
      },
    };
  };
}

async function changeLink(tx: WriteTx, change: Partial<Link>): Promise<void> {
  const link = (await tx.objectStore('link').get('link')) as Link;
  await tx.objectStore('link').put({ ...link, ...change }, 'link');
}

export const TABLET_RULES: Record<string, BrokenRule> = {
  // A response is stored even if another has been stored since its call was sent.
  'store-any-response': {
    caughtBy: SCREENS_AGREE,
    tablet: whenStoring(async ({ tx, work, sentCursor }) => {
      await changeLink(tx, { cursor: sentCursor });
      await work();
    }),
  },

  // Such a response is dropped, but its receipts are kept.
  'store-late-receipts': {
    caughtBy: STAYS_ON_SCREEN,
    tablet: whenStoring(async ({ tx, work, response, sentCursor, link }) => {
      if (link.cursor === sentCursor) return work();
      const outbox = tx.objectStore('outbox');
      for (const position of await outbox.getAllKeys()) {
        const request = await outbox.get(position);
        const receipt = response.receipts.find(({ sha256 }) => sha256 === request?.sha256);
        if (!request || !receipt) continue;
        const settled = { ...request, receipt, settledAtMs: response.serverTimeMs };
        await tx.objectStore('settled').put(settled, position);
        await outbox.delete(position);
      }
    }),
  },

  // A request is shown from the outbox only until the cursor has passed its receipt.
  'overlay-until-cursor': {
    caughtBy: STAYS_ON_SCREEN,
    tablet: whenStoring(async ({ tx, work, response, sentCursor, link }) => {
      await work();
      if (link.cursor === sentCursor)
        await changeLink(tx, { caughtUpSeq: parseCursor(response.cursor).position });
    }),
  },

  // After a reset, one commit rebuilds the replica and a second marks settled work as unsent.
  'rebuild-then-resend': {
    caughtBy: ONE_RECEIPT,
    tablet: whenStoring(async ({ tx, work, response, sentCursor, link, afterwards }) => {
      if (!response.reset || link.cursor !== sentCursor) return work();
      const settled = tx.objectStore('settled');
      const [positions, records] = await Promise.all([settled.getAllKeys(), settled.getAll()]);
      await work();
      for (const [index, position] of positions.entries()) {
        await tx.objectStore('outbox').delete(position);
        await settled.put(records[index] as never, position);
      }
      afterwards(async (second) => {
        const rows = await second.objectStore('replica').getAll();
        await startAfresh(second, link, link.siteId);
        await Promise.all(rows.map((row) => second.objectStore('replica').put(row)));
      });
    }),
  },
};
