import {
  addEquipment,
  editEquipment,
  listEquipment,
  mergeEquipment,
  removeEquipment,
  removeTag,
  unmergeEquipment,
} from '../../../shared/register/api.ts';
import { type Call, type Route, route } from '../../core/api/route.ts';
import { type SiteWrite, writeSite } from '../../core/log/write-site.ts';
import { inSnapshot } from '../../platform/database.ts';
import { readRegister } from '../equipment/read-register.ts';
import {
  addEntry,
  dropTag,
  editEntries,
  mergeEntries,
  removeEntries,
  unmergeEntry,
} from './changes.ts';
import { listed } from './list.ts';

async function change(
  { deps, caller, params }: Omit<Call<typeof editEquipment>, 'body'>,
  work: (write: SiteWrite) => Promise<void>,
): Promise<Record<string, never>> {
  await writeSite(deps, params.siteId, caller, work);
  return {};
}

export const registerRoutes: Route[] = [
  route(listEquipment, async ({ deps, params }) => {
    const register = await inSnapshot(deps.db, (db) => readRegister(db, params.siteId));
    return register.entries.map((entry) => listed(register, entry));
  }),

  route(addEquipment, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, (write) => addEntry(write, body)),
  ),
  route(editEquipment, (call) => change(call, (write) => editEntries(write, call.body.edits))),
  route(removeEquipment, (call) => change(call, (write) => removeEntries(write, call.body.ids))),
  route(removeTag, (call) => change(call, (write) => dropTag(write, call.body.id, call.body.tag))),
  route(mergeEquipment, (call) => change(call, (write) => mergeEntries(write, call.body))),
  route(unmergeEquipment, (call) => change(call, (write) => unmergeEntry(write, call.body.id))),
];
