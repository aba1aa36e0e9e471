import { and, eq, inArray, sql } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import type { Checklist } from '../../../shared/checklists/api.ts';
import {
  type ChecklistContent,
  type ChecklistVersion,
  checksOf,
} from '../../../shared/checklists/checklist.ts';
import { faultsOf } from '../../../shared/checklists/faults.ts';
import { canonicalJson } from '../../../shared/hash.ts';
import { changesBetween } from '../../../shared/log/changes.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { keyedBy, type Store } from '../../core/sync/store.ts';
import type { Db } from '../../platform/database.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { checklists, checklistVersions } from './tables.ts';

export function toChecklist({
  siteId: _,
  seq: __,
  ...checklist
}: typeof checklists.$inferSelect): Checklist {
  return checklist;
}

export function toVersion(
  row: Omit<typeof checklistVersions.$inferInsert, 'siteId' | 'seq'>,
): ChecklistVersion {
  const { checklistId, version, digest, publishedAtMs, content, publishedAs, unprovedUntilMs } =
    row;
  return {
    ...content,
    ...{ id: checklistId, version, digest, publishedAtMs },
    ...(publishedAs && { publishedAs }),
    ...(unprovedUntilMs && { unprovedUntilMs }),
  };
}

export type VersionOutline = Pick<ChecklistVersion, 'id' | 'version' | 'digest' | 'publishedAtMs'> &
  Pick<typeof checklistVersions.$inferSelect, 'checkCount' | 'publishedAs' | 'unprovedUntilMs'>;

/** All the versions of these checklists by number, without their contents. */
export async function outlineVersions(
  db: Db,
  siteId: string,
  checklistIds: string[],
): Promise<VersionOutline[]> {
  if (checklistIds.length === 0) return [];
  const { checklistId: id, version, digest, publishedAtMs } = checklistVersions;
  const { checkCount, publishedAs, unprovedUntilMs } = checklistVersions;
  return db
    .select({ id, version, digest, publishedAtMs, checkCount, publishedAs, unprovedUntilMs })
    .from(checklistVersions)
    .where(and(eq(checklistVersions.siteId, siteId), inArray(id, checklistIds)))
    .orderBy(version);
}

/** A version that a tablet gave back can have a higher number than the latest (R3). */
export function nextNumber(versions: VersionOutline[]): number {
  return (versions.at(-1)?.version ?? 0) + 1;
}

export function digestOf(content: ChecklistContent): string {
  return sha256Sync(canonicalJson(content)).slice(0, 16);
}

/** Without a `version`, the latest. */
export async function readVersion(
  db: Db,
  siteId: string,
  checklistId: string,
  version?: number,
): Promise<ChecklistVersion | undefined> {
  const latest = sql`(
    select latest_version from ${checklists} where site_id = ${siteId} and id = ${checklistId})`;
  const [row] = await db
    .select()
    .from(checklistVersions)
    .where(
      and(
        eq(checklistVersions.siteId, siteId),
        eq(checklistVersions.checklistId, checklistId),
        eq(checklistVersions.version, version ?? latest),
      ),
    );
  return row && toVersion(row);
}

/** The first step of `publish`, which is what to call. */
export async function addVersion(
  write: SiteWrite,
  checklistId: string,
  basedOn: number,
  content: ChecklistContent,
): Promise<ChecklistVersion> {
  const [fault] = faultsOf(content);
  if (fault) throw new Problem('invalid', `${fault.name}: ${fault.code.replaceAll('_', ' ')}`);

  const { tx, site, nowMs } = write;
  const digest = digestOf(content);
  const latest = await readVersion(tx, site.id, checklistId);
  // Nothing new: a retry, or a file imported twice.
  if (latest?.digest === digest) return latest;
  if ((latest?.version ?? 0) !== basedOn) {
    throw new Problem('stale', `The latest version is ${latest?.version ?? 0}, not ${basedOn}.`);
  }

  const version = nextNumber(await outlineVersions(tx, site.id, [checklistId]));
  const { title } = content;
  const checkCount = checksOf(content).length;
  const changes = latest && changesBetween(latest, content);
  const data = { title, version, digest, changes, ...(version !== basedOn + 1 && { basedOn }) };
  write.append({ type: 'checklist.published', subject: checklistId, data });
  const row = { checklistId, version, digest, publishedAtMs: nowMs, checkCount, content };
  await write.insert(checklistVersions, row);

  const current = { title, latestVersion: version, checkCount };
  if (latest) await write.update(checklists, { id: checklistId }, current);
  else await write.insert(checklists, { ...current, id: checklistId, retired: false });
  return toVersion(row);
}

export const checklistStore: Store<Checklist, typeof checklists> = {
  ...keyedBy(checklists, 'id'),
  toRow: toChecklist,
};
