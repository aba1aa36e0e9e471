import { and, eq } from 'drizzle-orm';
import type { DocumentUse, MachineListing } from '../../../shared/documents/api.ts';
import { keyOfListing, listingOf, openLibrary } from '../../../shared/documents/library.ts';
import { namesIn } from '../../../shared/documents/names.ts';
import { found } from '../../core/api/route.ts';
import type { Db } from '../../platform/database.ts';
import { checklists } from '../checklists/tables.ts';
import { latestVersions, readRegister } from '../equipment/read-register.ts';
import { documentsOf } from './store.ts';

/** Each name that waits for its file and then each document, with the machines and checklists that have it. */
export async function usesIn(db: Db, siteId: string): Promise<DocumentUse[]> {
  const [documents, register] = [await documentsOf(db, siteId), await readRegister(db, siteId)];
  const library = openLibrary(documents, register);
  const uses = new Map<string, DocumentUse>();
  function useOf(listing: Omit<DocumentUse, 'machines' | 'checklists'>): DocumentUse {
    const key = keyOfListing(listing);
    if (!uses.has(key)) uses.set(key, { ...listing, machines: [], checklists: [] });
    return found(uses.get(key));
  }

  for (const document of documents) useOf(listingOf(document));
  for (const entry of register.entries.filter((each) => register.get(each.id) === each)) {
    const { id, name, code } = entry;
    for (const listing of library.ownOf(id)) useOf(listing).machines.push({ id, name, code });
  }
  const inUse = await db
    .select({ id: checklists.id })
    .from(checklists)
    .where(and(eq(checklists.siteId, siteId), eq(checklists.retired, false)));
  for (const version of await latestVersions(db, siteId)) {
    const { id, title } = version;
    if (!inUse.some((each) => each.id === id)) continue;
    for (const listing of library.named(namesIn(version)))
      useOf(listing).checklists.push({ id, title });
  }
  const hasFile = ({ document }: DocumentUse): number => Number(!!document && !document.lost);
  return [...uses.values()].sort((a, b) => hasFile(a) - hasFile(b));
}

export async function listingsOn(db: Db, siteId: string, id: string): Promise<MachineListing[]> {
  const library = openLibrary(await documentsOf(db, siteId), await readRegister(db, siteId));
  const own = new Set(library.ownOf(id).map(keyOfListing));
  return library.onEquipment(id).map((each) => ({ ...each, isOwn: own.has(keyOfListing(each)) }));
}
