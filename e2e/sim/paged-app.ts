import { Hono } from 'hono';
import { createApp } from '../../server/app.ts';
import { dispatch } from '../../server/http/dispatch.ts';
import { type AppDeps, route } from '../../server/http/route.ts';
import { syncTablet } from '../../server/sync/sync-tablet.ts';
import { pathOf } from '../../shared/api/endpoint.ts';
import { Problem } from '../../shared/api/problems.ts';
import { MAX_PAGE_BYTES, sync } from '../../shared/sync/api.ts';

/** The production app, with pages so small that a few answers fill several. */
export function pagedApp(deps: AppDeps, pageRows: number, mostBytes = MAX_PAGE_BYTES): Hono {
  const paged = route(sync, ({ caller, body }) => {
    const pageBytes = body.pageBytes && Math.min(body.pageBytes, mostBytes);
    return syncTablet(deps, caller, { ...body, pageBytes }, pageRows);
  });
  return new Hono()
    .post(pathOf(sync.path), (http) => dispatch(deps, paged, http))
    .route('/', createApp(deps))
    .onError((error) => {
      if (!(error instanceof Problem)) deps.logger.error({ err: error });
      const details = (error instanceof Problem ? error : new Problem('server_fault')).toJSON();
      return Response.json(details, { status: details.status });
    });
}
