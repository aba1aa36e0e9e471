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

function subjectIn(raw: string): string {
  const header = /^Subject: (.*(?:\r\n .*)*)/m.exec(raw)?.[1]?.replaceAll('\r\n', '') ?? '';
  return header.replace(/ ?=\?UTF-8\?([QB])\?(.*?)\?=/g, (_, encoding, word) =>
    encoding === 'B'
      ? Buffer.from(word, 'base64').toString()
      : decodeURIComponent(word.replaceAll('_', ' ').replaceAll('=', '%')),
  );
}

export function smtpError(responseCode: number | undefined | false): Error | undefined {
  return responseCode ? Object.assign(new Error('Private reply'), { responseCode }) : undefined;
}

/**
 * An SMTP server on loopback, which wants `MAIL_ACCOUNT` and has no mailbox named `gone`. Set one
 * of `refuses` to give a reply code.
 */
export async function startMailServer(options: SMTPServerOptions = {}) {
  const mails: { to: string[]; secure: boolean; raw: string; subject: string; greeter: string }[] =
    [];
  const refuses = {
    address: (address: string): number | false => address.startsWith('gone@') && 550,
    mail: (_raw: string): number | false => false,
  };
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
      done(smtpError(refuses.address(address)));
    },
    async onData(stream, { envelope, secure, hostNameAppearsAs: greeter }, done) {
      const to = envelope.rcptTo.map(({ address }) => address);
      const raw = await text(stream);
      const refusal = smtpError(refuses.mail(raw));
      if (!refusal) mails.push({ to, secure, raw, subject: subjectIn(raw), greeter });
      done(refusal);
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
    refuses,
    /** The subjects that have reached a mailbox, less the product's and the site's names. */
    subjectsFor: (name: string) =>
      mails
        .filter(({ to }) => to.some((address) => address.startsWith(`${name}@`)))
        .map(({ subject }) => subject.replace('[ShiftCheck] Test plant · ', '')),
    close: () => new Promise<void>((resolve) => server.close(() => resolve())),
  };
}
