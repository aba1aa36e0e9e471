import { Webhook } from 'standardwebhooks';
import type { Failure, WebhookTarget } from '../../../shared/alerts/channel.ts';
import { SECOND_MS } from '../../../shared/time.ts';
import type { Message } from './message.ts';
import { SHAPE_RULES, type ShapeRules } from './shapes.ts';

const MAX_REPLY_BYTES = 16_000;
/** Content Too Large, and Unprocessable Content. */
const CONTENT_STATUSES = [413, 422];

async function numberInReply(response: Response, field: string): Promise<number | undefined> {
  let reply = Buffer.alloc(0);
  for await (const chunk of response.body ?? []) {
    reply = Buffer.concat([reply, chunk]);
    if (reply.length > MAX_REPLY_BYTES) return undefined;
  }
  try {
    const value = JSON.parse(reply.toString())[field];
    return Number.isSafeInteger(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

async function failureIn(
  response: Response,
  { errorField, contentErrors }: ShapeRules,
): Promise<Failure | null> {
  if (response.ok && errorField) {
    const code = await numberInReply(response, errorField);
    if (code === undefined) return { kind: 'unexpected_reply' };
    if (code === 0) return null;
    return { kind: contentErrors?.includes(code) ? 'message_refused' : 'service', code };
  }
  await response.body?.cancel();
  if (response.ok) return null;
  if (CONTENT_STATUSES.includes(response.status))
    return { kind: 'message_refused', code: response.status };
  return { kind: response.status < 400 ? 'redirect' : 'status', code: response.status };
}

export async function sendWebhook(
  { type, url, botSecret, signingSecret }: WebhookTarget & { signingSecret: string },
  message: Message,
  nowMs: number,
  signal: AbortSignal,
): Promise<Failure | null> {
  const rules = SHAPE_RULES[type];
  const unsigned = { url: new URL(url), body: rules.body(message) };
  const post = botSecret && rules.sign ? rules.sign(unsigned, botSecret, nowMs) : unsigned;
  const body = JSON.stringify(post.body);
  const response = await fetch(post.url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json; charset=utf-8',
      'user-agent': 'ShiftCheck',
      'webhook-id': message.id,
      'webhook-timestamp': String(Math.floor(nowMs / SECOND_MS)),
      'webhook-signature': new Webhook(signingSecret).sign(message.id, new Date(nowMs), body),
    },
    body,
    redirect: 'manual',
    signal,
  });
  return failureIn(response, rules);
}
