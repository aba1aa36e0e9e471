import type { Context } from 'hono';
import type * as z from 'zod';
import { invalidInput } from '../../shared/api/causes.ts';
import type { Endpoint } from '../../shared/api/endpoint.ts';
import { Problem } from '../../shared/api/problems.ts';
import { sha256Hex, uuid } from '../../shared/text.ts';
import type { AppDeps, Route } from '../core/api/route.ts';
import type { Load } from '../core/limits/meter.ts';
import { parseJson, readBytes } from '../platform/http/body.ts';
import { addressOf } from '../platform/http/connection.ts';
import { authorise } from './authorise.ts';

const DEFAULT_MAX_BODY_BYTES = 1_000_000;

export function paramSchema(name: string): z.ZodString {
  return name === 'sha256' ? sha256Hex : uuid;
}

function valid(schema: z.ZodType, input: unknown): unknown {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw invalidInput(parsed.error);
  return parsed.data;
}

function bodyOf({ body }: Endpoint, bytes: Uint8Array | undefined): unknown {
  return body && body !== 'bytes' && bytes ? valid(body, parseJson(bytes)) : bytes;
}

/** Checks who is calling before any of the body is read, and the input before the handler runs. */
export async function dispatch(
  deps: AppDeps,
  { endpoint, handle }: Route,
  http: Context,
): Promise<Response> {
  const params: Record<string, string> = http.req.param();
  for (const [name, value] of Object.entries(params)) {
    if (!paramSchema(name).safeParse(value).success) throw new Problem('not_found');
  }
  const request = http.req.raw;
  const caller = await authorise(deps, endpoint, request, params.siteId);
  const program = caller?.siteId && { id: caller.id, siteId: caller.siteId };
  if (program) deps.meter.count(program);
  const query = endpoint.query && valid(endpoint.query, http.req.query());
  const bytes =
    endpoint.body && (await readBytes(request, endpoint.maxBodyBytes ?? DEFAULT_MAX_BODY_BYTES));

  async function answer(): Promise<Response> {
    const body = bodyOf(endpoint, bytes);
    if (program && endpoint.method !== 'get') {
      const { requests } = (body ?? {}) as Pick<Load, 'requests'>;
      await deps.meter.admit(program, {
        bytes: bytes?.length ?? 0,
        photo: params.sha256,
        requests,
      });
    }
    const address = addressOf(http);
    const result = await handle({ deps, params, caller, query, body, address, http });
    return result instanceof Response ? result : http.json(result);
  }
  if (caller?.kind !== 'tablet') {
    // Writes wait in `writeSite` and exports have a limit of their own, which leaves a site's reads.
    const isRead = endpoint.method === 'get' && typeof endpoint.response !== 'string';
    const lane = isRead && params.siteId && `reads of ${params.siteId}`;
    return lane ? deps.queueCall(request.signal, answer, lane) : answer();
  }

  // Only once its body is here, so that a tablet on a weak signal holds up no other.
  const arrivedAtMs = performance.now();
  const response = await deps.queueCall(request.signal, answer, `tablets of ${caller.siteId}`);
  // A tablet sizes its calls by how long they take, and must not take a busy server for a slow link.
  response.headers.set('Server-Timing', `app;dur=${Math.round(performance.now() - arrivedAtMs)}`);
  return response;
}
