import { X509Certificate } from 'node:crypto';
import type { Socket } from 'node:net';
import { createServer } from 'node:tls';
import type { Logger } from 'pino';
import type { Certificates } from './certificates.ts';

const HANDSHAKE_RECORD = 0x16;
const HANDSHAKE_TIMEOUT_MS = 30_000;
const LOOK_EVERY_MS = 10_000;

export interface Tls {
  /** Passes a connection on, decrypted if it speaks TLS and as it is if it does not. */
  accept(socket: Socket): void;
  expiresAtMs(): number;
  stop(): void;
}

/**
 * Speaks TLS with whatever certificate is current. Plain HTTP shares the port, since a tablet must
 * fetch the CA before it can trust anything, and since people leave out the https://.
 */
export async function terminateTls(
  certificates: Certificates,
  pass: (socket: Socket) => void,
  logger: Logger,
  lookEveryMs = LOOK_EVERY_MS,
): Promise<Tls> {
  let served = await certificates.current(Date.now());
  const options = { handshakeTimeout: HANDSHAKE_TIMEOUT_MS, ALPNProtocols: ['http/1.1'] };
  const server = createServer({ ...served, ...options }, pass);
  server.on('tlsClientError', (_, socket) => socket.destroy());

  let lastFault: string | undefined;
  async function renew(): Promise<void> {
    try {
      const current = await certificates.current(Date.now());
      lastFault = undefined;
      if (current.cert === served.cert) return;
      server.setSecureContext(current);
      served = current;
      logger.info('serving a renewed certificate');
    } catch (error) {
      const fault = (error as Error).message;
      if (fault !== lastFault) logger.error({ fault }, 'still serving the last good certificate');
      lastFault = fault;
    }
  }
  const timer = setInterval(renew, lookEveryMs).unref();

  return {
    accept(socket) {
      const giveUp = setTimeout(() => socket.destroy(), HANDSHAKE_TIMEOUT_MS).unref();
      socket.once('readable', () => {
        clearTimeout(giveUp);
        const first: Buffer | null = socket.read();
        if (!first) return void socket.destroy();
        socket.unshift(first);
        if (first[0] === HANDSHAKE_RECORD) server.emit('connection', socket);
        else pass(socket);
      });
    },
    expiresAtMs: () => Date.parse(new X509Certificate(served.cert).validTo),
    stop: () => clearInterval(timer),
  };
}
