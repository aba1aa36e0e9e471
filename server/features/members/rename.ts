import { eq, inArray, sql } from 'drizzle-orm';
import type { Role } from '../../../shared/api/endpoint.ts';
import { Problem } from '../../../shared/api/problems.ts';
import { changesBetween } from '../../../shared/log/changes.ts';
import { found, type UserCaller } from '../../core/api/route.ts';
import { rowDigest, rowName } from '../../core/log/row-digests.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { type SiteRow, sites } from '../../core/sites/tables.ts';
import type { Db } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { memberships, users } from '../access/tables.ts';
import { lockAccount, requireRuleOver, rolesOf } from './account.ts';
import type { FollowName } from './name-change.ts';

type Logged = { role: Role; row: string; digest: string };

async function loggedMembership(tx: Db, site: SiteRow, userId: string): Promise<Logged> {
  const [membership] = await tx
    .select({
      role: memberships.role,
      row: rowName('memberships', ['user_id']),
      digest: rowDigest('memberships', site.digestKey),
    })
    .from(memberships)
    .where(sql`${memberships.siteId} = ${site.id} and ${memberships.userId} = ${userId}`);
  return found(membership);
}

/** In order of id, so that two renamings cannot wait for each other. */
async function lockSitesOf(tx: Db, userId: string): Promise<SiteRow[]> {
  const siteIds = (await rolesOf(tx, userId)).map(({ siteId }) => siteId);
  const locked = await tx
    .select()
    .from(sites)
    .where(inArray(sites.id, siteIds))
    .orderBy(sites.id)
    .for('no key update');
  await lockAccount(tx, userId);
  if ((await rolesOf(tx, userId)).some(({ siteId }) => !siteIds.includes(siteId)))
    throw new Problem('stale', 'They have just been given a role at another site.');
  return locked;
}

/** Each of a person's sites has their name in a digest, so all those logs must change with it. */
export function rename(
  deps: Deps,
  admin: UserCaller,
  { siteId, userId }: { siteId: string; userId: string },
  name: string,
  followName: FollowName,
): Promise<void> {
  return deps.db.transaction(async (tx) => {
    const theirs = await lockSitesOf(tx, userId);
    found(theirs.find(({ id }) => id === siteId));
    await requireRuleOver(tx, admin.id, userId);
    const [user] = await tx.select().from(users).where(eq(users.id, userId));
    const changes = changesBetween({ name: found(user).name }, { name });
    if (changes.length === 0) return;

    const before = new Map<SiteRow, Logged>();
    for (const site of theirs) before.set(site, await loggedMembership(tx, site, userId));
    await tx.update(users).set({ name }).where(eq(users.id, userId));
    // The sites are locked already. To queue now would be to wait behind writes that wait for this.
    const unqueued = { ...deps, db: tx, queueWrite: undefined };
    for (const [site, { role, row, digest }] of before) {
      await writeSite(unqueued, site.id, admin, async (write) => {
        const after = await loggedMembership(write.tx, site, userId);
        write.append({ type: 'member.updated', subject: userId, data: { name, role, changes } });
        write.addDigests({ [row]: [digest, after.digest] });
        await followName(write, found(user), name);
      });
    }
  });
}
