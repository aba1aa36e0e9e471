import { and, eq } from 'drizzle-orm';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { canonicalJson } from '../../../shared/hash.ts';
import type { KeptSample } from '../../../shared/import/again/api.ts';
import type { KeptImport } from '../../../shared/import/again/kept.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { checklistImports } from './tables.ts';

export function keptSamples(db: Db, siteId: string): Promise<KeptSample[]> {
  const { checklistId, sample } = checklistImports;
  return db
    .select({ checklistId, sample })
    .from(checklistImports)
    .where(eq(checklistImports.siteId, siteId))
    .orderBy(checklistImports.seq);
}

export async function readKept(
  db: Db,
  siteId: string,
  checklistId: string,
): Promise<KeptImport | undefined> {
  const [row] = await db
    .select()
    .from(checklistImports)
    .where(and(eq(checklistImports.siteId, siteId), eq(checklistImports.checklistId, checklistId)));
  return row && { ...row.kept, sample: row.sample };
}

/** Saving the same again does nothing. */
export async function saveKept(
  write: SiteWrite,
  { id: checklistId, title, version }: ChecklistVersion,
  next: KeptImport,
): Promise<void> {
  const before = await readKept(write.tx, write.site.id, checklistId);
  if (canonicalJson(before) === canonicalJson(next)) return;
  write.append({ type: 'checklist.mapping_saved', subject: checklistId, data: { title, version } });
  const { sample, ...kept } = next;
  await write.save(checklistImports, [{ checklistId, sample, kept }]);
}
