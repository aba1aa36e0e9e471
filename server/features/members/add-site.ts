import type { Site, SiteSettings } from '../../../shared/sites/api.ts';
import type { UserCaller } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { toSite } from '../../core/sites/site.ts';
import { sites } from '../../core/sites/tables.ts';
import type { Deps } from '../../platform/deps.ts';
import { memberships } from '../access/tables.ts';
import { lockAccount } from './account.ts';

/** A site begins with its first admin. */
export function addSite(
  deps: Deps,
  admin: UserCaller,
  settings: SiteSettings,
  sample = false,
): Promise<Site> {
  const id = deps.newId();
  return deps.db.transaction(async (tx) => {
    const createdAtMs = deps.now();
    await tx
      .insert(sites)
      .values({ id, seq: 1, settings, sample, createdAtMs, headSeq: 0, headHash: '' });
    return writeSite({ ...deps, db: tx }, id, admin, async (write) => {
      write.append({ type: 'site.created', data: { ...settings, sample } });
      // The row had to be there first, to be locked. This logs its digest.
      await write.update(sites, { id }, {});
      await lockAccount(write.tx, admin.id);
      await write.insert(memberships, { userId: admin.id, role: 'admin' });
      return toSite(write.site);
    });
  });
}
