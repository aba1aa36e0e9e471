import * as z from 'zod';
import { confirmBodySchema } from '../answers/answer.ts';
import { firstIssue } from '../api/problems.ts';
import { findingBodies } from '../findings/wire.ts';
import { handoverBodies } from '../handover/wire.ts';
import { roundEntryBodies } from '../rounds/round.ts';
import { clockOffsetSchema } from '../sync/clock.ts';
import type { Rejection } from '../sync/receipt.ts';
import { taskBodies } from '../tasks/wire.ts';
import { epochMs, uuid } from '../text.ts';

/** Every kind of request. A released kind and its fields stay readable for ever (S13). */
const BODIES = {
  confirm: confirmBodySchema,
  ...roundEntryBodies,
  ...taskBodies,
  ...handoverBodies,
  ...findingBodies,
};

export type RequestKind = keyof typeof BODIES;
export const REQUEST_KINDS = Object.keys(BODIES) as RequestKind[];
export type RequestBody<Kind extends RequestKind> = z.infer<(typeof BODIES)[Kind]>;

export const envelopeSchema = z.object({
  requestId: uuid,
  schema: z.literal(1),
  kind: z.string().max(40),
  /** Null from the console, where the signed-in user is the author. */
  operatorId: uuid.nullable(),
  /** The operator went on without their PIN. */
  unverified: z.boolean().optional(),
  /** By the maker's own clock. */
  createdAtMs: epochMs,
  /** How far that clock was known to be ahead of the server's, at the tap (C1). */
  clockOffsetMs: clockOffsetSchema.optional(),
  body: z.unknown(),
});

type Envelope = Omit<z.infer<typeof envelopeSchema>, 'kind' | 'body'>;

/** One immutable thing that a tablet, or the console, asks of the server (T1). */
export type SyncRequest<Kinds extends RequestKind = RequestKind> = {
  [Kind in Kinds]: Envelope & { kind: Kind; body: RequestBody<Kind> };
}[Kinds];

/** What a screen decides; who and when are added as it is saved. */
export type Intent = {
  [Kind in RequestKind]: { kind: Kind; body: RequestBody<Kind> };
}[RequestKind];

export type ParsedRequest = { request: SyncRequest } | { reason: Rejection; detail: string };

export function parseRequest(sent: unknown): ParsedRequest {
  const envelope = envelopeSchema.safeParse(sent);
  if (!envelope.success) return { reason: 'malformed', detail: firstIssue(envelope.error) };

  const { kind } = envelope.data;
  if (!Object.hasOwn(BODIES, kind)) {
    return {
      reason: 'unknown_kind',
      detail: `kind: is not one of ${Object.keys(BODIES).join(', ')}`,
    };
  }
  const body = BODIES[kind as RequestKind].safeParse(envelope.data.body);
  if (!body.success) return { reason: 'malformed', detail: `body: ${firstIssue(body.error)}` };
  return { request: { ...envelope.data, body: body.data } as SyncRequest };
}
