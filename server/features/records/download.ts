import { MAX_EXPORTS_AT_ONCE } from '../../../shared/records/api.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import type { Deps } from '../../platform/deps.ts';
import { attachment } from '../../platform/http/attachment.ts';
import { TryLater } from '../../platform/http/try-later.ts';

/** A reader that takes nothing for this long gives up its place. */
export const STALL_MS = 2 * MINUTE_MS;

/** A file, made as it is read. Whatever would refuse it is thrown before the first piece. */
export type Pieces = AsyncGenerator<string | Uint8Array>;

export function bytesOf(piece: string | Uint8Array): Uint8Array {
  return typeof piece === 'string' ? Buffer.from(piece) : piece;
}

interface Download {
  name: string;
  mediaType: string;
  pieces: Pieces;
}

let underWay = 0;

/** Sends a file at its reader's pace. A failure cuts the connection, so no part looks whole. */
export async function download(
  { logger }: Pick<Deps, 'logger'>,
  method: string,
  { name, mediaType, pieces }: Download,
): Promise<Response> {
  const headers = {
    'Content-Type': mediaType === 'text/csv' ? 'text/csv; charset=utf-8' : mediaType,
    'Content-Disposition': attachment(name),
    // Node's CompressionStream queues thousands of pieces, which would undo the back-pressure.
    'Cache-Control': 'no-store, no-transform',
  };
  if (method === 'HEAD') return new Response(null, { headers });
  if (underWay >= MAX_EXPORTS_AT_ONCE) {
    throw new TryLater(
      'too_many_attempts',
      30,
      `${MAX_EXPORTS_AT_ONCE} exports are under way. Try again when one has finished.`,
    );
  }

  underWay += 1;
  let ended = false;
  let stall: NodeJS.Timeout | undefined;
  async function end(): Promise<void> {
    if (ended) return;
    ended = true;
    clearTimeout(stall);
    // This waits for the step in hand, so that abandoned work still counts against the limit.
    await pieces.return(undefined).finally(() => {
      underWay -= 1;
    });
  }

  let first: IteratorResult<string | Uint8Array> | undefined = await pieces
    .next()
    .catch(async (error) => {
      await end();
      throw error;
    });

  async function pull(stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    async function cut(error: unknown): Promise<void> {
      logger.error({ err: error, name }, 'an export was cut short');
      await end();
      stream.error(new Error('The export was cut short'));
    }
    clearTimeout(stall);
    try {
      const step = first ?? (await pieces.next());
      first = undefined;
      if (ended) return;
      if (step.done) return await end().then(() => stream.close());
      stall = setTimeout(() => cut(new Error('Its reader stalled')), STALL_MS).unref();
      stream.enqueue(bytesOf(step.value));
    } catch (error) {
      await cut(error);
    }
  }
  return new Response(new ReadableStream({ pull, cancel: end }), { headers });
}
