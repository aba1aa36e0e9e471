import * as z from 'zod';
import { endpoint } from '../api/endpoint.ts';
import { sha256Hex, uuid } from '../text.ts';
import { commandSchema, faultSchema } from './command.ts';

const tabletPost = { method: 'post', access: 'tablet' } as const;
const headers = z.object({ 'x-claim-token': z.string().min(1).max(200) });
const claimed = z.object({ execution_id: uuid, claim_generation: z.int() });
const lease = z.object({ lease_expires_at_ms: z.number() });

export const claimTask = endpoint({
  ...tabletPost,
  path: '/tasks/{task_id}/claim',
  summary: 'Claim a task for an operator on this tablet, or resume their execution of it',
  body: z.object({
    operator_id: uuid,
    /** Resumes this execution or fails, and so never takes a task from anyone. */
    execution_id: uuid.optional(),
  }),
  response: claimed.extend({ claim_token: z.string(), ...lease.shape }),
});
export type Claim = z.infer<typeof claimTask.response>;

export const getLease = endpoint({
  method: 'get',
  access: 'tablet',
  path: '/tasks/{task_id}/lease',
  summary: "Ask how long the holder's lease keeps other operators on this tablet from the task",
  response: z.object({ held_until_ms: z.number().nullable() }),
});

export const renewClaim = endpoint({
  ...tabletPost,
  path: '/tasks/{task_id}/heartbeat',
  summary: "Renew a claim's lease, and report a command that failed verification",
  headers,
  body: claimed.extend({ fault: faultSchema.optional() }),
  response: lease,
});

export const nextCommand = endpoint({
  ...tabletPost,
  path: '/tasks/{task_id}/commands/next',
  summary: "Pull the execution's command. It is the same one however often it is pulled",
  headers,
  body: claimed.extend({ device_id: uuid }),
  response: commandSchema,
  noContent: 'Nothing is authorised',
});

export const acknowledgeCommand = endpoint({
  ...tabletPost,
  path: '/tasks/{task_id}/commands/{command_id}/ack',
  summary: 'Say that a command is verified and stored. A repeat gets the same result',
  headers: headers.extend({ 'idempotency-key': z.string().regex(/^[\x20-\x7e]{1,200}$/) }),
  body: claimed.extend({ command_sha256: sha256Hex }),
  response: z.object({
    command_id: uuid,
    command_sha256: sha256Hex,
    authorization_status: z.literal('ACKNOWLEDGED'),
    acknowledged_at_ms: z.number(),
  }),
});
export type Acknowledgement = z.infer<typeof acknowledgeCommand.response>;
