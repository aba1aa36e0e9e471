import { and, eq } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { type Listed, namedBy } from '../../../shared/equipment/entries.ts';
import { type Equipment, idOfCode } from '../../../shared/equipment/equipment.ts';
import { buildRegister, type Register } from '../../../shared/equipment/register.ts';
import type { Publication, Review } from '../../../shared/import/equipment/api.ts';
import { applyRows } from '../../../shared/import/equipment/apply-rows.ts';
import { entryChanges } from '../../../shared/import/equipment/changes.ts';
import { joinsOf } from '../../../shared/import/equipment/joins.ts';
import { byId, planEntries } from '../../../shared/register/plan.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { checklists } from '../checklists/tables.ts';
import { latestVersions, readRegister, storedEntries } from '../equipment/read-register.ts';
import { publish } from '../publishing/publish.ts';
import { saveEntries } from '../register/save-entries.ts';
import { saveKept } from './kept-imports.ts';
import { saveTableSchedules } from './save-schedules.ts';

function draftsOf({ versions }: Publication): Listed[] {
  const drafts = versions.map(({ checklistId: id, content: { sections } }) => ({ id, sections }));
  if (byId(drafts).size < drafts.length)
    throw new Problem('invalid', 'versions: names a checklist twice');
  return drafts;
}

/**
 * A section that somebody has given a type or a tag is a machine. When all its checks get one new
 * code, that entry takes it, where it would otherwise be left behind with no checks.
 */
function newlyCoded(register: Register, stored: Equipment[], drafts: Listed[]): Equipment[] {
  const known = byId(stored);
  const places = new Set(register.entries.map(({ parentId }) => parentId));
  const coded = new Map<string, Equipment>();
  for (const section of drafts.flatMap(({ sections }) => sections)) {
    const code = section.checks[0]?.equipmentCode;
    const entry = known.get(section.id);
    if (!code || !entry || entry.code || entry.mergedInto || places.has(entry.id)) continue;
    const isOne = section.checks.every((check) => namedBy(section, check) === idOfCode(code));
    if (isOne && !register.withCode(code)) coded.set(idOfCode(code), { ...entry, code });
  }
  return [...coded.values()];
}

export async function publishWithEquipment(
  write: SiteWrite,
  publication: Publication,
): Promise<ChecklistVersion[]> {
  const { tx, site, newId } = write;
  const read = async (): Promise<[Register, Equipment[]]> => [
    await readRegister(tx, site.id),
    await storedEntries(tx, site.id),
  ];
  const coded = newlyCoded(...(await read()), draftsOf(publication));
  if (coded.length > 0) await saveEntries(write, coded);

  const published: ChecklistVersion[] = [];
  for (const { checklistId, basedOn, content, schedules, kept } of publication.versions) {
    const version = await publish(write, checklistId, basedOn, content);
    published.push(version);
    if (kept) await saveKept(write, version, kept);
    if (schedules) await saveTableSchedules(write, checklistId, schedules);
  }
  const { equipment = [] } = publication;
  if (equipment.length > 0)
    await saveEntries(write, applyRows(...(await read()), equipment, newId));
  return published;
}

/** Gives the problem that `work` throws in place of its result. */
export function orProblem<Result>(work: () => Result): Result | Problem {
  try {
    return work();
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}

/** The same steps as `publishWithEquipment`, in memory. */
export async function reviewOf(
  db: Db,
  siteId: string,
  publication: Publication,
  newId: () => string,
): Promise<Review> {
  const drafts = draftsOf(publication);
  const before = await readRegister(db, siteId);
  const rows = await storedEntries(db, siteId);
  const stored = [...byId([...rows, ...newlyCoded(before, rows, drafts)]).values()];
  const latest = [...byId<Listed>([...(await latestVersions(db, siteId)), ...drafts]).values()];
  const implied = buildRegister(latest, stored);
  const plan = orProblem(() =>
    planEntries(latest, stored, applyRows(implied, stored, publication.equipment ?? [], newId)),
  );
  if (plan instanceof Problem) return { changes: [], joins: [], problem: plan.toJSON() };

  const inUse = await db
    .select()
    .from(checklists)
    .where(and(eq(checklists.siteId, siteId), eq(checklists.retired, false)));
  const joins = drafts.flatMap((draft) => {
    const others = inUse.filter(({ id }) => id !== draft.id);
    const titles = new Map(others.map(({ id, title }) => [id, title]));
    return joinsOf({ before, after: plan.after }, draft, titles);
  });
  return { changes: entryChanges(before, plan), joins };
}
