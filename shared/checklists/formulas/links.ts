import { type Formula, inputsOf } from '../../checks/formula.ts';
import type { Check, Section } from '../checklist.ts';
import { type Place, placesByCheck, type Sections } from '../places.ts';
import { measureOf } from '../value.ts';

// Which checks depend on which. A check is *derived* if it is calculated or has a relative limit:
// either way, whether it is abnormal follows from other answers, and is never stored.

export const BANDS = ['normal', 'critical'] as const;
export const SIDES = ['min', 'max'] as const;

export function formulaOf(check: Check): Formula | undefined {
  return 'formula' in check ? check.formula : undefined;
}

export function isCalculated(check: Check): boolean {
  return 'formula' in check;
}

export function limitFormulasOf(check: Check): Formula[] {
  const measure = measureOf(check);
  return BANDS.flatMap((band) => SIDES.map((side) => measure?.[band]?.[`${side}Formula`])).filter(
    (formula) => formula !== undefined,
  );
}

export interface Derived extends Place {
  /** The checks whose answers it follows from, through any calculated readings between. */
  sourceIds: string[];
}

function sourcesOf(check: Check, places: Map<string, Place>): string[] {
  // A Set's loop takes in what is added to it, and each id once, so a circle of formulas ends.
  const reached = new Set([check.id, ...limitFormulasOf(check).flatMap(inputsOf)]);
  const sourceIds: string[] = [];
  for (const id of reached) {
    const other = places.get(id)?.check;
    const formula = other && formulaOf(other);
    const conditionId = other?.appliesWhen?.answer?.checkId;
    if (!formula) sourceIds.push(id);
    else for (const next of inputsOf(formula).concat(conditionId ?? [])) reached.add(next);
  }
  return sourceIds;
}

interface Links {
  /** By check id. */
  derived: Map<string, Derived>;
  /** By the id of each source. */
  dependents: Map<string, Derived[]>;
}

const indexes = new WeakMap<Section[], Links>();

export function linksIn(checklist: Sections): Links {
  let links = indexes.get(checklist.sections);
  if (links) return links;
  links = { derived: new Map(), dependents: new Map() };
  const places = placesByCheck(checklist);
  for (const [id, place] of places) {
    if (!isCalculated(place.check) && limitFormulasOf(place.check).length === 0) continue;
    const derived = { ...place, sourceIds: sourcesOf(place.check, places) };
    links.derived.set(id, derived);
    for (const sourceId of derived.sourceIds)
      if (!links.dependents.get(sourceId)?.push(derived)) links.dependents.set(sourceId, [derived]);
  }
  indexes.set(checklist.sections, links);
  return links;
}

/** The derived checks that an answer to this one bears on. */
export function dependentsOf(checklist: Sections, checkId: string): Derived[] {
  return linksIn(checklist).dependents.get(checkId) ?? [];
}

/** As `dependentsOf`, in any version of a round: the ids of each one's sources, by its own. */
export function dependentsIn(checklists: Sections[], checkId: string): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const { check } of checklists.flatMap((each) => dependentsOf(each, checkId))) {
    const all = checklists.flatMap((each) => linksIn(each).derived.get(check.id)?.sourceIds ?? []);
    found.set(check.id, [...new Set(all)]);
  }
  return found;
}
