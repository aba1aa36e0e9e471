import { gunzipSync } from 'node:zlib';
import { PING_PATH } from '../../shared/sync/ping.ts';
import type { Fetch } from '../../web/api/call.ts';
import type { Flicker } from '../support/weak-link.ts';
import type { Environment } from './environment.ts';
import type { Process } from './scheduler.ts';
import type { Reply } from './seams.ts';
import type { SimServer } from './server.ts';

export interface Networked extends Environment {
  server: SimServer;
  replied(reply: Reply): void;
}

/** Gzip makes rows and receipts about five times smaller. */
const ZIP = 5;
const BLACKHOLE_TICKS = 250;
const WIRE: Process = { name: 'wire' };
const PORTAL: Reply = { status: 200, text: '<html>Sign in to the guest network</html>' };

/** Unzipped here, so that the server's faults can tell which requests a call holds. */
export function unzipped({ method, headers, body }: RequestInit): RequestInit {
  const plain = new Headers(headers);
  if (!plain.has('Content-Encoding')) return { method, headers, body };
  plain.delete('Content-Encoding');
  return { method, headers: plain, body: gunzipSync(body as ArrayBuffer).toString() };
}

/** The network between one tablet, or the console, and the server. */
export class Network {
  offline = false;
  /** Calls that may yet reach the server, whether or not anyone waits for their answer. */
  underWay = 0;
  readonly #world: Networked;
  /** The messages on their way, in the order they set out. */
  readonly #travelling: object[] = [];

  #gap: { kind: Flicker['gap']; ended: Promise<void>; end(): void } | undefined;
  /** How many gaps have killed the connections that were open. */
  #cuts = 0;
  /** The tick at which all that has been sent will have crossed. */
  #freeAtTick = 0;

  constructor(world: Networked) {
    this.#world = world;
  }

  /** Unlike `offline`, this also affects calls that are under way. */
  beginGap(kind: Flicker['gap']): void {
    if (this.#gap) return;
    let end = (): void => {};
    const ended = new Promise<void>((resolve) => (end = resolve));
    this.#gap = { kind, ended, end };
    if (kind !== 'stall') this.#cuts++;
  }

  endGap(): void {
    this.#gap?.end();
    this.#gap = undefined;
  }

  /** Waits for the bytes to cross, behind others. Says whether the connection lived through it. */
  async #cross(bytes: number, cutsAtStart: number): Promise<boolean> {
    const world = this.#world;
    const { tick } = world.scheduler;
    const ticks = world.faultsOn ? Math.floor(bytes / world.config.bytesPerTick) : 0;
    if (ticks > 0) {
      world.count('fault', 'message held up by low bandwidth');
      this.#freeAtTick = Math.max(this.#freeAtTick, tick) + ticks;
      await world.scheduler.waitToRun(
        WIRE,
        `has carried ${Math.round(bytes)} bytes`,
        this.#freeAtTick - tick,
      );
    }
    const gap = this.#gap;
    if (!gap && this.#cuts === cutsAtStart) return true;
    world.count('fault', `call met a gap in the signal${gap ? `: ${gap.kind}` : ''}`);
    if (gap?.kind === 'stall') await gap.ended;
    // The console and the follower time out by the real clock, so the wire ends the wait for them.
    if (gap?.kind === 'blackhole')
      await world.scheduler.waitToRun(WIRE, 'gives up a dead connection', BLACKHOLE_TICKS);
    return gap?.kind === 'stall' && this.#cuts === cutsAtStart;
  }

  #counted<T>(call: Promise<T>): Promise<T> {
    this.underWay++;
    return call.finally(() => this.underWay--);
  }

  async #travel(process: Process, label: string): Promise<void> {
    const world = this.#world;
    const message = {};
    const delayed = world.injects('message delayed', world.config.delayRate);
    this.#travelling.push(message);
    await world.scheduler.waitToRun(
      process,
      label,
      delayed ? world.random.between('ticks of delay', 20, 150) : 0,
    );
    const place = this.#travelling.indexOf(message);
    if (place > 0) world.count('fault', 'message reordered');
    this.#travelling.splice(place, 1);
  }

  async #deliver(name: string, path: string, init: RequestInit): Promise<Reply | undefined> {
    await this.#travel(WIRE, `delivers ${init.method} ${path.split('?')[0]} from ${name}`);
    const reply = await this.#world.server.handle(name, path, init);
    if (reply) this.#world.replied(reply);
    return reply;
  }

  async #roundTrip(name: string, path: string, sent: RequestInit): Promise<Reply | undefined> {
    const world = this.#world;
    const injects = (fault: string): boolean => world.injects(fault, world.config.lossRate / 2);
    const [init, cuts] = [unzipped(sent), this.#cuts];
    const deliverUnawaited = (): void =>
      world.scheduler.spawn(this.#counted(this.#deliver(name, path, init)));
    if (this.offline && world.injects('call made with no signal', 1)) return undefined;
    // The true zipped size varies with the log's hashes, which depend on a random key.
    const bytes =
      Buffer.byteLength((init.body ?? '') as string) / (init.body === sent.body ? 1 : ZIP);
    if (!(await this.#cross(bytes, cuts))) return undefined;
    if (injects('request dropped')) return undefined;
    if (path === PING_PATH) return { status: 204, text: '' };
    if (injects('portal page in place of the server')) return PORTAL;
    if (injects('request duplicated')) deliverUnawaited();
    if (injects('time-out with the request still on its way')) return void deliverUnawaited();

    const reply = await this.#deliver(name, path, init);
    if (!reply || world.injects('response dropped', world.config.lossRate)) return undefined;
    if (!(await this.#cross(reply.text.length / ZIP, cuts))) return undefined;
    await this.#travel(WIRE, `brings ${reply.status} to ${name}`);
    return injects('response cut short') ? { ...reply, text: reply.text.slice(0, -9) } : reply;
  }

  fetchFor(process: Process, onReply?: (reply: Reply) => void): Fetch {
    return async (path, init) => {
      const reply = await this.#counted(this.#roundTrip(process.name, path, init));
      await this.#world.scheduler.waitToRun(process, reply ? 'has a response' : 'has no response');
      if (!reply) throw new TypeError('Failed to fetch');
      onReply?.(reply);
      return new Response(reply.text || null, { status: reply.status });
    };
  }
}
