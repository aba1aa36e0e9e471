import type { X509Certificate } from 'node:crypto';

/** How a tablet gets to this server. */
export interface Reach {
  origin: string;
  /** The local CA, where a tablet must trust it first. */
  authority?: X509Certificate;
}

/** An address of the guide that opens with no warning on a tablet that has never been here. */
export function guideUrl({ origin, authority }: Reach): string {
  const { hostname, port } = new URL(origin);
  return `${authority ? `http://${hostname}:${port || 443}` : origin}/connect`;
}

/**
 * Where HTTPS is served, plain HTTP gets only the guide and the health check. Anything else is
 * answered here, and sent to where it can work.
 */
export function redirectPlainHttp(
  { origin, authority }: Reach,
  request: Request,
): Response | undefined {
  const { pathname, search } = new URL(request.url);
  if (/^\/(connect(\/.*)?|healthz)$/.test(pathname)) return undefined;
  // Not redirected, so that a program which sends its token in the clear fails and gets mended.
  if (pathname.startsWith('/api/')) return new Response(`Use ${origin}.\n`, { status: 400 });
  const location = authority && pathname === '/' ? '/connect' : origin + pathname + search;
  return new Response(null, { status: 302, headers: { location } });
}
