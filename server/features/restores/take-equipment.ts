import { and, eq, like, max } from 'drizzle-orm';
import {
  type Equipment,
  equipmentSchema,
  idOfCode,
  MAX_TAGS,
} from '../../../shared/equipment/equipment.ts';
import { canonicalJson } from '../../../shared/hash.ts';
import { codesOf, entryLabel, MAX_DEPTH } from '../../../shared/register/faults.ts';
import { log } from '../../core/log/tables.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { equipment, NOT_REMOVED } from '../equipment/tables.ts';
import { subjectOf } from '../register/log-entry.ts';
import { changedAtMs } from './seal-rows.ts';
import type { Provenance, Taker } from './taker.ts';

type Stored = typeof equipment.$inferSelect;
/** Whether a stored row changed after the one that is given back did. */
type IsLater = (row: Stored) => Promise<boolean>;

/** When the console last changed it. Tablets change only tags, and send those requests again. */
async function editedAtMs(write: SiteWrite, id: string): Promise<number> {
  const isEdit = and(eq(log.subject, subjectOf(id)), like(log.type, 'equipment.%'));
  const [last] = await write.tx
    .select({ seq: max(log.seq) })
    .from(log)
    .where(and(eq(log.siteId, write.site.id), isEdit));
  return last?.seq ? changedAtMs(write, { seq: last.seq }) : 0;
}

/** Read once for each write, since a call can give back hundreds of entries. */
const holders = new WeakMap<SiteWrite, Map<string, Stored>>();

async function holderOf(write: SiteWrite, code: string): Promise<Stored | undefined> {
  if (!holders.has(write)) {
    const ofSite = and(eq(equipment.siteId, write.site.id), NOT_REMOVED);
    const rows = await write.tx.select().from(equipment).where(ofSite);
    const pairs = rows.flatMap((row) =>
      codesOf(row.entry).map((each) => [idOfCode(each), row] as const),
    );
    holders.set(write, new Map(pairs));
  }
  return holders.get(write)?.get(idOfCode(code));
}

/** A later row keeps its codes. An entry that was added again under the same code takes this one in. */
async function withFreeCodes(
  write: SiteWrite,
  entry: Equipment,
  isLater: IsLater,
): Promise<Equipment> {
  async function rivalFor(code: string | undefined): Promise<string | undefined> {
    const holder = code && (await holderOf(write, code));
    return holder && holder.id !== entry.id && (await isLater(holder)) ? holder.id : undefined;
  }
  const tags: string[] = [];
  for (const tag of entry.tags ?? []) if (!(await rivalFor(tag))) tags.push(tag);
  const rival = await rivalFor(entry.code);
  return {
    ...entry,
    tags: tags.length > 0 ? tags : undefined,
    ...(rival && { code: undefined, mergedInto: entry.mergedInto ?? rival }),
  };
}

/** A loop through older rows alone ends once those have come back too. */
async function loopsThroughLater(
  write: SiteWrite,
  entry: Equipment,
  link: 'parentId' | 'mergedInto',
  isLater: IsLater,
): Promise<boolean> {
  let [id, hasLater] = [entry[link], false];
  for (let steps = 0; id && id !== entry.id && steps < MAX_DEPTH; steps++) {
    const row: Stored | undefined = await write.find(equipment, { id });
    hasLater ||= row !== undefined && (await isLater(row));
    id = row?.entry[link];
  }
  return hasLater && id === entry.id;
}

async function take(write: SiteWrite, given: Equipment, provenance: Provenance): Promise<void> {
  const { asOfMs, unproved, undoneAtMs } = provenance;
  const { id, name } = given;
  if (undoneAtMs || (asOfMs === 0 && !unproved)) return;
  const stored = await write.find(equipment, { id });
  if (stored && (unproved || asOfMs <= (await editedAtMs(write, id)))) return;

  const isLater: IsLater = async (row) => !!unproved || (await changedAtMs(write, row)) > asOfMs;
  const attached = stored && (await isLater(stored)) ? (stored.entry.tags ?? []) : [];
  const tags = new Map([...(given.tags ?? []), ...attached].map((tag) => [idOfCode(tag), tag]));
  const tagged = { ...given, tags: [...tags.values()].slice(0, MAX_TAGS) };
  const entry = await withFreeCodes(write, tagged, isLater);
  for (const link of ['parentId', 'mergedInto'] as const)
    if (await loopsThroughLater(write, entry, link, isLater)) entry[link] = undefined;
  if (canonicalJson(entry) === canonicalJson(stored?.entry)) return;

  const data = { id, title: name, asOfMs, unproved };
  write.append({ type: 'equipment.returned', subject: subjectOf(id), data });
  await write.save(equipment, [{ id, entry }]);
}

/** An edit made since the restore stands, and so does a tag attached since. */
export const equipmentTaker: Taker<Equipment> = {
  schema: equipmentSchema,
  need: ({ id }) => `equipment/${subjectOf(id)}`,
  title: entryLabel,
  fillsGap: async ({ find }, { id }) => !(await find(equipment, { id })),
  take,
};
