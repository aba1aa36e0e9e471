import { and, eq } from 'drizzle-orm';
import { byTitle } from '../../../shared/names.ts';
import type { Unreached } from '../../../shared/windows/api.ts';
import { activePlans, unreachedChecks } from '../../../shared/windows/reach.ts';
import { found } from '../../core/api/route.ts';
import type { Db } from '../../platform/database.ts';
import { checklists } from '../checklists/tables.ts';
import { readVersion } from '../checklists/versions.ts';
import { schedulesOf } from '../schedules/schedules.ts';

/** The checklists in use whose latest version has checks that their schedules never ask. */
export async function unreachedAt(db: Db, siteId: string): Promise<Unreached[]> {
  const schedules = await schedulesOf(db, siteId);
  const inUse = await db
    .select()
    .from(checklists)
    .where(and(eq(checklists.siteId, siteId), eq(checklists.retired, false)))
    .orderBy(checklists.id);

  const unreached: Unreached[] = [];
  for (const { id: checklistId, title } of inUse.sort(byTitle)) {
    const plans = activePlans(schedules, checklistId);
    if (plans.length === 0) continue;
    const checks = unreachedChecks(found(await readVersion(db, siteId, checklistId)), plans);
    if (checks.length > 0) unreached.push({ checklistId, title, checks });
  }
  return unreached;
}
