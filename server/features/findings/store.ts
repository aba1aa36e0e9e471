import { and, eq, inArray, sql } from 'drizzle-orm';
import { checkOfKey } from '../../../shared/checklists/places.ts';
import { checksOfPoint } from '../../../shared/equipment/register.ts';
import type { Finding, FindingEntry } from '../../../shared/findings/finding.ts';
import { CLOSED_KEPT } from '../../../shared/findings/rows.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { keyedBy, NOT_ARCHIVED, type Store } from '../../core/sync/store.ts';
import type { Db } from '../../platform/database.ts';
import { readRegister } from '../equipment/read-register.ts';
import { equipmentStores } from '../equipment/store.ts';
import { type FindingRow, findingEntries, findingNames, findings, isOpen } from './tables.ts';

/** By their own ids, or by those that tablets gave them before the server joined them to others. */
async function readFindings(db: Db, siteId: string, names: string[]): Promise<FindingRow[]> {
  const isNamed = sql`${findingNames.name} = any(${sql.param(names)}::uuid[])`;
  const joined = await db
    .select({ findings })
    .from(findingNames)
    .innerJoin(findings, and(eq(findings.siteId, siteId), eq(findings.id, findingNames.findingId)))
    .where(and(eq(findingNames.siteId, siteId), isNamed));
  return joined.map((each) => each.findings);
}

export async function readFinding(
  db: Db,
  siteId: string,
  name: string,
): Promise<Finding | undefined> {
  const [record] = await readFindings(db, siteId, [name]);
  return record?.finding;
}

/**
 * A key is a finding's name or a check's key. For each check of the points involved, this also loads its open
 * finding, or else the one that was closed last.
 */
async function loadFindings(db: Db, siteId: string, keys: string[]): Promise<FindingRow[]> {
  const names = keys.filter((key) => !key.includes('/'));
  const named = await readFindings(db, siteId, names);
  const checks = [
    ...keys.filter((key) => key.includes('/')).map(checkOfKey),
    ...named.flatMap(({ finding }) => finding.check ?? []),
  ];
  if (checks.length === 0) return named;
  const register = await readRegister(db, siteId);
  const checkIds = new Set(
    checks.flatMap((check) => checksOfPoint(register, check)).map(({ checkId }) => checkId),
  );
  const latest = await db
    .selectDistinctOn([findings.checkId, findings.checklistId])
    .from(findings)
    .where(and(eq(findings.siteId, siteId), inArray(findings.checkId, [...checkIds])))
    .orderBy(findings.checkId, findings.checklistId, sql`${findings.closedAtMs} desc nulls first`);
  return [...named, ...latest];
}

const finding: Store<Finding, typeof findings> = {
  ...keyedBy(findings, 'id'),
  load: loadFindings,
  toRow: ({ finding }) => finding,
  toRecord: (finding, { siteId, key: id, seq }, before) => ({
    ...{ siteId, id, seq, finding },
    firstSeq: before?.firstSeq ?? seq,
    checklistId: finding.check?.checklistId ?? null,
    checkId: finding.check?.checkId ?? null,
    equipmentId: finding.equipmentId ?? null,
    openedAtMs: trustedTimeMs(finding.opened),
    closedAtMs: finding.closed ? trustedTimeMs(finding.closed.stamp) : null,
    archived: finding.closed ? false : null,
  }),
  workingSet: sql`(${isOpen} or archived is false)`,
  archiving: {
    event: 'finding.archived',
    expired: ({ site }) => sql`id in (
      select id from ${findings} where site_id = ${site.id} and ${NOT_ARCHIVED}
      order by seq desc offset ${CLOSED_KEPT})`,
  },
};

const findingName: Store<string, typeof findingNames> = {
  ...keyedBy(findingNames, 'name'),
  toRow: ({ findingId }) => findingId,
  toRecord: (findingId, { siteId, key: name }) => ({ siteId, name, findingId }),
};

const findingEntry: Store<FindingEntry, typeof findingEntries> = {
  table: findingEntries,
  keyOf: ({ seq }) => `${seq}`,
  toRow: ({ entry }) => entry,
  toRecord: (entry, { siteId, key: findingId, seq }) => ({
    ...{ siteId, findingId, seq, entry },
    roundId: 'roundId' in entry ? entry.roundId : null,
  }),
};

export const findingStores = { finding, findingName, findingEntry, ...equipmentStores };
