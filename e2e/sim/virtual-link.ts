import { gunzipSync, gzipSync } from 'node:zlib';
import { PING_PATH } from '../../shared/sync/ping.ts';
import type { Fetch } from '../../web/api/call.ts';
import type { Timer } from '../../web/sync/timer.ts';
import { type Connection, type Direction, WeakLink } from '../support/weak-link.ts';
import { Random } from './random.ts';
import { Scheduler } from './scheduler.ts';

const STEP_MS = 10;
/** As measured between Chromium and the server. */
const HEADER_BYTES = { request: 600, response: 900, pong: 120 };

export interface Call {
  atMs: number;
  path: string;
  /** Unzipped. */
  body: Buffer;
}

/** A connection, and the call that is using it. */
interface Line {
  connection: Connection;
  onBytes(direction: Direction, count: number): void;
  onReset(): void;
}

/**
 * A browser's `fetch` and timers on virtual time, over a weak link to a real server. Time stands
 * still while the server or the store is at work, so a run is the same on any machine.
 */
export class VirtualLink {
  readonly link = new WeakLink();
  readonly scheduler = new Scheduler(new Random(0), () => {});
  /** Every call that reached the server, and the times of all pings that were sent. */
  readonly calls: Call[] = [];
  readonly pingsAtMs: number[] = [];
  /** Such a call arrives, and is never answered. */
  hangs = (_call: Call): boolean => false;
  nowMs = 0;
  readonly #server: Fetch;
  readonly #timers = new Set<{ dueMs: number; run(): void }>();
  readonly #idle = new Set<Line>();

  constructor(server: Fetch) {
    this.#server = server;
  }

  readonly timer: Timer = {
    nowMs: () => this.nowMs,
    after: (ms, run) => {
      const timer = { dueMs: this.nowMs + ms, run };
      this.#timers.add(timer);
      return () => this.#timers.delete(timer);
    },
  };

  /** Gives how long it took, or Infinity if it has not happened within `limitMs`. */
  async until(isDone: () => unknown, limitMs: number): Promise<number> {
    const startMs = this.nowMs;
    for (await this.scheduler.quiet(); !isDone(); await this.scheduler.quiet()) {
      if (this.nowMs - startMs >= limitMs) return Infinity;
      this.nowMs += STEP_MS;
      this.link.advance(STEP_MS);
      for (const timer of [...this.#timers])
        if (timer.dueMs <= this.nowMs && this.#timers.delete(timer)) timer.run();
    }
    return this.nowMs - startMs;
  }

  async wait(ms: number): Promise<void> {
    await this.until(() => false, ms);
  }

  #takeLine(): Line {
    for (const line of this.#idle) if (this.#idle.delete(line)) return line;
    const line: Line = {
      connection: this.link.connect({
        deliver: (direction, bytes) => line.onBytes(direction, bytes?.length ?? 0),
        reset: () => this.#idle.delete(line) || line.onReset(),
      }),
      onBytes() {},
      onReset() {},
    };
    return line;
  }

  /** The response, and its size on the wire. */
  async #answer(path: string, init: RequestInit, body: Buffer) {
    if (path === PING_PATH) return { status: 204, text: '', head: HEADER_BYTES.pong, zipped: 0 };
    const isZipped = new Headers(init.headers).has('Content-Encoding');
    const call = { atMs: this.nowMs, path, body: isZipped ? gunzipSync(body) : body };
    this.calls.push(call);
    if (this.hangs(call)) return undefined;
    const response = await this.#server(path, { ...init, signal: undefined });
    const [{ status }, text] = [response, await response.text()];
    return { status, text, head: HEADER_BYTES.response, zipped: gzipSync(text).length };
  }

  readonly fetch: Fetch = (path, init) =>
    new Promise((resolve, reject) => {
      if (path === PING_PATH) this.pingsAtMs.push(this.nowMs);
      const line = this.#takeLine();
      const body = Buffer.from((init.body ?? '') as string);
      let stream: ReadableStreamDefaultController<Uint8Array> | undefined;
      const fail = (): void => {
        line.connection.close();
        stream?.error(new TypeError('Failed to fetch'));
        reject(new TypeError('Failed to fetch'));
      };
      line.onReset = fail;
      init.signal?.addEventListener('abort', fail);

      const respond = async (): Promise<void> => {
        const answer = await this.#answer(path, init, body);
        if (!answer) return;
        const { status, head, zipped } = answer;
        const text = Buffer.from(answer.text);
        let [arrived, given] = [-head, 0];
        line.onBytes = (_, count) => {
          arrived += count;
          if (arrived < 0) return;
          if (!stream) {
            const start = (controller: typeof stream): unknown => (stream = controller);
            const readable = new ReadableStream({ start });
            resolve(new Response(zipped > 0 ? readable : null, { status }));
          }
          const reached = zipped > 0 ? Math.floor((text.length * arrived) / zipped) : 0;
          if (reached > given) stream?.enqueue(text.subarray(given, reached));
          given = reached;
          if (arrived < zipped) return;
          stream?.close();
          init.signal?.removeEventListener('abort', fail);
          this.#idle.add(line);
        };
        line.connection.send('down', new Uint8Array(head + zipped));
      };

      let toGo = HEADER_BYTES.request + body.length;
      line.onBytes = (_, count) => {
        toGo -= count;
        if (toGo === 0) this.scheduler.spawn(this.scheduler.hold(respond()));
      };
      line.connection.send('up', new Uint8Array(toGo));
    });
}
