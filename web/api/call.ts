import {
  type BodyOf,
  type Endpoint,
  type ParamsOf,
  pathOf,
  type QueryOf,
  type ResultOf,
} from '../../shared/api/endpoint.ts';
import { Problem, problemSchema } from '../../shared/api/problems.ts';

/** About one packet. */
const GZIP_FROM_BYTES = 1400;

export type Fetch = (path: string, init: RequestInit) => Promise<Response>;

export interface CallInput<E extends Endpoint> {
  params?: ParamsOf<E>;
  query?: QueryOf<E>;
  body?: BodyOf<E>;
  /** A tablet's token. The console is known by its cookie. */
  token?: string;
  headers?: Record<string, string>;
  timeoutMs?: number;
  /** In place of the time-out, for a caller that watches the call itself. */
  signal?: AbortSignal;
  fetch?: Fetch;
}

/** No answer came, or what came was not ShiftCheck's. The server may or may not have acted. */
export class Unreachable extends Error {}

export function urlOf<E extends Endpoint>(
  endpoint: E,
  { params, query }: CallInput<E> = {},
): string {
  const given = Object.entries(query ?? {}).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return pathOf(endpoint.path, params) + (given.length > 0 ? `?${search}` : '');
}

async function encode(
  endpoint: Endpoint,
  body: unknown,
  headers: Headers,
): Promise<BodyInit | undefined> {
  if (body === undefined || endpoint.body === 'bytes') return body as BodyInit | undefined;
  const json = JSON.stringify(body);
  headers.set('Content-Type', 'application/json');
  if (json.length < GZIP_FROM_BYTES || typeof CompressionStream === 'undefined') return json;
  headers.set('Content-Encoding', 'gzip');
  return new Response(
    new Blob([json]).stream().pipeThrough(new CompressionStream('gzip')),
  ).arrayBuffer();
}

/** Gives a result that has passed its endpoint's schema, or throws a Problem or Unreachable. */
export async function call<E extends Endpoint>(
  endpoint: E,
  input: CallInput<E> = {},
): Promise<ResultOf<E>> {
  const { token, signal, timeoutMs = 60_000, fetch: send = fetch } = input;
  const headers = new Headers(input.headers);
  if (token) headers.set('Authorization', `Bearer ${token}`);
  const late = new AbortController();
  const timer = signal ? undefined : setTimeout(() => late.abort(), timeoutMs);
  try {
    const response = await send(urlOf(endpoint, input), {
      method: endpoint.method.toUpperCase(),
      body: await encode(endpoint, input.body, headers),
      headers,
      signal: signal ?? late.signal,
    });
    if (!response.ok) {
      const { code, detail, fault } = problemSchema.parse(await response.json());
      throw new Problem(code, detail, fault);
    }
    const schema = endpoint.response;
    if (typeof schema === 'string') return response as ResultOf<E>;
    return schema.parse(response.status === 204 ? null : await response.json()) as ResultOf<E>;
  } catch (error) {
    throw error instanceof Problem
      ? error
      : new Unreachable('No answer from the server', { cause: error });
  } finally {
    clearTimeout(timer);
  }
}
