import { and, eq } from 'drizzle-orm';
import type { Finding } from '../../../shared/findings/finding.ts';
import type { Db } from '../../platform/database.ts';
import { findingNames, findings } from './tables.ts';

/** By its own id, or by the one that a tablet gave it before the server joined it to another. */
export async function readFinding(
  db: Db,
  siteId: string,
  name: string,
): Promise<Finding | undefined> {
  const [row] = await db
    .select({ finding: findings.finding })
    .from(findingNames)
    .innerJoin(findings, and(eq(findings.siteId, siteId), eq(findings.id, findingNames.findingId)))
    .where(and(eq(findingNames.siteId, siteId), eq(findingNames.name, name)));
  return row?.finding;
}
