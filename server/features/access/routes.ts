import { eq } from 'drizzle-orm';
import {
  changePassword,
  finishSso,
  getSession,
  getSignInWays,
  signIn,
  signOut,
  startSso,
} from '../../../shared/access/api.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { linkMakersOf, setPassword } from './identity.ts';
import { sitesOf } from './sites-of.ts';
import { users } from './tables.ts';

export const accessRoutes: Route[] = [
  route(signIn, async ({ deps: { guard, identity }, address, body: { email, password } }) => {
    const headers = await guard('address', address, () =>
      guard('account', email.trim().toLowerCase(), () => identity.signIn(email, password)),
    );
    return Response.json({}, { headers });
  }),

  route(getSession, async ({ deps: { db }, caller }) => {
    const { id, name, email } = users;
    const [user] = await db.select({ id, name, email }).from(users).where(eq(id, caller.id));
    return { user: found(user), ...(await sitesOf(db, caller.id)) };
  }),

  route(signOut, async ({ deps, http }) =>
    Response.json({}, { headers: await deps.identity.signOut(http.req.raw.headers) }),
  ),

  route(changePassword, async ({ deps: { db, guard, identity }, caller, http, body }) => {
    const { email } = found(await identity.userOf(http.req.raw.headers));
    await guard('account', email, () => identity.signIn(email, body.current));
    await setPassword(db, caller.id, body.password, await linkMakersOf(db, caller.id));
    return Response.json({}, { headers: await identity.signIn(email, body.password) });
  }),

  route(getSignInWays, async ({ deps }) => ({ sso: deps.identity.sso !== undefined })),

  route(startSso, ({ deps, address, query }) =>
    // Counted apart, or clicks while the provider is down would use up the tries for passwords.
    deps.guard('address', `sso ${address}`, () => found(deps.identity.sso).start(query.to)),
  ),

  route(finishSso, ({ deps, http }) => found(deps.identity.sso).finish(http.req.raw)),
];
