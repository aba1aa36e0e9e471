import { eq } from 'drizzle-orm';
import type { Context } from 'hono';
import type * as z from 'zod';
import { firstIssue, Problem } from '../../../shared/api/problems.ts';
import { decideTask, exportOrders, getTask, listTasks } from '../../../shared/tasks/api.ts';
import {
  acknowledgeCommand,
  claimTask,
  getLease,
  nextCommand,
  renewClaim,
} from '../../../shared/tasks/claim-api.ts';
import { type Call, found, type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { sites } from '../../core/sites/tables.ts';
import { inSnapshot } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { attachment, fileNameOf } from '../../platform/http/attachment.ts';
import { claim, heldUntilMs, type Proof, renew } from './claims.ts';
import { decide } from './decisions.ts';
import { acknowledge, deliver, noteFault } from './delivery.ts';
import { detailsOf, pageOfTasks, type Reader } from './details.ts';
import { ordersCsv } from './orders-csv.ts';
import { readTask } from './tasks.ts';

function headersOf<Headers>(schema: z.ZodType<Headers>, http: Context): Headers {
  const parsed = schema.safeParse(http.req.header());
  if (!parsed.success) throw new Problem('invalid', firstIssue(parsed.error));
  return parsed.data;
}

function proofOf({
  params,
  body,
  http,
}: Pick<Call<typeof renewClaim>, 'params' | 'body' | 'http'>): Proof {
  return {
    taskId: params.task_id,
    executionId: body.execution_id,
    generation: body.claim_generation,
    token: headersOf(renewClaim.headers, http)['x-claim-token'],
  };
}

function reading<T>(deps: Deps, siteId: string, read: (reader: Reader) => Promise<T>): Promise<T> {
  return inSnapshot(deps.db, (db) => read({ db, siteId, nowMs: deps.now() }));
}

export const taskRoutes: Route[] = [
  route(claimTask, ({ deps, caller, params, body }) =>
    writeSite(deps, caller.siteId, caller, (write) =>
      claim(write, params.task_id, body.operator_id, body.execution_id),
    ),
  ),

  route(getLease, ({ deps, caller, params }) =>
    reading(deps, caller.siteId, async (reader) => {
      const row = found(await readTask(reader.db, caller.siteId, params.task_id));
      const [detail] = await detailsOf(reader, [row]);
      const revoked = detail?.claim?.state === 'revoked';
      return { held_until_ms: heldUntilMs(row, caller.id, revoked, reader.nowMs) ?? null };
    }),
  ),

  route(renewClaim, ({ deps, caller, ...call }) =>
    writeSite(deps, caller.siteId, caller, async (write) => {
      const expiresAtMs = await renew(write, proofOf(call));
      if (call.body.fault) await noteFault(write, call.params.task_id, call.body.fault);
      return { lease_expires_at_ms: expiresAtMs };
    }),
  ),

  route(nextCommand, async ({ deps, caller, ...call }) => {
    const proof = proofOf(call);
    if (call.body.device_id !== caller.id) throw new Problem('task_held');
    const command = await writeSite(deps, caller.siteId, caller, (write) => deliver(write, proof));
    return command ?? new Response(null, { status: 204 });
  }),

  route(acknowledgeCommand, ({ deps, caller, ...call }) => {
    const ack = {
      commandId: call.params.command_id,
      sha256: call.body.command_sha256,
      key: headersOf(acknowledgeCommand.headers, call.http)['idempotency-key'],
    };
    return writeSite(deps, caller.siteId, caller, (write) =>
      acknowledge(write, proofOf(call), ack),
    );
  }),

  route(decideTask, async ({ deps, caller, params: { siteId, taskId }, body }) => {
    await writeSite(deps, siteId, caller, (write) =>
      decide(write, taskId, body.revision, body.decision),
    );
    return {};
  }),

  route(listTasks, ({ deps, params, query }) =>
    reading(deps, params.siteId, (reader) => pageOfTasks(reader, query)),
  ),

  route(getTask, ({ deps, params: { siteId, taskId } }) =>
    reading(deps, siteId, async (reader) => {
      const [detail] = await detailsOf(reader, [found(await readTask(reader.db, siteId, taskId))]);
      return found(detail);
    }),
  ),

  route(exportOrders, ({ deps, params: { siteId }, query }) =>
    reading(deps, siteId, async (reader) => {
      const [site] = await reader.db.select().from(sites).where(eq(sites.id, siteId));
      const csv = await ordersCsv(reader, found(site).settings.timeZone, query.language ?? 'en');
      return new Response(csv, {
        headers: {
          'Content-Type': 'text/csv; charset=utf-8',
          'Content-Disposition': attachment(
            fileNameOf(['orders', found(site).settings.name], 'csv'),
          ),
        },
      });
    }),
  ),
];
