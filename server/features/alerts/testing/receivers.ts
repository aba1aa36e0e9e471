import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import { createServer as createTlsServer, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';

export interface ReceivedPost {
  url: URL;
  headers: Record<string, string>;
  body: string;
}

/** A webhook's receiver on loopback. Set `reply` to change how it answers. */
export async function startReceiver(tls?: ServerOptions) {
  const listener: RequestListener = async (request, response) => {
    const url = new URL(request.url ?? '', receiver.origin);
    const headers = request.headers as Record<string, string>;
    receiver.posts.push({ url, headers, body: await text(request) });
    receiver.reply(response);
  };
  const server = tls ? createTlsServer(tls, listener) : createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const receiver = {
    port,
    origin: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`,
    posts: [] as ReceivedPost[],
    reply: (response: ServerResponse): unknown => response.end('{"errcode":0,"code":0}'),
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return receiver;
}

export const MAIL_ACCOUNT = { user: 'alerts', password: 'a sample mail password' };

/** An SMTP server on loopback, which wants `MAIL_ACCOUNT` and has no mailbox named `gone`. */
export async function startMailServer(options: SMTPServerOptions = {}) {
  const mails: { to: string[]; secure: boolean; raw: string }[] = [];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disabledCommands: options.cert ? [] : ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth({ username, password }, _session, done) {
      const right = username === MAIL_ACCOUNT.user && password === MAIL_ACCOUNT.password;
      done(right ? null : new Error('Private reply'), { user: username });
    },
    onRcptTo({ address }, _session, done) {
      done(address.startsWith('gone@') ? new Error('Private reply') : undefined);
    },
    async onData(stream, { envelope, secure }, done) {
      const to = envelope.rcptTo.map(({ address }) => address);
      mails.push({ to, secure, raw: await text(stream) });
      done();
    },
    ...options,
  });
  // A client that distrusts the certificate hangs up, which the server reports as an error.
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.server.address() as AddressInfo;
  return {
    port,
    mails,
    close: () => new Promise<void>((resolve) => server.close(() => resolve())),
  };
}
