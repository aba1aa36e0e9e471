import { Problem } from '../../../shared/api/problems.ts';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import { canonicalJson } from '../../../shared/hash.ts';
import type { RegisterPreview } from '../../../shared/import/equipment/api.ts';
import { applyRows } from '../../../shared/import/equipment/apply-rows.ts';
import { type EntryChange, entryChanges } from '../../../shared/import/equipment/changes.ts';
import {
  faultsBeside,
  type RegisterTable,
} from '../../../shared/import/equipment/register-table.ts';
import { planEntries } from '../../../shared/register/plan.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { latestVersions, readRegister, storedEntries } from '../equipment/read-register.ts';
import { saveEntries } from '../register/save-entries.ts';
import { faultLine } from './print-equipment.ts';
import { orProblem } from './publish-together.ts';

export async function previewTable(
  db: Db,
  siteId: string,
  table: RegisterTable,
  newId: () => string,
): Promise<{ preview: RegisterPreview; entries: Equipment[] }> {
  const register = await readRegister(db, siteId);
  const [latest, stored] = [await latestVersions(db, siteId), await storedEntries(db, siteId)];
  const faults = faultsBeside(register, table);
  const entries = faults.length > 0 ? [] : applyRows(register, stored, table.rows, newId);
  const plan = orProblem(() => planEntries(latest, stored, entries));
  const changes = plan instanceof Problem ? [] : entryChanges(register, plan);
  const preview: RegisterPreview = {
    ...{ outcome: 'previewed', rowCount: table.rows.length, changes, faults, unused: table.unused },
    problem: plan instanceof Problem ? plan.toJSON() : undefined,
    // New places get their ids at random, so the order of namesakes says nothing.
    digest: sha256Sync(changes.map(canonicalJson).sort().join()),
  };
  return { preview, entries };
}

/** With the `digest` of a preview, it refuses to do anything but what that showed. */
export async function saveTable(
  write: SiteWrite,
  table: RegisterTable,
  digest?: string,
): Promise<EntryChange[]> {
  const { preview, entries } = await previewTable(write.tx, write.site.id, table, write.newId);
  const [fault] = preview.faults;
  if (fault) throw new Problem('unreadable_file', faultLine(fault));
  // A retry after a lost response has nothing left to do.
  if (digest && digest !== preview.digest && preview.changes.length > 0)
    throw new Problem('stale', 'The register has changed since the preview');
  await saveEntries(write, entries);
  return preview.changes;
}
