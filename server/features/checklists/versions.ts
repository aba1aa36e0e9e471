import { and, desc, eq } from 'drizzle-orm';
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
  row: Omit<typeof checklistVersions.$inferSelect, 'siteId' | 'seq'>,
): ChecklistVersion {
  const { checklistId, version, digest, publishedAtMs, content } = row;
  return { ...content, id: checklistId, version, digest, publishedAtMs };
}

function digestOf(content: ChecklistContent): string {
  return sha256Sync(canonicalJson(content)).slice(0, 16);
}

/** Without a `version`, the latest. */
export async function readVersion(
  db: Db,
  siteId: string,
  checklistId: string,
  version?: number,
): Promise<ChecklistVersion | undefined> {
  const [row] = await db
    .select()
    .from(checklistVersions)
    .where(
      and(
        eq(checklistVersions.siteId, siteId),
        eq(checklistVersions.checklistId, checklistId),
        version === undefined ? undefined : eq(checklistVersions.version, version),
      ),
    )
    .orderBy(desc(checklistVersions.version))
    .limit(1);
  return row && toVersion(row);
}

export async function publish(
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

  const version = basedOn + 1;
  const { title } = content;
  const checkCount = checksOf(content).length;
  const changes = latest && changesBetween(latest, content);
  const data = { title, version, digest, changes };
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
