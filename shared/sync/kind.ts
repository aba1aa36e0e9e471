import type * as z from 'zod';
import type { Rejection } from './receipt.ts';
import type { RowKey, RowSet } from './row-set.ts';
import type { Stamp } from './stamp.ts';

/** Why a request can never apply (S3). */
export interface Refusal {
  reason: Rejection;
  detail: string;
}

/** A request, with who made it and when. */
export interface Stamped<Body, Kind extends string = string> {
  kind: Kind;
  body: Body;
  stamp: Stamp;
}

export interface Sender {
  only: 'tablet' | 'console';
  /** What the other is told. */
  refusal: string;
}

export const SUPERVISORS: Sender = {
  only: 'console',
  refusal: 'Only a supervisor can do this, in the console.',
};

/** What a request is about. An urgent one takes earlier requests on its topics along (T7). */
export interface Topics {
  /** Its round, and whether it can be the request that begins that round. */
  round?: { id: string; begins: boolean };
  /** The check that it is about or, for a finding on no check, the finding. */
  subject?: string;
}

/** All that the server and the tablet know about one kind of request. */
export interface KindDefinition<Body = unknown> {
  /** Once released, it stays readable for ever (S13). */
  body: z.ZodType<Body>;
  /** The protocol that it came with. A tablet holds it back from an older server (V3). */
  since: number;
  /** Without this, tablets and the console may both send it. */
  sender?: Sender;
  /** The stored rows that `apply` looks at. The server loads these and no others. */
  reads?(request: Stamped<Body>): RowKey[];
  /**
   * Puts the rows that the request changes, and gives the id of what it is about, which becomes
   * its receipt's subject. To refuse the request, return before putting anything.
   *
   * The server runs it once. A tablet runs it over its replica until that has caught up (T4), so
   * it must do no harm to rows that show the request already.
   */
  apply(rows: RowSet, request: Stamped<Body>): string | Refusal;
  /** What the operator entered, for its line in the outbox. */
  summary?(body: Body): (string | undefined)[];
  /** It goes ahead of a backlog (T7). */
  urgent?: boolean;
  topics?(body: Body, requestId: string): Topics;
}

/** By name. */
export type Kinds = Partial<Record<string, KindDefinition>>;

/** Infers the type of the body from its schema. */
export function defineKind<Body>(kind: KindDefinition<Body>): KindDefinition<Body> {
  return kind;
}

export type BodyOf<Kind extends KindDefinition> = z.infer<Kind['body']>;

/** What a request does to rows, on the server and on a tablet. Gives its receipt's subject. */
export function applyRequest(
  kind: KindDefinition,
  rows: RowSet,
  request: Stamped<unknown>,
): string | Refusal {
  const { sender } = kind;
  if (sender && sender.only !== (request.stamp.tablet ? 'tablet' : 'console')) {
    return { reason: 'not_allowed', detail: sender.refusal };
  }
  return kind.apply(rows, request);
}
