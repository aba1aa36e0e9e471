import { invalidInput } from '../api/causes.ts';
import { Problem } from '../api/problems.ts';
import { placesOf } from '../checklists/places.ts';
import { type Listed, namedBy } from '../equipment/entries.ts';
import {
  type Equipment,
  equipmentSchema,
  idOfCode,
  MAX_ENTRIES,
  type StoredEquipment,
} from '../equipment/equipment.ts';
import { buildRegister, type Register } from '../equipment/register.ts';
import { canonicalJson } from '../hash.ts';
import { codesOf, codeTaken, entryLabel, newFault } from './faults.ts';

export interface Plan {
  before: Register;
  after: Register;
  /** The rows to write, each with its entry as it was. */
  steps: { was?: Equipment; entry: StoredEquipment }[];
}

export function byId<Entry extends { id: string }>(entries: Entry[]): Map<string, Entry> {
  return new Map(entries.map((entry) => [entry.id, entry]));
}

/** Its old code becomes a tag, and it keeps each tag that is in `named`, so that no check is cut off. */
function withOldCodes(entry: Equipment, was: Equipment | undefined, named: Set<string>): Equipment {
  const kept = (was ? codesOf(was) : []).filter(
    (code) => code === was?.code || named.has(idOfCode(code)) || idOfCode(code) === entry.id,
  );
  const tags = new Map([...(entry.tags ?? []), ...kept].map((tag) => [idOfCode(tag), tag]));
  if (entry.code) tags.delete(idOfCode(entry.code));
  const parsed = equipmentSchema.safeParse({
    ...entry,
    tags: tags.size > 0 ? [...tags.values()] : undefined,
  });
  if (parsed.success) return parsed.data;
  const { message, fault } = invalidInput(parsed.error);
  throw new Problem('invalid', `${entryLabel(entry)}: ${message}`, fault);
}

/** An implied entry goes when its section does, so one that gains a part or a twin is stored. */
function impliedTargets({ steps, after }: Plan, stored: Map<string, Equipment>): Equipment[] {
  const targets = steps.flatMap(({ was, entry }) =>
    (['parentId', 'mergedInto'] as const).flatMap((link) => {
      if (!entry[link] || entry[link] === was?.[link]) return [];
      const target = after.get(entry[link]);
      if (!target) throw new Problem('not_found', `${entryLabel(entry)}: ${link} names no entry`);
      return stored.has(target.id) ? [] : [target];
    }),
  );
  return [...new Set(targets)];
}

/** A stored code takes the place of the entry that its checks imply. That would be a merge with no undo. */
function refuseImpliedCodes({ steps, before, after }: Plan): void {
  const [known, left] = [byId(before.entries), byId(after.entries)];
  const changed = byId(steps.map(({ entry }) => entry));
  for (const entry of changed.values()) {
    for (const code of codesOf(entry)) {
      const holder = known.get(idOfCode(code));
      if (holder && !left.has(holder.id) && !changed.has(holder.id))
        throw codeTaken(code, holder, entry);
    }
  }
}

function refuseIfNeeded({ steps, before, after }: Plan): void {
  const linked = new Set(
    after.entries.flatMap(({ parentId, mergedInto }) => [parentId, mergedInto]),
  );
  const holding = new Set([...linked].filter((id) => !after.get(id)).map(before.get));
  for (const { entry, was } of steps) {
    if (!entry.removed || !was) continue;
    const isNamed = before.pointsOn(was.id).length > 0 || after.get(was.id);
    if (isNamed || holding.has(was))
      throw new Problem('equipment_in_use', `${entryLabel(was)} has checks or other entries`);
  }
}

/** What saving these whole entries would do. It throws the first reason to refuse them. */
export function planEntries(latest: Listed[], rows: Equipment[], wanted: StoredEquipment[]): Plan {
  const before = buildRegister(latest, rows);
  const known = byId(before.entries);
  const named = new Set(
    latest.flatMap(placesOf).map(({ section, check }) => namedBy(section, check)),
  );
  const stored = byId(rows);

  const steps: Plan['steps'] = [];
  for (const given of byId(wanted).values()) {
    const was = known.get(given.id);
    const entry = given.removed ? given : withOldCodes(given, was, named);
    if (was ? canonicalJson(was) === canonicalJson(entry) : given.removed) continue;
    steps.push({ was, entry });
    if (given.removed) stored.delete(entry.id);
    else stored.set(entry.id, entry);
  }

  const plan = { before, steps, after: buildRegister(latest, [...stored.values()]) };
  const targets = impliedTargets(plan, stored);
  if (stored.size + targets.length > Math.max(MAX_ENTRIES, rows.length))
    throw new Problem('register_full', `A site can store ${MAX_ENTRIES} entries`);
  refuseImpliedCodes(plan);
  refuseIfNeeded(plan);
  const fault = newFault(before, plan.after);
  if (fault) throw fault;
  return { ...plan, steps: [...targets.map((entry) => ({ entry })), ...steps] };
}
