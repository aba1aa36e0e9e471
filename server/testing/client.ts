import { randomUUID } from 'node:crypto';
import type { Observation } from '../../shared/answers/answer.ts';
import type { RoundRef } from '../../shared/answers/round-ref.ts';
import { type BodyOf, type Endpoint, pathOf, type ResultOf } from '../../shared/api/endpoint.ts';
import { Problem } from '../../shared/api/problems.ts';
import type { ChecklistVersion } from '../../shared/checklists/checklist.ts';
import { createEnrolCode, enrolDevice } from '../../shared/devices/api.ts';
import { sync } from '../../shared/protocol/api.ts';

export type Fetch = (path: string, init?: RequestInit) => Promise<Response> | Response;

interface Input<E extends Endpoint> {
  params?: Record<string, string>;
  query?: Record<string, string | number | boolean>;
  body?: BodyOf<E>;
  headers?: Record<string, string>;
}

/** Calls the API as one caller. It keeps cookies, and fills in `params` that are left out. */
export function apiClient(
  fetch: Fetch,
  params: Record<string, string> = {},
  headers: Record<string, string> = {},
) {
  async function send<E extends Endpoint>(endpoint: E, input: Input<E> = {}) {
    const query = new URLSearchParams(input.query as Record<string, string>);
    const response = await fetch(
      `${pathOf(endpoint.path, { ...params, ...input.params })}?${query}`,
      {
        method: endpoint.method.toUpperCase(),
        headers: { ...headers, ...input.headers },
        body:
          endpoint.body === 'bytes'
            ? (input.body as Uint8Array<ArrayBuffer>)
            : JSON.stringify(input.body),
      },
    );
    const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
    if (cookies.length > 0) headers.cookie = cookies.join('; ');
    return response;
  }

  /** Throws the server's Problem, and holds a JSON result to its endpoint's schema. */
  async function call<E extends Endpoint>(endpoint: E, input?: Input<E>) {
    const response = await send(endpoint, input);
    if (!response.ok) {
      const { code, detail, fault } = await response.json();
      throw new Problem(code, detail, fault);
    }
    const schema = endpoint.response;
    return (
      typeof schema === 'string' ? response : schema.parse(await response.json())
    ) as ResultOf<E>;
  }
  return { fetch, params, headers, send, call };
}
export type ApiClient = ReturnType<typeof apiClient>;

export function newRound({ id, version }: Pick<ChecklistVersion, 'id' | 'version'>): RoundRef {
  return { id: randomUUID(), checklistId: id, checklistVersion: version };
}

export function newRequest(
  operatorId: string | null,
  kind: string,
  body: object,
  createdAtMs = Date.now(),
) {
  return { requestId: randomUUID(), schema: 1, kind, operatorId, createdAtMs, body };
}

export function newConfirm(
  operatorId: string | null,
  round: RoundRef,
  checkId: string,
  observation: Observation & { seen?: string[] },
) {
  return newRequest(operatorId, 'confirm', { round, checkId, seen: [], ...observation });
}

/** A tablet with no screen or store: it speaks the wire protocol and keeps its cursor. */
export async function enrolTablet(supervisor: ApiClient, name = 'Test tablet') {
  const { code } = await supervisor.call(createEnrolCode);
  const enrolment = await apiClient(supervisor.fetch).call(enrolDevice, { body: { code, name } });
  const client = apiClient(supervisor.fetch, {}, { authorization: `Bearer ${enrolment.token}` });
  const tablet = {
    ...enrolment,
    ...client,
    cursor: null as string | null,
    async sync(...requests: unknown[]) {
      const response = await client.call(sync, { body: { cursor: tablet.cursor, requests } });
      tablet.cursor = response.cursor;
      return response;
    },
  };
  return tablet;
}
export type TestTablet = Awaited<ReturnType<typeof enrolTablet>>;
