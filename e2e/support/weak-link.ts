export type Direction = 'up' | 'down';

export interface Flicker {
  onMs: number;
  everyMs: number;
  /**
   * What the loss of signal does to a connection. `reset`: it fails at once. `stall`: it goes
   * silent, and carries on with the signal. `blackhole`: it goes silent for good.
   */
  gap: 'reset' | 'stall' | 'blackhole';
}

export interface LinkShape {
  /** In each direction, shared by all connections. */
  bitsPerSecond?: number;
  roundTripMs?: number;
  /** Each period begins with its signal. */
  flicker?: Flicker;
}

export interface Ends {
  /** `null` is the end of that direction's stream. */
  deliver(direction: Direction, bytes: Uint8Array | null): void;
  reset(): void;
}

export interface Connection {
  send(direction: Direction, bytes: Uint8Array | null): void;
  /** Drops whatever is still on its way. */
  close(): void;
}

interface Packet {
  bytes: Uint8Array | null;
  dueMs: number;
}

interface Flow extends Record<Direction, Packet[]> {
  ends: Ends;
}

/** A radio link with no clock or socket of its own, so that it runs on real or virtual time. */
export class WeakLink {
  /** The bytes that have crossed it. */
  readonly carried = { up: 0, down: 0 };
  /** How long it has had signal. */
  signalMs = 0;
  #shape: LinkShape = {};
  #shapedAtMs = 0;
  #nowMs = 0;
  readonly #flows = new Set<Flow>();

  reshape(shape: LinkShape): void {
    this.#shape = shape;
    this.#shapedAtMs = this.#nowMs;
  }

  get hasSignal(): boolean {
    const { flicker } = this.#shape;
    return !flicker || (this.#nowMs - this.#shapedAtMs) % flicker.everyMs < flicker.onMs;
  }

  connect(ends: Ends): Connection {
    const flow: Flow = { ends, up: [], down: [] };
    const openAtMs = this.#nowMs + (this.#shape.roundTripMs ?? 0);
    this.#flows.add(flow);
    return {
      send: (direction, bytes) => {
        const dueMs = Math.max(this.#nowMs, openAtMs) + (this.#shape.roundTripMs ?? 0) / 2;
        flow[direction].push({ bytes, dueMs });
      },
      close: () => this.#flows.delete(flow),
    };
  }

  advance(ms: number): void {
    this.#nowMs += ms;
    if (this.hasSignal) {
      this.signalMs += ms;
      const budget = ((this.#shape.bitsPerSecond ?? Infinity) * ms) / 8000;
      this.#carry('up', budget);
      this.#carry('down', budget);
      return;
    }
    const gap = this.#shape.flicker?.gap;
    if (gap === 'stall') return;
    const lost = [...this.#flows];
    this.#flows.clear();
    if (gap === 'reset') for (const { ends } of lost) ends.reset();
  }

  /** Shares the budget evenly between the connections that have something to send. */
  #carry(direction: Direction, budget: number): void {
    const isReady = (flow: Flow): boolean => (flow[direction][0]?.dueMs ?? Infinity) <= this.#nowMs;
    for (let left = budget; left > 0; ) {
      const ready = [...this.#flows].filter(isReady);
      if (ready.length === 0) return;
      const share = Math.ceil(left / ready.length);
      for (const flow of ready) {
        const moved = take(flow[direction], share);
        left -= moved?.length ?? 0;
        this.carried[direction] += moved?.length ?? 0;
        flow.ends.deliver(direction, moved);
      }
    }
  }
}

function take(queue: Packet[], most: number): Uint8Array | null {
  const [packet] = queue;
  if (!packet?.bytes || packet.bytes.length <= most) return queue.shift()?.bytes ?? null;
  const { bytes } = packet;
  packet.bytes = bytes.subarray(most);
  return bytes.subarray(0, most);
}

/** The links that the tests and the benchmarks hold the tablet to. */
export const SLOW: LinkShape = { bitsPerSecond: 50_000, roundTripMs: 100 };
export const GAPS = ['reset', 'stall', 'blackhole'] as const;

export function flickering(gap: Flicker['gap']): LinkShape {
  return { ...SLOW, flicker: { onMs: 3000, everyMs: 20_000, gap } };
}
