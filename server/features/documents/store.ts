import { eq } from 'drizzle-orm';
import { isInUse, type PlantDocument } from '../../../shared/documents/document.ts';
import {
  distinctNames,
  finderOf,
  keysOf,
  nameKey,
  namesIn,
} from '../../../shared/documents/names.ts';
import { byTitle } from '../../../shared/names.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { keyedBy, type Store } from '../../core/sync/store.ts';
import type { Db } from '../../platform/database.ts';
import { latestVersions, storedEntries } from '../equipment/read-register.ts';
import { dropFile } from './blocks.ts';
import { documents } from './tables.ts';

export const documentStore: Store<PlantDocument, typeof documents> = {
  ...keyedBy(documents, 'id'),
  toRow: ({ document }) => document,
};

/** Those that are in use, by title. */
export async function documentsOf(db: Db, siteId: string): Promise<PlantDocument[]> {
  const rows = await db.select().from(documents).where(eq(documents.siteId, siteId));
  return rows
    .map(({ document }) => document)
    .filter(isInUse)
    .sort(byTitle);
}

export async function otherDocuments(write: SiteWrite, id: string): Promise<PlantDocument[]> {
  return (await documentsOf(write.tx, write.site.id)).filter((each) => each.id !== id);
}

/**
 * Its title, its file's name unless another document had that first, and the former names that machines
 * and checks still call it by. So a new title or file never takes it off one.
 */
async function namesOf(
  { tx, site }: SiteWrite,
  { title, file, names }: PlantDocument,
  others: PlantDocument[],
): Promise<string[]> {
  const onChecks = (await latestVersions(tx, site.id)).flatMap(namesIn);
  const onMachines = (await storedEntries(tx, site.id)).flatMap((entry) => entry.documents ?? []);
  const called = new Set([...onChecks, ...onMachines].flatMap(keysOf));
  const former = names.filter((name) => called.has(nameKey(name)));
  const findOther = finderOf(others);
  return distinctNames([title, file.name, ...former]).filter((name) => !findOther(name));
}

/** Append the event first. The bytes of the revision before are dropped, unless they are still in use. */
export async function saveDocument(
  write: SiteWrite,
  changed: PlantDocument,
): Promise<PlantDocument> {
  const { id } = changed;
  const others = await otherDocuments(write, id);
  const document = { ...changed, names: await namesOf(write, changed, others) };
  const oldHash = (await write.find(documents, { id }))?.document.file.sha256;
  await write.save(documents, [{ id, document }]);
  const inUse = [...others, document].filter(isInUse);
  if (oldHash && !inUse.some(({ file }) => file.sha256 === oldHash)) await dropFile(write, oldHash);
  return document;
}
