import type { Register } from '../../../shared/equipment/register.ts';
import {
  addEquipment,
  editEquipment,
  listEquipment,
  mergeEquipment,
  previewEquipmentMerge,
  removeEquipment,
  removeTag,
  unmergeEquipment,
} from '../../../shared/register/api.ts';
import {
  findEquipment,
  getMachine,
  listAnswerNotes,
  listPoints,
} from '../../../shared/register/machine-api.ts';
import { equipmentOfTag } from '../../../shared/tags/tag.ts';
import { type Call, found, type Route, route } from '../../core/api/route.ts';
import { type SiteWrite, writeSite } from '../../core/log/write-site.ts';
import { inSnapshot } from '../../platform/database.ts';
import { readRegister } from '../equipment/read-register.ts';
import type { Reader } from '../tasks/details.ts';
import { pageOfNotes } from './answer-notes.ts';
import {
  addEntry,
  dropTag,
  editEntries,
  mergeEntries,
  removeEntries,
  unmergeEntry,
} from './changes.ts';
import { listed, machineOf } from './list.ts';
import { pageOfPoints } from './points.ts';
import { previewMerge } from './preview-merge.ts';

type SiteCall = Pick<Call<typeof listEquipment>, 'deps' | 'caller' | 'params'>;

function read<Result>(
  { deps, params: { siteId } }: SiteCall,
  work: (register: Register, reader: Reader) => Result | Promise<Result>,
): Promise<Result> {
  return inSnapshot(deps.db, async (db) =>
    work(await readRegister(db, siteId), { db, siteId, nowMs: deps.now() }),
  );
}

async function change(
  { deps, caller, params }: SiteCall,
  work: (write: SiteWrite) => Promise<void>,
): Promise<Record<string, never>> {
  await writeSite(deps, params.siteId, caller, work);
  return {};
}

export const registerRoutes: Route[] = [
  route(listEquipment, (call) =>
    read(call, (register) => register.entries.map((entry) => listed(register, entry))),
  ),
  route(findEquipment, (call) => {
    const { id, code, checklistId = '', checkId = '' } = call.query;
    return read(call, (register) => ({
      entry:
        (code ? equipmentOfTag(register, code) : register.get(id)) ??
        register.pointOf({ checklistId, checkId })?.equipment,
    }));
  }),
  route(getMachine, (call) =>
    read(call, (register) => machineOf(register, found(register.get(call.query.id)))),
  ),
  route(listPoints, ({ query, ...call }) =>
    read(call, ({ pointsOn }, reader) => pageOfPoints(reader, pointsOn(query.id), query)),
  ),
  route(listAnswerNotes, ({ query, ...call }) =>
    read(call, ({ pointsOn }, reader) => pageOfNotes(reader, pointsOn(query.id), query)),
  ),
  route(previewEquipmentMerge, ({ deps, params, body }) =>
    inSnapshot(deps.db, (db) => previewMerge(db, params.siteId, body)),
  ),

  route(addEquipment, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, (write) => addEntry(write, body)),
  ),
  route(editEquipment, (call) => change(call, (write) => editEntries(write, call.body.edits))),
  route(removeEquipment, (call) => change(call, (write) => removeEntries(write, call.body.ids))),
  route(removeTag, (call) => change(call, (write) => dropTag(write, call.body.id, call.body.tag))),
  route(mergeEquipment, (call) => change(call, (write) => mergeEntries(write, call.body))),
  route(unmergeEquipment, (call) => change(call, (write) => unmergeEntry(write, call.body.id))),
];
