import type { Context } from 'hono';
import type {
  BodyOf,
  Endpoint,
  ParamsOf,
  QueryOf,
  ResultOf,
} from '../../../shared/api/endpoint.ts';
import { Problem } from '../../../shared/api/problems.ts';
import type { Guard } from '../../platform/attempts.ts';
import type { Deps } from '../../platform/deps.ts';
import type { QueueCall } from '../../platform/http/call-queue.ts';
import type { Room } from '../../platform/room.ts';
import type { Meter } from '../limits/meter.ts';
import type { Identity, OidcSettings } from './identity.ts';

export interface AppDeps extends Deps {
  identity: Identity;
  guard: Guard;
  queueCall: QueueCall;
  room: Room;
  meter: Meter;
  settings: {
    /** Where people reach this server, such as `https://rounds.plant.example`. Links start with it. */
    origin: string;
    oidc?: OidcSettings;
  };
}

export interface UserCaller {
  kind: 'user';
  id: string;
  name: string;
  /** Only an API token belongs to one site. */
  siteId?: string;
}

export interface TabletCaller {
  kind: 'tablet';
  id: string;
  name: string;
  siteId: string;
  /** A restore lost its enrolment, and no admin has let it back in yet (R6). */
  returning?: boolean;
}

type CallerOf<E extends Endpoint> = E['access'] extends 'public'
  ? undefined
  : E['access'] extends 'tablet'
    ? TabletCaller
    : UserCaller;

/** A request that has passed its endpoint's access check and schemas. */
export interface Call<E extends Endpoint> {
  deps: AppDeps;
  caller: CallerOf<E>;
  params: ParamsOf<E>;
  query: QueryOf<E>;
  body: BodyOf<E>;
  /** The caller's network address, for rate limits. */
  address: string;
  http: Context;
}

export interface Route {
  endpoint: Endpoint;
  handle(call: Record<keyof Call<Endpoint>, unknown>): Promise<unknown>;
}

/** A handler gives its endpoint's result or, where it must set a status or headers, a Response. */
export function route<E extends Endpoint>(
  endpoint: E,
  handle: (call: Call<E>) => Promise<ResultOf<E> | Response>,
): Route {
  return { endpoint, handle };
}

export function found<T>(thing: T | undefined): T {
  if (thing === undefined) throw new Problem('not_found');
  return thing;
}
