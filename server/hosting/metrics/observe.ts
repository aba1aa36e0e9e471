import type { MiddlewareHandler } from 'hono';
import { routePath } from 'hono/route';
import type { Logger } from 'pino';
import { addressOf } from '../../platform/http/connection.ts';

export interface Handled {
  method: string;
  /** The pattern that matched, so that no caller can make up new series. */
  route: string;
  status: number;
  durationMs: number;
}

/** Logs and counts each request. Its query, headers and body can hold secrets, so none is read. */
export function observeRequests(
  logger: Logger,
  count?: (request: Handled) => void,
): MiddlewareHandler {
  return async (http, next) => {
    const startMs = performance.now();
    await next();
    const { method, path } = http.req;
    const { status } = http.res;
    const durationMs = Math.round((performance.now() - startMs) * 10) / 10;
    count?.({ method, route: routePath(http), status, durationMs });
    const level = path === '/healthz' && status === 200 ? 'debug' : 'info';
    logger[level]({ method, path, status, durationMs, address: addressOf(http) }, 'request');
  };
}
