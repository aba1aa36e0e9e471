import { checkName, type Section } from '../checklists/checklist.ts';
import { type CheckRef, checkKey, type Place, placesOf } from '../checklists/places.ts';
import { unitOf } from '../checklists/value-text.ts';
import { plain } from '../checks/plain.ts';
import type { RowDefinition } from '../sync/row-set.ts';
import { entriesOf, type Listed, namedBy } from './entries.ts';
import { type Equipment, idOfCode, matchKey } from './equipment.ts';

export type PointCheck = Place & CheckRef;

/** One thing that is looked at or read on a machine. Its checks share their history. */
export interface Point {
  equipment: Equipment;
  /** At most one from each checklist. */
  checks: [PointCheck, ...PointCheck[]];
}

/** A site's equipment and points. Each look-up follows merges. */
export interface Register {
  /** Every entry, with those that were merged into others. */
  entries: Equipment[];
  /** By its own id, that of a section which is about it, or that of an entry merged into it. */
  get(id: string | undefined): Equipment | undefined;
  /** By its code or one of its tags. */
  withCode(code: string): Equipment | undefined;
  /** The entry and then each one that it is in, outwards. */
  lineage(id: string): Equipment[];
  /** Undefined for a check that its checklist's latest version lacks. */
  pointOf(check: CheckRef): Point | undefined;
  pointsOn(id: string): Point[];
  section(checklistId: string, sectionId: string): Section | undefined;
}

/** The whole register, under the key `''`. It is derived, and never put. */
export const registerRow: RowDefinition<'register', Register> = { name: 'register' };

/** Follows links from `first`, and ends before any would come round again. */
function chain<T>(first: T | undefined, next: (each: T) => T | undefined): T[] {
  const passed = new Set<T>();
  for (let each = first; each && !passed.has(each); each = next(each)) passed.add(each);
  return [...passed];
}

/** Case matters in a unit: mW is not MW. */
function pointKey({ id }: Equipment, { check }: Place): string {
  return [id, matchKey(checkName(check)), check.kind, plain(unitOf(check))].join('\n');
}

/** Where one checklist has two checks alike, nobody can say which the others mean, so each is alone. */
function split({ equipment, checks }: Point): Point[] {
  const counts = new Map<string, number>();
  for (const { checklistId } of checks) counts.set(checklistId, (counts.get(checklistId) ?? 0) + 1);
  const isTwin = ({ checklistId }: PointCheck): boolean => counts.get(checklistId) !== 1;
  const [first, ...others] = checks.filter((check) => !isTwin(check));
  const alone = checks.filter(isTwin).map((check): Point => ({ equipment, checks: [check] }));
  return first ? [{ equipment, checks: [first, ...others] }, ...alone] : alone;
}

/**
 * The register, from each checklist's latest version and the stored entries. Answers and findings
 * stay with their checks, so a merge moves nothing and undoing it loses nothing.
 */
export function buildRegister(latest: Listed[], stored: Equipment[]): Register {
  // Tablets and the server must agree, in whatever order they hold their rows.
  const inOrder = <Row extends { id: string }>(rows: Row[]): Row[] =>
    [...rows].sort((a, b) => (a.id < b.id ? -1 : 1));
  const checklists = inOrder(latest);
  const { byId, aliases } = entriesOf(checklists, inOrder(stored));

  function get(id: string | undefined): Equipment | undefined {
    const next = (each: string): string | undefined =>
      byId.has(each) ? byId.get(each)?.mergedInto : aliases.get(each);
    return byId.get(chain(id, next).findLast((each) => byId.has(each)) ?? '');
  }

  const alike = new Map<string, Point>();
  for (const checklist of checklists) {
    for (const place of placesOf(checklist)) {
      const equipment = get(namedBy(place.section, place.check));
      if (!equipment) continue;
      const check = { ...place, checklistId: checklist.id, checkId: place.check.id };
      const key = pointKey(equipment, place);
      if (!alike.get(key)?.checks.push(check)) alike.set(key, { equipment, checks: [check] });
    }
  }
  const byCheck = new Map<string, Point>();
  const byEquipment = new Map<Equipment | undefined, Point[]>();
  for (const point of [...alike.values()].flatMap(split)) {
    for (const check of point.checks) byCheck.set(checkKey(check), point);
    if (!byEquipment.get(point.equipment)?.push(point)) byEquipment.set(point.equipment, [point]);
  }

  return {
    entries: [...byId.values()],
    get,
    withCode: (code) => get(idOfCode(code)),
    lineage: (id) => chain(get(id), ({ parentId }) => get(parentId)),
    pointOf: (check) => byCheck.get(checkKey(check)),
    pointsOn: (id) => byEquipment.get(get(id)) ?? [],
    section: (checklistId, sectionId) =>
      checklists.find(({ id }) => id === checklistId)?.sections.find(({ id }) => id === sectionId),
  };
}

/** The checks that share this one's history, itself among them. */
export function checksOfPoint(register: Register | undefined, check: CheckRef): CheckRef[] {
  return register?.pointOf(check)?.checks ?? [check];
}
