import * as z from 'zod';
import { firstIssue } from '../api/problems.ts';
import { clockOffsetSchema } from '../sync/clock.ts';
import type { BodyOf, KindDefinition, Refusal } from '../sync/kind.ts';
import type { RowSet } from '../sync/row-set.ts';
import type { Stamp } from '../sync/stamp.ts';
import { epochMs, uuid } from '../text.ts';
import { KINDS } from './kinds.ts';

export type RequestKind = keyof typeof KINDS;
export type RequestBody<Kind extends RequestKind> = BodyOf<(typeof KINDS)[Kind]>;

/** Undefined for a kind that this version does not know, which a newer one may have stored. */
export function kindOf(kind: string): KindDefinition | undefined {
  return Object.hasOwn(KINDS, kind) ? KINDS[kind as RequestKind] : undefined;
}

const UNKNOWN_KIND: Refusal = {
  reason: 'unknown_kind',
  detail: `kind: is not one of ${Object.keys(KINDS).join(', ')}`,
};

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

export type ParsedRequest = { request: SyncRequest } | Refusal;

export function parseRequest(sent: unknown): ParsedRequest {
  const envelope = envelopeSchema.safeParse(sent);
  if (!envelope.success) return { reason: 'malformed', detail: firstIssue(envelope.error) };

  const body = kindOf(envelope.data.kind)?.body.safeParse(envelope.data.body);
  if (!body) return UNKNOWN_KIND;
  if (!body.success) return { reason: 'malformed', detail: `body: ${firstIssue(body.error)}` };
  return { request: { ...envelope.data, body: body.data } as SyncRequest };
}

/** What a request does to rows, on the server and on a tablet. Gives its receipt's subject. */
export function applyRequest(rows: RowSet, { kind, body }: Intent, stamp: Stamp): string | Refusal {
  const definition = kindOf(kind);
  if (!definition) return UNKNOWN_KIND;
  const { sender } = definition;
  if (sender && sender.only !== (stamp.tablet ? 'tablet' : 'console')) {
    return { reason: 'not_allowed', detail: sender.refusal };
  }
  return definition.apply(rows, { kind, body, stamp });
}
