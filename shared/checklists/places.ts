import type { Check, ChecklistContent, Section } from './checklist.ts';

/** A check, and the section that it is in. */
export interface Place {
  section: Section;
  check: Check;
}

/** A check, in whichever version of its checklist. */
export interface CheckRef {
  checklistId: string;
  checkId: string;
}

export function checkKey({ checklistId, checkId }: CheckRef): string {
  return `${checklistId}/${checkId}`;
}

export function checkOfKey(key: string): CheckRef {
  const [checklistId = '', checkId = ''] = key.split('/');
  return { checklistId, checkId };
}

export type Sections = Pick<ChecklistContent, 'sections'>;

export function placesOf({ sections }: Sections): Place[] {
  return sections.flatMap((section) => section.checks.map((check) => ({ section, check })));
}

const indexes = new WeakMap<Section[], Map<string, Place>>();

/** In the checklist's order. Sections are never changed in place, so each list is indexed once. */
export function placesByCheck(checklist: Sections): Map<string, Place> {
  const index =
    indexes.get(checklist.sections) ??
    new Map(placesOf(checklist).map((place) => [place.check.id, place]));
  indexes.set(checklist.sections, index);
  return index;
}
