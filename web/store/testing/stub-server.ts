import { canonicalJson, sha256 } from '../../../shared/hash.ts';
import { PROTOCOL } from '../../../shared/protocol/protocol.ts';
import type { Intent, SyncRequest } from '../../../shared/protocol/request.ts';
import type { Change } from '../../../shared/protocol/rows.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import type { Fetch } from '../../api/call.ts';
import type { Database } from '../database.ts';
import type { Photo } from '../photos.ts';
import { saveEnrolment } from '../start-afresh.ts';
import { openTestTablet } from './tablet.ts';

const id = () => crypto.randomUUID();
const round = { id: id(), checklistId: id(), checklistVersion: 1 };
const sectionId = id();

const comment = (text: string): Intent => ({ kind: 'comment', body: { round, sectionId, text } });

export async function photo(number: number): Promise<Photo> {
  const jpeg = new Uint8Array([0xff, 0xd8, 0xff, number]).buffer;
  return { sha256: await sha256(jpeg), jpeg, createdAtMs: number };
}

/** Accepts everything that `fails` lets through, and keeps a list of what it was sent. */
function stubServer() {
  const receipts = new Map<string, Receipt>();
  const server = {
    nowMs: Date.now(),
    changes: [] as Change[],
    /** Each call: its comments' texts, or its photo's hash. */
    calls: [] as string[][],
    accepted: [] as string[],
    fails: (_item: string) => false,
  };

  const fetch: Fetch = async (path, init) => {
    const photoHash = /photos\/(\w+)/.exec(path)?.[1];
    const gzipped = new Headers(init.headers).has('Content-Encoding');
    const sent = new Response(init.body);
    const unzipped = gzipped
      ? new Response(sent.body?.pipeThrough(new DecompressionStream('gzip')))
      : sent;
    const body = photoHash ? { requests: [] } : await unzipped.json();
    const requests: SyncRequest<'comment'>[] = body.requests;
    const items = photoHash ? [photoHash] : requests.map((request) => request.body.text);
    server.calls.push(items);
    if (items.some(server.fails)) return new Response('Failed', { status: 500 });
    server.accepted.push(...items);
    if (photoHash) return Response.json({ sha256: photoHash });

    for (const request of requests) {
      const { requestId } = request;
      const hash = await sha256(canonicalJson(request));
      const receipt = {
        requestId,
        sha256: hash,
        outcome: 'accepted',
        seq: receipts.size + 1,
      } as const;
      receipts.set(requestId, receipts.get(requestId) ?? receipt);
    }
    const reset = body.cursor !== null && !body.cursor.startsWith('at ');
    return Response.json({
      receipts: reset ? [] : requests.map(({ requestId }) => receipts.get(requestId)),
      changes: reset || body.cursor === null ? server.changes : [],
      cursor: `at ${receipts.size}`,
      headSeq: receipts.size,
      more: false,
      reset,
      serverTimeMs: server.nowMs,
      protocol: PROTOCOL,
    });
  };
  return Object.assign(server, { fetch });
}

export async function enrolledTablet(wrap?: (database: Database) => Database) {
  const server = stubServer();
  const tablet = await openTestTablet(server.fetch, wrap);
  const author = { operatorId: id() };
  async function enrol(siteId: string) {
    await saveEnrolment(tablet.store, { deviceId: id(), token: 'token', siteId, name: 'Tablet' });
    await tablet.mirror.settled();
  }
  await enrol('north');
  const say = (texts: string[], photos?: Photo[]) =>
    tablet.record(author, texts.map(comment), photos);
  return { ...tablet, server, enrol, say };
}

/** A disk that can fill up. */
export function fillableDisk() {
  const disk = {
    full: false,
    wrap: (database: Database): Database => ({
      read: database.read,
      write: (stores, work) =>
        database.write(stores, async (tx) => {
          const result = await work(tx);
          if (disk.full) throw new DOMException('The disk is full', 'QuotaExceededError');
          return result;
        }),
    }),
  };
  return disk;
}
