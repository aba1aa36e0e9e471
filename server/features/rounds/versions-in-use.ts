import { and, eq, inArray, type SQL, sql } from 'drizzle-orm';
import type { Change } from '../../../shared/protocol/rows.ts';
import type { Db } from '../../platform/database.ts';
import { checklists, checklistVersions } from '../checklists/tables.ts';
import { toVersion } from '../checklists/versions.ts';
import { rounds } from './tables.ts';

const KEY = sql<string>`${checklistVersions.checklistId} || '/' || ${checklistVersions.version}`;

/** A checklist's latest version, and any that a round in the working set names (S11). */
export function isInUse(siteId: string): SQL {
  return sql`(${checklistVersions.checklistId}, ${checklistVersions.version}) in (
    select id, latest_version from ${checklists} where site_id = ${siteId}
    union all
    select checklist_id, jsonb_array_elements_text(round->'checklistVersions')::int
    from ${rounds} where site_id = ${siteId} and not archived)`;
}

export function inUseAmong(siteId: string, keys: string[]): SQL | undefined {
  return and(eq(checklistVersions.siteId, siteId), inArray(KEY, keys), isInUse(siteId));
}

export async function keysInUse(db: Db, siteId: string, keys: string[]): Promise<Set<string>> {
  const rows = await db
    .select({ key: KEY })
    .from(checklistVersions)
    .where(inUseAmong(siteId, keys));
  return new Set(rows.map(({ key }) => key));
}

/** The version with this key, if it is in use. */
export async function versionChanges(db: Db, siteId: string, key: string): Promise<Change[]> {
  const rows = await db
    .select()
    .from(checklistVersions)
    .where(inUseAmong(siteId, [key]));
  return rows.map((row) => ({ type: 'checklistVersion', key, seq: row.seq, row: toVersion(row) }));
}
