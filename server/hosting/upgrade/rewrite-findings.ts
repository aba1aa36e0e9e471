import { and, eq } from 'drizzle-orm';
import type { FindingEntry } from '../../../shared/findings/finding.ts';
import { findingEntries, findings } from '../../features/findings/tables.ts';
import type { Db } from '../../platform/database.ts';

type Rewrite = <Entry extends Partial<FindingEntry> & Pick<FindingEntry, 'stamp'>>(
  entry: Entry,
) => Entry;

/** Rewrites the finding entries that came from a round, and the copies that their findings hold. */
export async function rewriteFindings(
  db: Db,
  siteId: string,
  roundId: string,
  rewrite: Rewrite,
): Promise<void> {
  const ofRound = and(eq(findingEntries.siteId, siteId), eq(findingEntries.roundId, roundId));
  for (const { findingId, seq, entry } of await db.select().from(findingEntries).where(ofRound)) {
    const after = rewrite(entry);
    if (after === entry) continue;
    await db
      .update(findingEntries)
      .set({ entry: after })
      .where(and(ofRound, eq(findingEntries.findingId, findingId), eq(findingEntries.seq, seq)));

    const itsFinding = and(eq(findings.siteId, siteId), eq(findings.id, findingId));
    for (const { finding } of await db.select().from(findings).where(itsFinding)) {
      const opened = rewrite({ stamp: finding.opened }).stamp;
      const sightings = finding.sightings.map(rewrite);
      await db
        .update(findings)
        .set({ finding: { ...finding, opened, sightings } })
        .where(itsFinding);
    }
  }
}
