import { firstIssue, Problem } from '../../../shared/api/problems.ts';
import { oneLine } from '../../../shared/checks/plain.ts';
import type { DocumentChange } from '../../../shared/documents/api.ts';
import {
  type Holders,
  holdersSchema,
  type PlantDocument,
} from '../../../shared/documents/document.ts';
import { finderOf } from '../../../shared/documents/names.ts';
import { matchKey } from '../../../shared/equipment/equipment.ts';
import type { Register } from '../../../shared/equipment/register.ts';
import { type ChangeFields, changesBetween } from '../../../shared/log/changes.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { readRegister } from '../equipment/read-register.ts';
import { otherDocuments, saveDocument } from './store.ts';
import { documents } from './tables.ts';

export function requireFreeTitle(others: PlantDocument[], title: string): void {
  const other = finderOf(others)(title);
  if (other) throw new Problem('taken', `"${title}" names the document "${other.title}".`);
}

function edited(
  held: string[],
  keyOf: (each: string) => unknown,
  putOn: string[] = [],
  takeOff: string[] = [],
): string[] {
  const off = new Set(takeOff.map(keyOf));
  const kept = held.filter((each) => !off.has(keyOf(each)));
  const keys = new Set(kept.map(keyOf));
  return [...kept, ...putOn.filter((each) => !keys.has(keyOf(each)) && keys.add(keyOf(each)))];
}

/** An id stays as it was given, so that undoing a merge puts the document back where it was. */
function holdersAfter(register: Register, held: Holders, change: DocumentChange): Holders {
  const { putOn, takeOff } = change;
  const unknown = putOn?.equipmentIds?.find((id) => !register.get(id));
  if (unknown) throw new Problem('invalid', `putOn.equipmentIds: ${unknown} is not on this site`);
  const entryOf = (id: string): unknown => register.get(id) ?? id;
  const holders = holdersSchema.safeParse({
    equipmentIds: edited(held.equipmentIds, entryOf, putOn?.equipmentIds, takeOff?.equipmentIds),
    types: edited(held.types, matchKey, putOn?.types?.map(oneLine), takeOff?.types),
  });
  if (!holders.success) throw new Problem('invalid', firstIssue(holders.error));
  return holders.data;
}

/** As the audit trail tells them. */
function fieldsOf(register: Register, document: PlantDocument): ChangeFields {
  const { title, keepFirst = false, equipmentIds, types } = document;
  const machines = equipmentIds.map((id) => register.get(id)?.name ?? id);
  const orNone = (list: string[]): string[] | null => (list.length > 0 ? list : null);
  return { title, keepFirst, machines: orNone(machines), machineTypes: orNone(types) };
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

  const register = await readRegister(write.tx, write.site.id);
  const keepFirst = wanted.keepFirst ?? before.keepFirst;
  const after = { ...before, title, keepFirst, ...holdersAfter(register, before, wanted) };
  const changes = changesBetween(fieldsOf(register, before), fieldsOf(register, after));
  // Two machines can have one name.
  if (changes.length === 0 && after.equipmentIds.join() === before.equipmentIds.join())
    return before;
  write.append({ type: 'document.changed', subject: id, data: { title, changes } });
  return saveDocument(write, after);
}

export async function remove(write: SiteWrite, id: string): Promise<void> {
  const { document } = found(await write.find(documents, { id }));
  if (document.removed) return;
  const { title, revision, file } = document;
  write.append({ type: 'document.removed', subject: id, data: { title, revision, file } });
  await saveDocument(write, { ...document, equipmentIds: [], types: [], removed: true });
}
