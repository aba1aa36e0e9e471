import { Problem } from '../../../shared/api/problems.ts';
import { oneLine } from '../../../shared/checks/plain.ts';
import type { DocumentChange } from '../../../shared/documents/api.ts';
import type { PlantDocument } from '../../../shared/documents/document.ts';
import { finderOf } from '../../../shared/documents/names.ts';
import { matchKey } from '../../../shared/equipment/equipment.ts';
import { type ChangeFields, changesBetween } from '../../../shared/log/changes.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { otherDocuments, saveDocument } from './store.ts';
import { documents } from './tables.ts';

export function requireFreeTitle(others: PlantDocument[], title: string): void {
  const other = finderOf(others)(title);
  if (other) throw new Problem('taken', `"${title}" names the document "${other.title}".`);
}

/** As the audit trail tells them. */
function fieldsOf({ title, keepFirst = false, types }: PlantDocument): ChangeFields {
  return { title, keepFirst, machineTypes: types.length > 0 ? types : null };
}

export async function change(
  write: SiteWrite,
  id: string,
  wanted: DocumentChange,
): Promise<PlantDocument> {
  const before = found(await write.find(documents, { id })).document;
  if (before.removed) throw new Problem('not_found', 'This document was removed.');
  const title = oneLine(wanted.title ?? before.title);
  if (title !== before.title) requireFreeTitle(await otherDocuments(write, id), title);

  const given = (wanted.types ?? before.types).map(oneLine);
  const types = given.filter(
    (type, index) => given.map(matchKey).indexOf(matchKey(type)) === index,
  );
  const after = { ...before, title, types, keepFirst: wanted.keepFirst ?? before.keepFirst };
  const changes = changesBetween(fieldsOf(before), fieldsOf(after));
  if (changes.length === 0) return before;
  write.append({ type: 'document.changed', subject: id, data: { title, changes } });
  return saveDocument(write, after);
}

export async function remove(write: SiteWrite, id: string): Promise<void> {
  const { document } = found(await write.find(documents, { id }));
  if (document.removed) return;
  const { title, revision, file } = document;
  write.append({ type: 'document.removed', subject: id, data: { title, revision, file } });
  await saveDocument(write, { ...document, removed: true });
}
