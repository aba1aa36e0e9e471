import { and, eq, sql } from 'drizzle-orm';
import { isObserved } from '../../../shared/checklists/value.ts';
import { findings } from '../../features/findings/tables.ts';
import type { Db } from '../../platform/database.ts';

/** 0.1.0 marked a finding as corrected whatever replaced its answer, even another abnormal one or none. */
export async function uncorrectFindings(db: Db): Promise<void> {
  const marked = await db
    .select({ siteId: findings.siteId, finding: findings.finding })
    .from(findings)
    .where(sql`${findings.finding}->'corrected' is not null`);
  for (const { siteId, finding } of marked) {
    const { corrected, ...rest } = finding;
    if (!corrected) continue;
    const isSighted = rest.sightings.some(
      ({ stamp }) => stamp.requestId === corrected.stamp.requestId,
    );
    if (isObserved(corrected.to) && !isSighted) continue;
    await db
      .update(findings)
      .set({ finding: rest })
      .where(and(eq(findings.siteId, siteId), eq(findings.id, finding.id)));
  }
}
