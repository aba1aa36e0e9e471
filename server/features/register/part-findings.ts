import { and, eq, inArray } from 'drizzle-orm';
import { checkKey } from '../../../shared/checklists/places.ts';
import { checksOfPoint, type Point, type Register } from '../../../shared/equipment/register.ts';
import { partFinding } from '../../../shared/findings/part.ts';
import { findingReads } from '../../../shared/findings/rows.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { changeRows } from '../../core/sync/row-batch.ts';
import { findingStores } from '../findings/store.ts';
import { type FindingRow, findingEntries, findings, isOpen } from '../findings/tables.ts';
import { rounds } from '../rounds/tables.ts';

/** A point has one check in each checklist, so an entry's round tells which check it is from. */
async function partOne(
  write: SiteWrite,
  { id, finding }: FindingRow,
  was: Point,
  now: Register,
): Promise<void> {
  const { tx, site } = write;
  const stays = new Set(checksOfPoint(now, finding.check ?? was.checks[0]).map(checkKey));
  for (const check of was.checks.filter((each) => !stays.has(checkKey(each)))) {
    const entries = await tx
      .select({
        seq: findingEntries.seq,
        entry: findingEntries.entry,
        checklistId: rounds.checklistId,
      })
      .from(findingEntries)
      .innerJoin(rounds, and(eq(rounds.siteId, site.id), eq(rounds.id, findingEntries.roundId)))
      .where(and(eq(findingEntries.siteId, site.id), eq(findingEntries.findingId, id)))
      .orderBy(findingEntries.seq);
    const own = entries.filter(({ checklistId }) => checklistId === check.checklistId);
    if (!own.some(({ entry }) => entry.kind === 'sighting')) continue;

    const leaving = own.flatMap(({ entry }) => ('roundId' in entry ? entry : []));
    const staying = entries.flatMap(({ entry, checklistId }) =>
      checklistId !== check.checklistId && entry.kind === 'sighting' ? entry : [],
    );
    await changeRows(write, findingStores, findingReads([id], check), (rows) =>
      partFinding(rows, { findingId: id, check, leaving, staying }),
    );
    for (const { seq } of own) await write.remove(findingEntries, { findingId: id, seq });
  }
}

/** After a merge is undone: each machine gets back what its own checks saw in the open findings of `points`. */
export async function partFindings(
  write: SiteWrite,
  points: Point[],
  now: Register,
): Promise<void> {
  const byCheck = new Map(
    points.flatMap((point) => point.checks.map((check) => [checkKey(check), point])),
  );
  const checkIds = points.flatMap(({ checks }) => checks.map(({ checkId }) => checkId));
  const open = await write.tx
    .select()
    .from(findings)
    .where(and(eq(findings.siteId, write.site.id), isOpen, inArray(findings.checkId, checkIds)))
    .orderBy(findings.firstSeq);
  for (const record of open) {
    const was = record.finding.check && byCheck.get(checkKey(record.finding.check));
    if (was) await partOne(write, record, was, now);
  }
}
