import { Hono } from 'hono';
import { createApp } from '../../server/app/app.ts';
import { dispatch } from '../../server/app/dispatch.ts';
import { syncTablet } from '../../server/app/sync/sync-tablet.ts';
import { type AppDeps, route } from '../../server/core/api/route.ts';
import { pathOf } from '../../shared/api/endpoint.ts';
import { Problem } from '../../shared/api/problems.ts';
import { MAX_PAGE_BYTES, sync } from '../../shared/protocol/api.ts';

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
