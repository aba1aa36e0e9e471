import { sql } from 'drizzle-orm';
import { Hono, type MiddlewareHandler } from 'hono';
import { compress } from 'hono/compress';
import { secureHeaders } from 'hono/secure-headers';
import { API_ROOT } from '../../shared/api/endpoint.ts';
import { Problem, type ProblemCode } from '../../shared/api/problems.ts';
import type { AppDeps } from '../core/api/route.ts';
import { noRoom, TryLater } from '../platform/http/try-later.ts';
import { webFiles } from '../platform/http/web-files.ts';
import { dispatch } from './dispatch.ts';
import { openApiDocument } from './openapi.ts';
import { ROUTES } from './routes.ts';

const SELF = ["'self'"];
const NONE = ["'none'"];

const PROBLEM_HEADERS: Partial<Record<ProblemCode, Record<string, string>>> = {
  signed_out: { 'WWW-Authenticate': 'Bearer' },
  unknown_tablet: { 'WWW-Authenticate': 'Bearer error="invalid_token"' },
  unknown_token: { 'WWW-Authenticate': 'Bearer error="invalid_token"' },
};

function problemResponse(problem: Problem): Response {
  const details = problem.toJSON();
  const headers = {
    'Content-Type': 'application/problem+json',
    ...PROBLEM_HEADERS[problem.code],
    ...(problem instanceof TryLater && { 'Retry-After': String(problem.seconds) }),
  };
  return new Response(JSON.stringify(details), { status: details.status, headers });
}

/** What only a server that listens has. */
interface Additions {
  observe: MiddlewareHandler;
  guide: Hono;
}

/** The whole HTTP app. Without `webRoot` it serves the API alone. */
export function createApp(deps: AppDeps, webRoot?: string, additions?: Additions): Hono {
  const app = new Hono();
  if (additions) app.use(additions.observe);
  app.use(compress());
  app.use(
    secureHeaders({
      strictTransportSecurity: false,
      contentSecurityPolicy: {
        defaultSrc: SELF,
        // The QR reader is WebAssembly.
        scriptSrc: [...SELF, "'wasm-unsafe-eval'"],
        imgSrc: [...SELF, 'blob:', 'data:'],
        objectSrc: NONE,
        baseUri: NONE,
        formAction: SELF,
        frameAncestors: NONE,
      },
    }),
  );
  app.use('/api/*', async (http, next) => {
    await next();
    if (!http.res.headers.has('Cache-Control')) http.header('Cache-Control', 'no-store');
  });

  app.get('/healthz', async (http) => {
    if (await deps.room.isFull()) return http.json({ status: 'no room' }, 503);
    return deps.db.execute(sql`select 1`).then(
      () => http.json({ status: 'ready' }),
      () => http.json({ status: 'no database' }, 503),
    );
  });

  let description: object | undefined;
  app.get(`${API_ROOT}/openapi.json`, (http) => {
    description ??= openApiDocument(ROUTES.map((route) => route.endpoint));
    return http.json(description);
  });
  for (const route of ROUTES) {
    const { method, path } = route.endpoint;
    app.on(method, API_ROOT + path.replace(/\{(\w+)\}/g, ':$1'), (http) =>
      dispatch(deps, route, http),
    );
  }
  app.all('/api/*', (http) => http.notFound());
  if (additions) app.route('/', additions.guide);
  if (webRoot) app.route('/', webFiles(webRoot));

  app.notFound(() => problemResponse(new Problem('not_found')));
  app.onError(async (error, http) => {
    if (error instanceof Problem) return problemResponse(error);
    deps.logger.error(
      { err: error, method: http.req.method, path: http.req.path },
      'request failed',
    );
    // A tablet holds a 500 against the work that it sent, and a full disk is no fault of that.
    return problemResponse(
      (await deps.room.explains(error)) ? noRoom() : new Problem('server_fault'),
    );
  });
  return app;
}
