import { and, eq, gt } from 'drizzle-orm';
import { checkSetupLink, setUp } from '../../shared/access/api.ts';
import type { BodyOf } from '../../shared/api/endpoint.ts';
import { Problem } from '../../shared/api/problems.ts';
import { DAY_MS } from '../../shared/time.ts';
import { type Route, route } from '../core/api/route.ts';
import { wordsIn } from '../core/words.ts';
import { addUser, setPassword } from '../features/access/identity.ts';
import { setupLinks, users } from '../features/access/tables.ts';
import { addSite } from '../features/members/add-site.ts';
import type { Deps } from '../platform/deps.ts';
import { newToken, sha256Sync } from '../platform/secrets.ts';
import { addSampleChecklists, addSampleSite } from './sample/sample-site.ts';

/** The token of a one-time set-up link, for as long as there is no user. */
export async function issueSetupToken({ db, now }: Deps): Promise<string | undefined> {
  if ((await db.$count(users)) > 0) return undefined;
  const token = newToken();
  await db
    .insert(setupLinks)
    .values({ tokenSha256: sha256Sync(token), expiresAtMs: now() + 7 * DAY_MS });
  return token;
}

export function completeSetup(outer: Deps, form: BodyOf<typeof setUp>): Promise<void> {
  return outer.db.transaction(async (db) => {
    const deps = { ...outer, db };
    // Each start prints its own link, and using one must spend them all.
    const links = await db
      .delete(setupLinks)
      .where(gt(setupLinks.expiresAtMs, deps.now()))
      .returning();
    const known = links.some((link) => link.tokenSha256 === sha256Sync(form.token));
    if (!known || (await db.$count(users)) > 0) throw new Problem('wrong_link');

    const admin = { kind: 'user', id: deps.newId(), name: form.name.trim() } as const;
    await addUser(db, { ...admin, email: form.email });
    await setPassword(db, admin.id, form.password);
    const site = await addSite(deps, admin, form.site);
    if (!form.sampleRounds) return;
    const t = wordsIn(form.language ?? 'en');
    await addSampleChecklists(deps, admin, site.id, t);
    await addSampleSite(deps, admin, site.timeZone, { t });
  });
}

export const setupRoutes: Route[] = [
  route(checkSetupLink, async ({ deps: { db, now }, body: { token } }) => {
    const { tokenSha256, expiresAtMs } = setupLinks;
    const live = and(eq(tokenSha256, sha256Sync(token)), gt(expiresAtMs, now()));
    return { works: (await db.$count(setupLinks, live)) > 0 && (await db.$count(users)) === 0 };
  }),

  route(setUp, async ({ deps, address, body }) => {
    await deps.guard('address', address, () => completeSetup(deps, body));
    return Response.json({}, { headers: await deps.identity.signIn(body.email, body.password) });
  }),
];
