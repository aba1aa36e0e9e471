import * as z from 'zod';
import { endpoint, pageOf, pageQuery } from '../api/endpoint.ts';
import { requestTimeSchema } from '../sync/clock.ts';
import { envelopeSchema } from '../sync/envelope.ts';
import { receiptSchema } from '../sync/receipt.ts';
import { epochMs, filledText, text, uuid } from '../text.ts';
import { givenBackSchema, givenRowSchema } from './given-back.ts';
import { MAX_NEEDS } from './needs.ts';
import type { Change } from './rows.ts';

export const MAX_BATCH_REQUESTS = 1000;
export const MAX_BATCH_BYTES = 4_000_000;
export const MAX_REQUEST_BYTES = 100_000;
export const MAX_PAGE_BYTES = 1_000_000;

// Unknown here, because each request is judged alone and a bad one harms no other (S3).
const requests = z
  .array(z.unknown())
  .max(MAX_BATCH_REQUESTS)
  .describe(`Each has ${Object.keys(envelopeSchema.shape).join(', ')}; see docs/protocol.md`);

/** By request id: the time that each request got before a restore, which it keeps (C3). */
const times = z.record(z.string(), requestTimeSchema).optional();

/** The sender's clock as it sends, which corrects a request that has no offset of its own (C2). */
const sentAtMs = epochMs.optional();

/** Without it, the first (V1). */
const protocol = z.int32().min(1).optional();

const changeSchema = z.object({
  type: z.string(),
  key: z.string(),
  seq: z.int(),
  row: z.looseObject({}).nullable(),
  seal: z.string().optional(),
}) as unknown as z.ZodType<Change>;
export const changesSchema = z.array(changeSchema);

/** How much a tablet holds of a page that comes in parts. Lengths count UTF-16 code units. */
const partHeldSchema = z.object({ id: z.string().max(64), length: z.int32().min(0) });
export type PartHeld = z.infer<typeof partHeldSchema>;

export const sync = endpoint({
  method: 'post',
  path: '/sync',
  summary: "Send a tablet's requests; get their receipts and what has changed",
  access: 'tablet',
  takesReturningTablets: true,
  maxBodyBytes: MAX_BATCH_BYTES,
  body: z.object({
    protocol,
    cursor: z.string().max(200).nullable(),
    requests,
    times,
    sentAtMs,
    /** How many requests the tablet holds beyond these. */
    unsent: z.int32().min(0).optional(),
    /** Leaves the changes for a later call, so that a backlog clears while there is signal. */
    receiptsOnly: z.boolean().optional(),
    /** The most that `changes` may be, as JSON. Rows that are larger by themselves come as parts. */
    pageBytes: z.int32().min(100).optional(),
    partHeld: partHeldSchema.optional(),
    givenBack: givenBackSchema.optional(),
    /** The last response's. Those that have been met since are left out of the next. */
    waitsFor: z.array(text(200)).max(MAX_NEEDS).optional(),
    /** By request id: the proofs that came with their receipts. Only a returning tablet needs them. */
    proofs: z.record(z.string(), z.string()).optional(),
  }),
  response: z.object({
    receipts: z.array(receiptSchema),
    /** One for each receipt. It shows a restored server that it once took the request (R6). */
    proofs: z.array(z.string()).optional(),
    /** What the server lacks. A request that names one of these gets no receipt until it has come. */
    waitsFor: z.array(z.string()).optional(),
    /** The digests of those `givenBack.versions` that the server wants whole. */
    lacks: z.array(z.string()).optional(),
    changes: changesSchema,
    /** In place of `changes`: a piece of their JSON. The cursor moves on with the last. */
    part: z
      .object({ id: z.string(), offset: z.int(), text: z.string(), last: z.boolean() })
      .optional(),
    cursor: z.string(),
    /** The log's head. With `more` false, the replica now holds everything up to it. */
    headSeq: z.int(),
    more: z.boolean(),
    reset: z.boolean(),
    serverTimeMs: z.number(),
    protocol,
    tabletName: z.string().optional(),
  }),
});
export type SyncBody = z.infer<typeof sync.body>;
export type SyncResponse = z.infer<typeof sync.response>;

const receipts = z.object({ receipts: z.array(receiptSchema) });

export const submitRequests = endpoint({
  method: 'post',
  path: '/sites/{siteId}/requests',
  summary: 'Make requests in your own name, such as confirms that settle conflicts',
  access: 'supervisor',
  maxBodyBytes: MAX_BATCH_BYTES,
  body: z.object({ requests, sentAtMs }),
  response: receipts,
});

/** A tablet's work, saved to be carried to the console by hand (T9). */
export const outboxFileSchema = z.object({
  format: z.literal('shiftcheck-outbox/1'),
  siteId: uuid,
  tablet: z.object({ id: uuid, name: filledText(100) }),
  requests: z.array(z.unknown()),
  times,
  /** What the requests name, with no PINs. */
  rows: z.array(givenRowSchema).optional(),
  /** In a file of all its work: what it had heard of from others. */
  heardOf: z.array(z.unknown()).optional(),
  /** JPEGs in base64, by the SHA-256 of their bytes. */
  photos: z.record(z.string(), z.string()),
});
export type OutboxFile = z.infer<typeof outboxFileSchema>;

export const loadRequests = endpoint({
  method: 'post',
  path: '/sites/{siteId}/loaded-requests',
  summary: "Load a batch from a tablet's saved outbox, as if the tablet had sent it",
  access: 'supervisor',
  maxBodyBytes: MAX_BATCH_BYTES,
  body: z.object({
    tablet: outboxFileSchema.shape.tablet,
    /** The file's. If it is another site of this server's, the call is refused. */
    siteId: uuid.optional(),
    requests,
    times,
    rows: givenBackSchema.shape.rows.optional(),
    heardOf: givenBackSchema.shape.heardOf,
  }),
  /** A request that waits for something has no receipt. */
  response: receipts,
});

export const loggedRequestSchema = z.object({
  receipt: receiptSchema,
  receivedAtMs: z.number(),
  /** The tablet or the console user that sent it. */
  senderName: z.string(),
  /** The request exactly as it was hashed. */
  request: z.string(),
});
export type LoggedRequest = z.infer<typeof loggedRequestSchema>;

export const rejectedRequestSchema = loggedRequestSchema.extend({
  /** It only lacked something, and has been applied since as a new event (R8). */
  applied: z.boolean(),
});
export type RejectedRequest = z.infer<typeof rejectedRequestSchema>;

export const listRejected = endpoint({
  method: 'get',
  path: '/sites/{siteId}/rejected-requests',
  summary: 'List rejected requests, each kept whole',
  access: 'viewer',
  query: pageQuery,
  response: pageOf(rejectedRequestSchema),
});
