import type { Failure, Target } from '../../../shared/alerts/channel.ts';
import { SECOND_MS } from '../../../shared/time.ts';
import type { Message } from './message.ts';
import { sendEmail } from './send-email.ts';
import { sendWebhook } from './send-webhook.ts';

export const SEND_TIMEOUT_MS = 15 * SECOND_MS;

/** By the error codes of Node, OpenSSL and Nodemailer. */
const FAILURE_KINDS: [RegExp, Failure['kind']][] = [
  [/ECONNREFUSED/, 'refused'],
  [/ENOTFOUND|EAI_AGAIN/, 'unknown_host'],
  [/TIMEDOUT|TIMEOUT/, 'timeout'],
  [/TLS|SSL|CERT|UNABLE_TO_VERIFY/, 'tls'],
  // Any SMTP reply in the 400s means "not now", whichever command it answers.
  [/SMTP4/, 'mail_busy'],
  [/EAUTH/, 'sign_in'],
  [/EMESSAGE|MAIL FROM SMTP552/, 'message_refused'],
  [/EENVELOPE/, 'mail_refused'],
  [/SMTP5/, 'mail_barred'],
  [/EPROTOCOL|HPE_/, 'unexpected_reply'],
  // undici gives a proxy's refusal no code of its own.
  [/UND_ERR_ABORTED|UND_ERR_INVALID_ARG/, 'proxy'],
];

interface NetworkError {
  code?: string;
  originalCode?: string;
  command?: string;
  responseCode?: number;
  cause?: NetworkError;
}

/** The error itself goes nowhere: its message may hold the address, or the other side's reply. */
function failureOf({ code, originalCode, cause, command, responseCode }: NetworkError): Failure {
  const reply = `${command === 'MAIL FROM' ? command : ''} SMTP${responseCode}`;
  const codes = [code, originalCode, cause?.code, cause?.cause?.code, reply].join(' ');
  const kind = FAILURE_KINDS.find(([pattern]) => pattern.test(codes))?.[1] ?? 'connection';
  return { kind, code: Number.isSafeInteger(responseCode) ? responseCode : undefined };
}

interface Sender {
  target: Target;
  signingSecret: string;
  /** This server's public address. */
  origin: string;
}

/** One attempt. It never throws. */
export async function send(
  { target, signingSecret, origin }: Sender,
  message: Message,
  nowMs: number,
  deadline: AbortSignal = AbortSignal.timeout(SEND_TIMEOUT_MS),
): Promise<Failure | null> {
  try {
    return await (target.type === 'email'
      ? sendEmail(target, origin, message, deadline)
      : sendWebhook({ ...target, signingSecret }, message, nowMs, deadline));
  } catch (error) {
    return deadline.aborted ? { kind: 'timeout' } : failureOf(error as NetworkError);
  }
}
