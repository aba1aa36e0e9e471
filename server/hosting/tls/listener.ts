import { once } from 'node:events';
import {
  createServer as createHttpServer,
  type RequestListener,
  type ServerResponse,
} from 'node:http';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import type { Logger } from 'pino';
import { UserError } from '../../platform/user-error.ts';
import { waitFor } from '../../platform/wait-for.ts';
import type { Certificates } from './certificates.ts';
import { type Tls, terminateTls } from './terminate.ts';

/** With the database's own wait, this is within the 30 s that the systemd and Compose files allow. */
const GRACE_MS = 10_000;
/** Longer than a proxy's usual 60 s, so that it never reuses a connection as this side closes it. */
const KEEP_ALIVE_MS = 75_000;

const LISTEN_ADVICE: Record<string, string> = {
  EADDRINUSE: 'another program is using it',
  EACCES: 'this user may not',
  EADDRNOTAVAIL: 'this machine has no such address',
};

export interface Place {
  port: number;
  /** Without it, every address of the machine. */
  listen: string | undefined;
}

export interface Listener {
  port: number;
  tls: Tls | undefined;
  /** Takes no more connections, lets the requests under way finish, and then closes the rest. */
  stop(): Promise<void>;
}

/**
 * In HTTP/1.0, which nginx speaks unless told otherwise, closing the connection is how a response ends.
 * One that is cut short must reset it, or half a file would pass for a whole. Node cannot reset TLS.
 */
function resetIfCut(response: ServerResponse): void {
  const { socket } = response;
  if (response.req.httpVersion !== '1.0' || !socket || 'encrypted' in socket) return;
  const destroy = response.destroy.bind(response);
  response.destroy = (error) => {
    if (!socket.destroyed && !response.writableEnded) socket.resetAndDestroy();
    return destroy(error);
  };
}

export async function startListener(
  { port, listen }: Place,
  handle: RequestListener,
  logger: Logger,
  certificates?: Certificates,
): Promise<Listener> {
  const sockets = new Set<Socket>();
  const underWay = new Set<ServerResponse>();
  const http = createHttpServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    underWay.add(response);
    response.once('close', () => underWay.delete(response));
    if (!front.listening) response.shouldKeepAlive = false;
    resetIfCut(response);
    handle(request, response);
  });
  const pass = (socket: Socket): void => void http.emit('connection', socket);
  const tls = certificates && (await terminateTls(certificates, pass, logger));

  const front = createServer({ noDelay: true, allowHalfOpen: true }, (socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket)).on('error', () => socket.destroy());
    (tls?.accept ?? pass)(socket);
  });
  await once(front.listen(port, listen), 'listening').catch(
    ({ code = '', message }: NodeJS.ErrnoException) => {
      tls?.stop();
      throw new UserError(
        `Cannot listen on port ${port} of ${listen ?? 'this machine'}: ${LISTEN_ADVICE[code] ?? message}. See --help for choosing another.`,
      );
    },
  );
  // Node times out slow requests only on a server that has said this.
  http.emit('listening');

  return {
    port: (front.address() as AddressInfo).port,
    tls,
    async stop() {
      front.close();
      tls?.stop();
      for (const response of underWay) response.shouldKeepAlive = false;
      await waitFor(() => underWay.size === 0 || undefined, GRACE_MS);
      http.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
