import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { type AddressInfo, createServer as createTcpServer, type Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { type Relay, startRelay } from './fault-proxy-relay.ts';
import type { LinkShape, WeakLink } from './weak-link.ts';

const HOST = '127.0.0.1';

export type Fault =
  // The server never sees these requests.
  | { kind: 'status'; status: number }
  | { kind: 'html' }
  | { kind: 'hang' }
  // The server handles these in full; the fault strikes the response.
  | { kind: 'cut-body' }
  | { kind: 'drop-response' }
  | { kind: 'hold-response' }
  | { kind: 'latency'; delayMs: number };

export type SeenRequest = { method: string; path: string; body: string };

export type Injection = {
  /** How many times the fault has struck. */
  readonly count: number;
  /** Resolves at the first strike: for a fault of the response, after the server has answered. */
  struck: Promise<void>;
  /** Ends the fault: held responses go on their way, and hung requests are cut. */
  release(): void;
};

export type FaultProxy = {
  url: string;
  /** How many requests passed untouched, and how many met each fault. */
  counts: Partial<Record<Fault['kind'] | 'passed', number>>;
  /** Applies a fault to the next `times` matching requests (default 1). The oldest match wins. */
  inject(fault: Fault, when?: { match?(seen: SeenRequest): boolean; times?: number }): Injection;
  /** From now on every byte crosses a link of this shape. The first call cuts open connections. */
  shape(shape: LinkShape): WeakLink;
  /** Cuts open connections and stops listening, as a server that is down. */
  refuse(): Promise<void>;
  /** Releases every fault, and listens again at the same address. */
  pass(): Promise<void>;
  close(): Promise<void>;
};

type Rule = {
  fault: Fault;
  match(seen: SeenRequest): boolean;
  left: number;
  strike(): void;
  released: Promise<void>;
  release(): void;
};

/** Listens on loopback in front of a server on loopback. It buffers, so it suits no endless stream. */
export async function startFaultProxy(serverUrl: string): Promise<FaultProxy> {
  const target = new URL(serverUrl);
  if (![HOST, 'localhost'].includes(target.hostname)) {
    throw new Error(`The fault proxy serves only loopback, not ${target.hostname}.`);
  }
  const rules: Rule[] = [];
  const counts: FaultProxy['counts'] = {};
  const tally = (kind: keyof typeof counts): void => {
    counts[kind] = (counts[kind] ?? 0) + 1;
  };

  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await buffer(incoming);
    const text = String(incoming.headers['content-encoding'] === 'gzip' ? gunzipSync(body) : body);
    const seen = { method: incoming.method ?? '', path: incoming.url ?? '', body: text };
    const rule = rules.find(({ left, match }) => left > 0 && match(seen));
    const ask = (): Promise<Reply> => forward(Number(target.port), incoming, body);
    if (rule) {
      rule.left--;
      return misbehave(rule, ask, response);
    }
    const reply = await ask();
    tally('passed');
    send(response, reply);
  }

  const http = createServer({ keepAliveTimeout: 75_000 }, (incoming, response) => {
    handle(incoming, response).catch(() => response.destroy());
  });
  const sockets = new Set<Socket>();
  let relay: Relay | undefined;
  const proxy = createTcpServer({ noDelay: true, allowHalfOpen: true }, (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket)).on('error', () => socket.destroy());
    if (relay) relay.accept(socket);
    else http.emit('connection', socket);
  });
  await Promise.all([http, proxy].map((each) => once(each.listen(0, HOST), 'listening')));
  const { port } = proxy.address() as AddressInfo;

  function shape(linkShape: LinkShape): WeakLink {
    if (!relay) for (const socket of sockets) socket.destroy();
    relay ??= startRelay((http.address() as AddressInfo).port, linkShape);
    relay.link.reshape(linkShape);
    return relay.link;
  }

  function inject(...[fault, when]: Parameters<FaultProxy['inject']>): Injection {
    const [struck, released] = [latch(), latch()];
    const rule: Rule = {
      fault,
      match: when?.match ?? (() => true),
      left: when?.times ?? 1,
      strike() {
        injection.count++;
        tally(fault.kind);
        struck.open();
      },
      released: released.opened,
      release() {
        rule.left = 0;
        released.open();
      },
    };
    const injection = { count: 0, struck: struck.opened, release: rule.release };
    rules.push(rule);
    return injection;
  }

  async function refuse(): Promise<void> {
    if (!proxy.listening) return;
    const closed = once(proxy.close(), 'close');
    for (const socket of sockets) socket.destroy();
    await closed;
  }

  async function pass(): Promise<void> {
    for (const rule of rules.splice(0)) rule.release();
    if (!proxy.listening) await once(proxy.listen(port, HOST), 'listening');
  }

  async function close(): Promise<void> {
    await refuse();
    relay?.stop();
    http.close().closeAllConnections();
  }

  return { url: `http://${HOST}:${port}`, counts, inject, shape, refuse, pass, close };
}

type Reply = { status: number; headers: IncomingMessage['headers']; body: Buffer };

async function misbehave(
  { fault, strike, released }: Rule,
  ask: () => Promise<Reply>,
  response: ServerResponse,
): Promise<void> {
  if (fault.kind === 'hang') {
    strike();
    await released;
    return drop(response);
  }
  const reply = madeUpReply(fault) ?? (await ask());
  strike();
  if (fault.kind === 'drop-response') return drop(response);
  if (fault.kind === 'cut-body') {
    const half = reply.body.subarray(0, Math.floor(reply.body.length / 2));
    response.writeHead(reply.status, reply.headers).write(half, () => response.destroy());
    return;
  }
  if (fault.kind === 'hold-response') await released;
  if (fault.kind === 'latency') await sleep(fault.delayMs);
  send(response, reply);
}

function madeUpReply(fault: Fault): Reply | undefined {
  if (fault.kind === 'status') return { status: fault.status, headers: {}, body: Buffer.alloc(0) };
  if (fault.kind !== 'html') return undefined;
  const body = Buffer.from('<!doctype html><title>Sign in to this network</title>');
  return { status: 200, headers: { 'content-type': 'text/html' }, body };
}

async function forward(port: number, incoming: IncomingMessage, body: Buffer): Promise<Reply> {
  const { method, url: path, headers } = incoming;
  const outgoing = request({ host: HOST, port, method, path, headers, agent: false }).end(body);
  const [reply] = (await once(outgoing, 'response')) as [IncomingMessage];
  return { status: reply.statusCode ?? 502, headers: reply.headers, body: await buffer(reply) };
}

function send(response: ServerResponse, { status, headers, body }: Reply): void {
  response.writeHead(status, headers).end(body);
}

/**
 * Chromium silently repeats a request whose reused connection closes with no byte of an answer,
 * which would hide the fault from the app. A few bytes that are not HTTP prevent that.
 */
function drop(response: ServerResponse): void {
  response.socket?.end('lost in transit');
}

function latch(): { opened: Promise<void>; open(): void } {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
