import type * as z from 'zod';
import { firstIssue } from '../api/problems.ts';
import { envelopeSchema } from '../sync/envelope.ts';
import type { BodyOf, KindDefinition, Refusal } from '../sync/kind.ts';
import { KINDS } from './kinds.ts';

export type RequestKind = keyof typeof KINDS;
export type RequestBody<Kind extends RequestKind> = BodyOf<(typeof KINDS)[Kind]>;

/** Undefined for a kind that this version does not know, which a newer one may have stored. */
export function kindOf(kind: string): KindDefinition | undefined {
  return Object.hasOwn(KINDS, kind) ? KINDS[kind as RequestKind] : undefined;
}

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
  if (!body)
    return {
      reason: 'unknown_kind',
      detail: `kind: is not one of ${Object.keys(KINDS).join(', ')}`,
    };
  if (!body.success) return { reason: 'malformed', detail: `body: ${firstIssue(body.error)}` };
  return { request: { ...envelope.data, body: body.data } as SyncRequest };
}
