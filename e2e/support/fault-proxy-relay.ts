import { connect, type Socket } from 'node:net';
import { type LinkShape, WeakLink } from './weak-link.ts';

const TICK_MS = 5;

export interface Relay {
  link: WeakLink;
  /** Carries a connection's bytes, headers and all, over the link. */
  accept(client: Socket): void;
  stop(): void;
}

/** Runs a weak link on real time, between accepted sockets and a port on loopback. */
export function startRelay(port: number, shape: LinkShape): Relay {
  const link = new WeakLink();
  link.reshape(shape);
  let lastMs = performance.now();
  // A late tick is made up in small steps, so that a busy machine does not move a gap's edges.
  const ticking = setInterval(() => {
    for (; lastMs + TICK_MS <= performance.now(); lastMs += TICK_MS) link.advance(TICK_MS);
  }, TICK_MS);

  function accept(client: Socket): void {
    const server = connect({ host: '127.0.0.1', port, noDelay: true });
    const connection = link.connect({
      deliver(direction, bytes) {
        const socket = direction === 'up' ? server : client;
        if (bytes) socket.write(bytes);
        else socket.end();
      },
      reset: () => client.resetAndDestroy(),
    });
    client.on('data', (bytes) => connection.send('up', bytes));
    client.on('end', () => client.destroy());
    client.on('close', () => {
      connection.close();
      server.destroy();
    });
    server.on('data', (bytes) => connection.send('down', bytes));
    server.on('close', () => connection.send('down', null));
    server.on('error', () => {});
  }

  return { link, accept, stop: () => clearInterval(ticking) };
}
