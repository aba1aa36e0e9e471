import type { BodyOf } from '../../../shared/api/endpoint.ts';
import { Problem, type ProblemCode } from '../../../shared/api/problems.ts';
import { loadPhoto } from '../../../shared/photos/api.ts';
import { loadRequests, type OutboxFile, outboxFileSchema } from '../../../shared/protocol/api.ts';
import { type HeardOf, MAX_GIVEN_BACK, MAX_HEARD_OF } from '../../../shared/protocol/given-back.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { call } from '../../api/call.ts';
import { inBatches } from '../shell/batches.ts';

/** Under the longest text that a browser can hold. */
export const MAX_FILE_MB = 500;

export type FileFault = 'tooLarge' | 'damaged' | 'notOutbox';

export async function readOutboxFile(file: Blob): Promise<OutboxFile | FileFault> {
  if (file.size > MAX_FILE_MB * 1_000_000) return 'tooLarge';
  let json: unknown;
  try {
    // Fatal, so that a file saved in another encoding never loads with its notes garbled.
    json = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer()));
  } catch {
    return 'damaged';
  }
  const { data } = outboxFileSchema.safeParse(json);
  return data ?? 'notOutbox';
}

export type Tally = Record<
  Receipt['outcome'] | 'waiting' | 'unreadable' | 'photos' | 'badPhotos',
  number
>;

const FAULTS_OF_CONTENT: ProblemCode[] = [
  'malformed',
  'invalid',
  'too_large',
  'unreadable_file',
  'not_found',
];

function isFaultOfContent(error: unknown): boolean {
  return error instanceof Problem && FAULTS_OF_CONTENT.includes(error.code);
}

/** Without a row, the requests that name it wait and are counted. */
function passOverDamage(error: unknown): void {
  if (!isFaultOfContent(error)) throw error;
}

function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  try {
    return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  } catch {
    throw new Problem('unreadable_file');
  }
}

function timesOf(batch: unknown[], times: OutboxFile['times']): OutboxFile['times'] {
  const ids = batch.map((request) =>
    String((request as { requestId?: unknown } | null)?.requestId),
  );
  return times && Object.fromEntries(ids.flatMap((id) => (times[id] ? [[id, times[id]]] : [])));
}

/** Has the same effect as the tablet sending it (T9), so loading a file twice does no harm. */
export async function loadOutboxFile(
  siteId: string,
  { siteId: madeForId, tablet, requests, times, rows = [], heardOf = [], photos }: OutboxFile,
  onProgress: (done: number, total: number) => void,
): Promise<Tally> {
  const tally = {
    accepted: 0,
    conflict: 0,
    rejected: 0,
    waiting: 0,
    unreadable: 0,
    photos: 0,
    badPhotos: 0,
  };
  const total = requests.length + Object.keys(photos).length;
  let done = 0;
  function count(what: keyof Tally): void {
    tally[what] += 1;
    done += 1;
    onProgress(done, total);
  }

  function load(part: Partial<BodyOf<typeof loadRequests>>): Promise<{ receipts: Receipt[] }> {
    const body = { tablet, siteId: madeForId, requests: [], ...part };
    return call(loadRequests, { params: { siteId }, body });
  }

  // Even with no rows, this has the server say whether it takes this site's work.
  for (const batch of rows.length > 0 ? inBatches(rows, MAX_GIVEN_BACK) : [[]]) {
    await load({ rows: batch }).catch(passOverDamage);
  }

  // Halving finds a request that spoils its batch, so that it holds up no other (T7).
  async function send(batch: unknown[]): Promise<void> {
    try {
      const { receipts } = await load({ requests: batch, times: timesOf(batch, times) });
      for (const index of batch.keys()) count(receipts[index]?.outcome ?? 'waiting');
    } catch (error) {
      if (!isFaultOfContent(error)) throw error;
      if (batch.length === 1) return count('unreadable');
      const half = Math.floor(batch.length / 2);
      await send(batch.slice(0, half));
      await send(batch.slice(half));
    }
  }
  for (const batch of inBatches(requests)) await send(batch);
  for (const batch of inBatches(heardOf as HeardOf[], MAX_HEARD_OF))
    await load({ heardOf: batch }).catch(passOverDamage);

  for (const [sha256, base64] of Object.entries(photos)) {
    try {
      await call(loadPhoto, { params: { siteId, sha256 }, body: fromBase64(base64) });
      count('photos');
    } catch (error) {
      if (!isFaultOfContent(error)) throw error;
      count('badPhotos');
    }
  }
  return tally;
}
