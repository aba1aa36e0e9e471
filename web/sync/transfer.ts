import type { Endpoint, ResultOf } from '../../shared/api/endpoint.ts';
import { Problem } from '../../shared/api/problems.ts';
import { joinBytes } from '../../shared/bytes.ts';
import { SECOND_MS } from '../../shared/time.ts';
import { type CallInput, call, type Fetch } from '../api/call.ts';
import { findSignal } from './find-signal.ts';
import type { Loss, Pace, Timing } from './pace.ts';
import type { Timer } from './timer.ts';

/** A link that drops a ping or two is only lossy. One that was dead for longer has had a gap. */
const GAP_MS = 1500;
/** From something between the tablet and the server, these say nothing of what was sent. */
const NOT_THE_SERVER = [408, 429, 502, 503, 504];

export interface Line {
  fetch?: Fetch;
  timer: Timer;
  pace: Pace;
  /** Ends the call at once. */
  signal?: AbortSignal;
  /** Resolves when other work wants the link. From then on, the call is ended once it is overdue. */
  wanted?: Promise<void>;
}

/**
 * `failed`: the server answered with an error. `lost`: it did not answer, and may or may not have
 * acted. `cut_off`: the same, but the signal is known to be back. `gave_way`: the tablet ended it.
 * `later`: the server is full, or this tablet is over a limit. Neither link nor work is at fault.
 */
export type Failure = 'refused' | 'later' | 'failed' | 'lost' | 'cut_off' | 'gave_way';

export interface Answered<Result> extends Timing {
  result: Result;
  /** Of the response's body, unzipped. */
  length: number;
}

/**
 * Calls `onDead` when a call has been silent for too long, or when the link has had a gap and is
 * back while the call is not (T14). Gives the function that ends the watch.
 */
function watchSilence(
  line: Line,
  { uploadBytes, overdueMs }: { uploadBytes: number; overdueMs: number },
  onDead: (failure: Failure) => void,
): () => void {
  const { fetch, timer, pace } = line;
  const cancelTimeOut = timer.after(pace.patienceMs(uploadBytes), () => onDead('lost'));
  let cancelCheck: () => void;

  function checkAfter(ms: number): void {
    cancelCheck = timer.after(ms, () => {
      cancelCheck = findSignal({ fetch, timer, eager: true }, (deadMs) =>
        deadMs >= GAP_MS ? onDead('cut_off') : checkAfter(2 * ms),
      );
    });
  }

  checkAfter(overdueMs);
  return () => {
    cancelTimeOut();
    cancelCheck();
  };
}

async function readBody({ body }: Response, onChunk: () => void): Promise<Uint8Array<ArrayBuffer>> {
  const reader = body?.getReader();
  const chunks: Uint8Array[] = [];
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    chunks.push(chunk.value);
    onChunk();
  }
  return joinBytes(chunks);
}

function failureOf(error: unknown, status: number): Failure {
  const code = error instanceof Problem && error.code;
  if (code === 'unknown_tablet') return 'refused';
  if (code === 'no_room' || code === 'too_many_attempts') return 'later';
  return status >= 400 && !NOT_THE_SERVER.includes(status) ? 'failed' : 'lost';
}

/** One call that is never timed out while its response is moving. The pace learns of a loss. */
export function transfer<E extends Endpoint>(
  line: Line,
  endpoint: E,
  input: CallInput<E>,
  uploadBytes: number,
): Promise<Answered<ResultOf<E>> | Failure> {
  const { fetch: send = fetch, timer, pace, signal, wanted } = line;
  if (signal?.aborted) return Promise.resolve('gave_way');
  const startMs = timer.nowMs();
  const plannedMs = pace.sending();
  const overdueMs = 1.5 * Math.max(plannedMs, SECOND_MS);
  const hangUp = new AbortController();
  const heard = { status: 0, length: 0, linkMs: 0, plannedMs };

  return new Promise((resolve) => {
    let ended = false;
    let stopWatching = (): void => {};
    let cancelGivingWay = (): void => {};

    function end(outcome: Answered<ResultOf<E>> | Failure, loss: Loss = 'reset'): void {
      if (ended) return;
      ended = true;
      stopWatching();
      cancelGivingWay();
      signal?.removeEventListener('abort', giveWay);
      if (outcome === 'lost' || outcome === 'cut_off') pace.lost(loss);
      else if (heard.status === 413 || (outcome === 'gave_way' && !signal?.aborted))
        pace.slowDown();
      if (typeof outcome === 'string') hangUp.abort();
      resolve(outcome);
    }

    function giveWay(): void {
      end('gave_way');
    }

    function watch(bytesToGo = 0): void {
      stopWatching();
      if (ended) return;
      stopWatching = watchSilence(line, { uploadBytes: bytesToGo, overdueMs }, (failure) =>
        end(failure, failure === 'lost' ? 'timed_out' : 'silent'),
      );
    }

    const watched: Fetch = async (path, init) => {
      const response = await send(path, init);
      watch();
      const body = await readBody(response, watch);
      const { status, headers } = response;
      const serverMs = Number(/app;dur=(\d+)/.exec(headers.get('Server-Timing') ?? '')?.[1] ?? 0);
      const linkMs = Math.max(0, timer.nowMs() - startMs - serverMs);
      Object.assign(heard, { status, length: body.length, linkMs });
      return new Response(body.length > 0 ? body : null, { status, headers });
    };

    watch(uploadBytes);
    signal?.addEventListener('abort', giveWay);
    wanted?.then(() => {
      const leftMs = startMs + overdueMs - timer.nowMs();
      if (!ended) cancelGivingWay = timer.after(Math.max(0, leftMs), giveWay);
    });
    call(endpoint, { ...input, fetch: watched, signal: hangUp.signal }).then(
      (result) => end({ result, ...heard }),
      (error: unknown) => end(failureOf(error, heard.status)),
    );
  });
}
