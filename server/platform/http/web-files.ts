import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';

/** The built tablet app and console. Each is one page that answers for all of its addresses. */
export function webFiles(root: string): Hono {
  return new Hono()
    .use(async (http, next) => {
      await next();
      const hashed = http.req.path.startsWith('/assets/') && http.res.ok;
      http.header('Cache-Control', hashed ? 'public, max-age=31536000, immutable' : 'no-cache');
    })
    .get('*', serveStatic({ root, precompressed: true }))
    .get('/assets/*', (http) => http.notFound())
    .get('/console/*', serveStatic({ root, path: 'console.html' }))
    .get('*', serveStatic({ root, path: 'index.html' }));
}
