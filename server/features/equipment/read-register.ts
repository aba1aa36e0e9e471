import { and, eq, sql } from 'drizzle-orm';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import { buildRegister, type Register } from '../../../shared/equipment/register.ts';
import type { Db } from '../../platform/database.ts';
import { checklists, checklistVersions } from '../checklists/tables.ts';
import { toVersion } from '../checklists/versions.ts';
import { equipment, NOT_REMOVED } from './tables.ts';

const SITES_KEPT = 50;

/** By site. Each abnormal answer needs the register, and building it reads every checklist. */
const kept = new Map<string, { fingerprint: string; register: Register }>();

const isLatest = and(
  eq(checklists.siteId, checklistVersions.siteId),
  eq(checklists.id, checklistVersions.checklistId),
  eq(checklists.latestVersion, checklistVersions.version),
);

/** The latest version of each checklist, retired ones too. */
export async function latestVersions(db: Db, siteId: string): Promise<ChecklistVersion[]> {
  const rows = await db
    .select({ version: checklistVersions })
    .from(checklistVersions)
    .innerJoin(checklists, isLatest)
    .where(eq(checklists.siteId, siteId));
  return rows.map(({ version }) => toVersion(version));
}

export async function storedEntries(db: Db, siteId: string): Promise<Equipment[]> {
  const rows = await db
    .select()
    .from(equipment)
    .where(and(eq(equipment.siteId, siteId), NOT_REMOVED));
  return rows.map(({ entry }) => entry);
}

/** Of contents and not of `seq`, which a rollback or a failover gives out again. */
async function fingerprintOf(db: Db, siteId: string): Promise<string> {
  const [row] = await db.execute<{ fingerprint: string }>(sql`
    select encode(sha256(convert_to(coalesce(string_agg(part, ',' order by part), ''), 'utf8')), 'hex')
      as fingerprint
    from (
      select checklist_id || digest as part from ${checklistVersions} join ${checklists} on ${isLatest}
      where ${checklists.siteId} = ${siteId}
      union all
      select entry::text from ${equipment} where site_id = ${siteId}
    ) as parts`);
  return row?.fingerprint ?? '';
}

/** Call it under the site's lock or in a snapshot, so that its queries see one state. */
export async function readRegister(db: Db, siteId: string): Promise<Register> {
  const fingerprint = await fingerprintOf(db, siteId);
  const known = kept.get(siteId);
  if (known?.fingerprint === fingerprint) return known.register;

  const entries = await storedEntries(db, siteId);
  const register = buildRegister(await latestVersions(db, siteId), entries);
  kept.delete(siteId);
  kept.set(siteId, { fingerprint, register });
  const [oldest = ''] = kept.keys();
  if (kept.size > SITES_KEPT) kept.delete(oldest);
  return register;
}
