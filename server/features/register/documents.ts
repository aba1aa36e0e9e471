import { attachDocuments, removeDocument } from '../../../shared/documents/api.ts';
import { distinctNames, finderOf, keysOf } from '../../../shared/documents/names.ts';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { type SiteWrite, writeSite } from '../../core/log/write-site.ts';
import { remove } from '../documents/change.ts';
import { documentsOf } from '../documents/store.ts';
import { readRegister } from '../equipment/read-register.ts';
import { saveEntries } from './save-entries.ts';

/** Two names are one if they stand for one document, or wait for one file. */
async function meaningIn({ tx, site }: SiteWrite): Promise<(name: string) => string | undefined> {
  const find = finderOf(await documentsOf(tx, site.id));
  return (name) => find(name)?.id ?? keysOf(name).at(-1);
}

/** `edit` is given the names on an entry, and gives those that it is to have. */
async function editNames(
  write: SiteWrite,
  entries: Equipment[],
  edit: (names: string[], entry: Equipment) => string[],
): Promise<void> {
  const edited = entries.map((entry) => {
    const names = edit(entry.documents ?? [], entry);
    return { ...entry, documents: names.length > 0 ? names : undefined };
  });
  await saveEntries(write, edited);
}

/** The routes for documents that change the register. */
export const machineDocumentRoutes: Route[] = [
  route(attachDocuments, ({ deps, caller, params, body: { ids, add = [], remove = [] } }) =>
    writeSite(deps, params.siteId, caller, async (write) => {
      const { entries, get } = await readRegister(write.tx, write.site.id);
      const meaning = await meaningIn(write);
      const machines = new Set<Equipment | undefined>(ids.map((id) => found(get(id))));
      const going = new Set(remove.map(meaning));
      // What is on an entry that was merged into a machine shows there, and so is taken off there.
      const concerned = entries.filter(({ id }) => machines.has(get(id)));
      await editNames(write, concerned, (names, entry) => {
        const kept = names.filter((name) => !going.has(meaning(name)));
        const isNew = (name: string): boolean => !kept.map(meaning).includes(meaning(name));
        return machines.has(entry) ? [...kept, ...distinctNames(add).filter(isNew)] : kept;
      });
      return {};
    }),
  ),

  route(removeDocument, ({ deps, caller, params: { siteId, documentId } }) =>
    writeSite(deps, siteId, caller, async (write) => {
      const { entries } = await readRegister(write.tx, siteId);
      const meaning = await meaningIn(write);
      const isIt = (name: string): boolean => meaning(name) === documentId;
      const holders = entries.filter(({ documents }) => documents?.some(isIt));
      await editNames(write, holders, (names) => names.filter((name) => !isIt(name)));
      await remove(write, documentId);
      return {};
    }),
  ),
];
