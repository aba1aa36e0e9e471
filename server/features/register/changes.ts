import type { BodyOf } from '../../../shared/api/endpoint.ts';
import { Problem } from '../../../shared/api/problems.ts';
import { type Equipment, matchKey } from '../../../shared/equipment/equipment.ts';
import type { Register } from '../../../shared/equipment/register.ts';
import {
  type addEquipment,
  EDITED_FIELDS,
  type Edit,
  type Merge,
} from '../../../shared/register/api.ts';
import { entryLabel } from '../../../shared/register/faults.ts';
import { byId } from '../../../shared/register/plan.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { readRegister } from '../equipment/read-register.ts';
import { partFindings } from './part-findings.ts';
import { saveEntries } from './save-entries.ts';

/** The entry with this very id, which another may have merged since the caller saw it. */
function standing(register: Register, id: string): Equipment {
  const entry = found(register.get(id));
  if (entry.id !== id) throw new Problem('stale', `${id} is now part of ${entryLabel(entry)}`);
  return entry;
}

function edited(register: Register, { id, from = {}, to }: Edit): Equipment {
  const entry = standing(register, id);
  const changes = EDITED_FIELDS.flatMap((field) => {
    const [now, seen, wanted] = [entry, from, to].map(({ [field]: value }) =>
      field === 'parentId' && value ? (register.get(value)?.id ?? value) : value?.trim(),
    );
    if (to[field] === undefined || now === wanted) return [];
    // A place that has gone is listed as none.
    const shown = field === 'parentId' ? register.get(now)?.id : now;
    if (from[field] !== undefined && shown !== seen)
      throw new Problem('stale', `The ${field} of ${entryLabel(entry)} has been changed`);
    return [[field, wanted]];
  });
  return { ...entry, ...Object.fromEntries(changes) };
}

export async function addEntry(
  write: SiteWrite,
  { id = write.newId(), name, code, type, parentId }: BodyOf<typeof addEquipment>,
): Promise<Equipment> {
  const known = (await readRegister(write.tx, write.site.id)).get(id);
  if (known) return known;
  const entry = { id, name: name.trim(), code: code?.trim(), type: type?.trim(), parentId };
  await saveEntries(write, [entry]);
  return entry;
}

export async function editEntries(write: SiteWrite, edits: Edit[]): Promise<void> {
  if (byId(edits).size < edits.length) throw new Problem('invalid', 'edits: names an entry twice');
  const register = await readRegister(write.tx, write.site.id);
  await saveEntries(
    write,
    edits.map((edit) => edited(register, edit)),
  );
}

/** What was merged into an entry goes with it. */
export async function removeEntries(write: SiteWrite, ids: string[]): Promise<void> {
  const register = await readRegister(write.tx, write.site.id);
  const going = new Set(ids.filter(register.get).map((id) => standing(register, id)));
  const entries = register.entries.filter(({ id }) => going.has(found(register.get(id))));
  await saveEntries(
    write,
    entries.map((entry) => ({ ...entry, removed: true })),
  );
}

export async function dropTag(write: SiteWrite, id: string, tag: string): Promise<void> {
  const { entries } = await readRegister(write.tx, write.site.id);
  const entry = found(byId(entries).get(id));
  const tags = entry.tags?.filter((each) => matchKey(each) !== matchKey(tag));
  if (tags?.length === entry.tags?.length) return;
  const { steps } = await saveEntries(write, [{ ...entry, tags }]);
  const isKept = (steps[0]?.entry ?? entry).tags?.length === entry.tags?.length;
  if (isKept) throw new Problem('code_in_use');
}

/** The entries that a merge changes. Those that it has changed already are left out. */
export function mergedEntries(register: Register, { ids, intoId }: Merge): Equipment[] {
  if (ids.includes(intoId)) throw new Problem('invalid', 'ids: includes intoId');
  const into = standing(register, intoId);
  return ids
    .filter((id) => register.get(id) !== into)
    .map((id) => ({ ...standing(register, id), mergedInto: into.id }));
}

export async function mergeEntries(write: SiteWrite, merge: Merge): Promise<void> {
  await saveEntries(write, mergedEntries(await readRegister(write.tx, write.site.id), merge));
}

export async function unmergeEntry(write: SiteWrite, id: string): Promise<void> {
  const merged = await readRegister(write.tx, write.site.id);
  await saveEntries(write, [{ ...found(byId(merged.entries).get(id)), mergedInto: undefined }]);
  await partFindings(write, merged.pointsOn(id), await readRegister(write.tx, write.site.id));
}
