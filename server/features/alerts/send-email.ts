import { once } from 'node:events';
import { connect } from 'node:net';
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

export async function sendEmail(
  target: EmailTarget,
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
    const { rejected } = await createTransport({
      connection,
      host,
      port,
      secure: security === 'tls',
      requireTLS: security === 'starttls',
      ignoreTLS: security === 'none',
      auth: user === undefined ? undefined : { user, pass: password },
    }).sendMail(mailOf(target, message));
    return rejected.length > 0 ? { kind: 'some_recipients' } : null;
  } finally {
    connection.destroy();
  }
}
