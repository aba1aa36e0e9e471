import type { Failure } from '../../../shared/alerts/channel.ts';
import { SECOND_MS } from '../../../shared/time.ts';
import type { Message } from './message.ts';
import { sendEmail } from './send-email.ts';
import { sendWebhook } from './send-webhook.ts';
import type { ChannelRow } from './tables.ts';

export const SEND_TIMEOUT_MS = 15 * SECOND_MS;

/** By the error codes of Node, OpenSSL and Nodemailer. */
const FAILURE_KINDS: [RegExp, Failure['kind']][] = [
  [/ECONNREFUSED/, 'refused'],
  [/ENOTFOUND|EAI_AGAIN/, 'unknown_host'],
  [/TIMEDOUT|TIMEOUT/, 'timeout'],
  [/TLS|SSL|CERT|UNABLE_TO_VERIFY/, 'tls'],
  [/EAUTH/, 'sign_in'],
  [/EENVELOPE|EMESSAGE/, 'mail_refused'],
  [/EPROTOCOL|HPE_/, 'unexpected_reply'],
];

interface NetworkError {
  code?: string;
  originalCode?: string;
  responseCode?: number;
  cause?: { code?: string };
}

/** The error itself goes nowhere: its message may hold the address, or the other side's reply. */
function failureOf({ code, originalCode, cause, responseCode }: NetworkError): Failure {
  const codes = [code, originalCode, cause?.code].join(' ');
  const kind = FAILURE_KINDS.find(([pattern]) => pattern.test(codes))?.[1] ?? 'connection';
  return { kind, code: Number.isSafeInteger(responseCode) ? responseCode : undefined };
}

/** One attempt. It never throws. */
export async function send(
  { target, signingSecret }: Pick<ChannelRow, 'target' | 'signingSecret'>,
  message: Message,
  nowMs: number,
  deadline: AbortSignal = AbortSignal.timeout(SEND_TIMEOUT_MS),
): Promise<Failure | null> {
  try {
    return await (target.type === 'email'
      ? sendEmail(target, message, deadline)
      : sendWebhook({ ...target, signingSecret }, message, nowMs, deadline));
  } catch (error) {
    return deadline.aborted ? { kind: 'timeout' } : failureOf(error as NetworkError);
  }
}
