import { once } from 'node:events';
import { connect, isIPv4 } from 'node:net';
import { createTransport, type SendMailOptions } from 'nodemailer';
import type { EmailTarget, Failure } from '../../../shared/alerts/channel.ts';
import type { Message } from './message.ts';

/** Plain text only, so that there is no markup for users' text to become. */
function mailOf({ from, recipients }: EmailTarget, message: Message): SendMailOptions {
  const paragraphs = message.alerts.map(({ text, url }) => `${text}\n${url}`);
  return {
    from: { name: 'ShiftCheck', address: from },
    to: recipients,
    // A mail program would decode `=?…?=` into any characters at all.
    subject: message.title.replaceAll('=?', '= ?'),
    text: [message.title, ...(paragraphs.length > 0 ? paragraphs : [message.url])].join('\n\n'),
    messageId: `<${message.id}@${from.split('@')[1]}>`,
    date: new Date(message.atMs),
    headers: { 'Auto-Submitted': 'auto-generated' },
  };
}

/** Strict mail servers refuse a greeting from `[127.0.0.1]`. An address has a form of its own. */
function greetingName(origin: string): string {
  const { hostname } = new URL(origin);
  return isIPv4(hostname) ? `[${hostname}]` : hostname.replace('[', '[IPv6:');
}

type Rejection = { recipient?: string; responseCode?: number };

function partialFailure(rejections: Rejection[]): Failure | null {
  const addresses = (isForNow: boolean): string[] | undefined => {
    const those = rejections.filter(({ responseCode = 500 }) => responseCode < 500 === isForNow);
    return those.length > 0 ? those.flatMap(({ recipient }) => recipient ?? []) : undefined;
  };
  if (rejections.length === 0) return null;
  return { kind: 'some_recipients', refused: addresses(false), deferred: addresses(true) };
}

export async function sendEmail(
  target: EmailTarget,
  origin: string,
  message: Message,
  signal: AbortSignal,
): Promise<Failure | null> {
  const { host, port, security, user, password } = target;
  // Nodemailer's time-outs start again with each byte. Holding the socket bounds the whole attempt.
  const connection = connect({ host, port, signal });
  // An error that comes while Nodemailer is not listening must not end the process.
  connection.on('error', () => {});
  try {
    await once(connection, 'connect');
    const sent = await createTransport({
      connection,
      name: greetingName(origin),
      host,
      port,
      secure: security === 'tls',
      requireTLS: security === 'starttls',
      ignoreTLS: security === 'none',
      auth: user === undefined ? undefined : { user, pass: password },
    }).sendMail(mailOf(target, message));
    return partialFailure(sent.rejectedErrors ?? []);
  } finally {
    connection.destroy();
  }
}
