import { and, eq, inArray, sql } from 'drizzle-orm';
import { findingRef } from '../../../shared/findings/finding.ts';
import { type Filed, Ledger } from '../../../shared/findings/ledger.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { type FindingRow, findingEntries, findingNames, findings } from './tables.ts';

/** The findings that a run of requests bears on: read once, changed in memory, and written once. */
export interface FindingBook {
  ledger: Ledger;
  /** Logs what was filed. Each change has an event of its own, so a page can end after any. */
  record(filed: Filed): void;
  save(): Promise<void>;
}

const EVENT_TYPES = {
  sighting: 'finding.seen',
  correction: 'finding.corrected',
  report: 'finding.reported',
  comment: 'finding.commented',
  rate: 'finding.rated',
  assign: 'finding.assigned',
  acknowledge: 'finding.acknowledged',
  close: 'finding.closed',
  reopen: 'finding.reopened',
} as const;

function appendEvent({ append }: SiteWrite, { finding, entry, cause }: Filed): number {
  const { id: subject, ...ref } = findingRef(finding);
  if (!cause) {
    const type = 'overtaken' in entry ? 'finding.kept_open' : EVENT_TYPES[entry.kind];
    return append({ type, subject, data: { requestId: entry.stamp.requestId } });
  }
  const data = { ...ref, cause, assignee: finding.assignee, entry };
  return append({
    type: cause === 'opened' ? 'finding.opened' : 'finding.worsened',
    subject,
    data,
  });
}

export async function openFindingBook(
  write: SiteWrite,
  wanted: { names: string[]; checkIds: string[] },
): Promise<FindingBook> {
  const { tx, site } = write;
  const siteId = site.id;
  const names = await tx
    .select()
    .from(findingNames)
    .where(
      and(
        eq(findingNames.siteId, siteId),
        sql`${findingNames.name} = any(${sql.param(wanted.names)}::uuid[])`,
      ),
    );
  const named = await tx
    .select()
    .from(findings)
    .where(
      and(
        eq(findings.siteId, siteId),
        inArray(findings.id, [...new Set(names.map((row) => row.findingId))]),
      ),
    );
  const checkIds = new Set([...wanted.checkIds, ...named.flatMap((row) => row.checkId ?? [])]);
  const latest = await tx
    .selectDistinctOn([findings.checkId, findings.checklistId])
    .from(findings)
    .where(and(eq(findings.siteId, siteId), inArray(findings.checkId, [...checkIds])))
    .orderBy(findings.checkId, findings.checklistId, sql`${findings.closedAtMs} desc nulls first`);

  const rows = new Map([...named, ...latest].map((row) => [row.id, row]));
  const ledger = new Ledger(
    [...rows.values()].map((row) => row.finding),
    names.map(({ name, findingId }) => [name, findingId]),
  );
  const touched = new Map<string, FindingRow>();
  const entries: (typeof findingEntries.$inferSelect)[] = [];

  return {
    ledger,

    record(filed) {
      const { finding, entry } = filed;
      const { id, check, opened, closed } = finding;
      const seq = appendEvent(write, filed);
      touched.set(id, {
        ...{ siteId, id, seq, finding },
        firstSeq: (touched.get(id) ?? rows.get(id))?.firstSeq ?? seq,
        checklistId: check?.checklistId ?? null,
        checkId: check?.checkId ?? null,
        openedAtMs: trustedTimeMs(opened),
        closedAtMs: closed ? trustedTimeMs(closed.stamp) : null,
      });
      const roundId = 'roundId' in entry ? entry.roundId : null;
      entries.push({ siteId, findingId: id, seq, roundId, entry });
    },

    async save() {
      if (touched.size === 0) return;
      const allNames = [...ledger.names].map(([name, findingId]) => ({ siteId, name, findingId }));
      await write.save(findings, [...touched.values()]);
      await write.save(findingEntries, entries);
      await write.save(findingNames, allNames);
    },
  };
}
