import { and, eq } from 'drizzle-orm';
import { allows, type Endpoint, type Role } from '../../shared/api/endpoint.ts';
import { Problem } from '../../shared/api/problems.ts';
import type { Scope } from '../../shared/api-tokens/api.ts';
import { followEvents } from '../../shared/events/api.ts';
import type { AppDeps, TabletCaller, UserCaller } from '../core/api/route.ts';
import { memberships } from '../features/access/tables.ts';
import { liveToken } from '../features/api-tokens/tokens.ts';
import { returningTablet, tabletOfToken } from '../features/devices/token.ts';
import type { Db } from '../platform/database.ts';

/** Browsers say where a request comes from. Other programs send neither header, and no cookie by accident. */
function isCrossOrigin({ headers, url }: Request): boolean {
  const fetchSite = headers.get('sec-fetch-site');
  if (fetchSite) return fetchSite !== 'same-origin';
  const origin = headers.get('origin');
  return origin !== null && URL.parse(origin)?.host !== new URL(url).host;
}

const noSuchSite = (): Problem => new Problem('not_found', 'You have no role at such a site.');

function scopeAllows(scope: Scope, { access, path }: Endpoint): boolean {
  if (scope === 'events') return path === followEvents.path;
  return access === 'viewer' || (scope === 'write' && access === 'supervisor');
}

async function authoriseToken(
  db: Db,
  endpoint: Endpoint,
  token: string,
  siteId?: string,
): Promise<UserCaller> {
  const live = await liveToken(db, token);
  if (!live) throw new Problem('unknown_token');
  if (siteId && siteId !== live.siteId) throw noSuchSite();
  if (!scopeAllows(live.scope, endpoint))
    throw new Problem('forbidden', "This is outside the token's scope.");
  return { kind: 'user', id: live.id, name: `${live.name} (API)`, siteId: live.siteId };
}

async function requireRole(db: Db, userId: string, needed: Role, siteId?: string): Promise<void> {
  if (!siteId) throw new Error('An endpoint that needs a role must name a site');
  const [membership] = await db
    .select()
    .from(memberships)
    .where(and(eq(memberships.siteId, siteId), eq(memberships.userId, userId)));
  if (!membership) throw noSuchSite();
  if (!allows(membership.role, needed)) throw new Problem('forbidden');
}

export async function authorise(
  deps: AppDeps,
  endpoint: Endpoint,
  request: Request,
  siteId: string | undefined,
): Promise<TabletCaller | UserCaller | undefined> {
  const { db, identity } = deps;
  const { access, method } = endpoint;
  const token = /^Bearer (\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
  if (access === 'tablet') {
    const tablet =
      token && ((await tabletOfToken(db, token)) ?? (await returningTablet(deps, token)));
    if (!tablet || (tablet.returning && !endpoint.takesReturningTablets))
      throw new Problem('unknown_tablet');
    return tablet;
  }

  if (method !== 'get' && isCrossOrigin(request)) throw new Problem('cross_origin');
  if (access === 'public') return undefined;
  if (token) return authoriseToken(db, endpoint, token, siteId);

  const user = await identity.userOf(request.headers);
  if (!user) throw new Problem('signed_out');
  if (access !== 'user') await requireRole(db, user.id, access, siteId);
  return { kind: 'user', id: user.id, name: user.name };
}
