import type { Check, Section } from '../../../shared/checklists/checklist.ts';
import { placesByCheck } from '../../../shared/checklists/places.ts';
import { type Equipment, equipmentRow } from '../../../shared/equipment/equipment.ts';
import { buildRegister, type Point, type Register } from '../../../shared/equipment/register.ts';
import { KINDS } from '../../../shared/protocol/kinds.ts';
import type { Language } from '../../../shared/words/languages.ts';
import type { EntryTest, Mirror } from '../../view/mirror.ts';
import { viewRegister } from '../../view/register.ts';
import { checklistVersion } from '../../view/rounds.ts';
import { shownVersion } from '../shown-version.ts';

export const changesTag: EntryTest = (entry, mirror) =>
  entry.request.kind.startsWith('tag.') && mirror.liesOver(entry);

const built = new WeakMap<object, Register>();

/** The register, with the tags that this tablet has attached and not yet sent. */
export function viewEquipment(mirror: Mirror): Register {
  if (mirror.entriesWhere(changesTag).length === 0) return viewRegister(mirror);
  const stored = mirror.rebased(KINDS).rows.all(equipmentRow);
  const latest = mirror.rows('checklist').flatMap(({ id }) => checklistVersion(mirror, id) ?? []);
  const register = built.get(stored) ?? buildRegister(latest, [...stored.values()]);
  built.set(stored, register);
  return register;
}

/** One of a point's checks, or else its first, in the operator's language. */
export function shownPlace(
  mirror: Mirror,
  language: Language,
  { checks }: Point,
  asked = checks[0],
): { section: Section; check: Check } {
  const version = shownVersion(mirror, language, asked.checklistId);
  return (version && placesByCheck(version).get(asked.checkId)) ?? asked;
}

/** An entry that is named after a section has that section's second title too. */
export function shownName(mirror: Mirror, language: Language, { id, name }: Equipment): string {
  const points = viewEquipment(mirror).pointsOn(id);
  const point = points.find(({ checks: [first] }) => first.section.title === name);
  return point ? shownPlace(mirror, language, point).section.title : name;
}

/** Its points that some checklist in use still asks. */
export function livePoints(mirror: Mirror, id: string): Point[] {
  return viewEquipment(mirror)
    .pointsOn(id)
    .filter(({ checks }) =>
      checks.some((each) => !mirror.row('checklist', each.checklistId)?.retired),
    );
}

/** Without merged entries, and without those that only a retired checklist implies. */
export function listedEquipment(mirror: Mirror): Equipment[] {
  const register = viewEquipment(mirror);
  const inUse = register.entries.filter(
    ({ id, tags }) => tags || mirror.row('equipment', id) || livePoints(mirror, id).length > 0,
  );
  return [...new Set(inUse.flatMap(({ id }) => register.lineage(id)))];
}
