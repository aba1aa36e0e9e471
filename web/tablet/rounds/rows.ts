import type { Section } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';

/** One check, or neighbours with one label and a part each. */
export interface Row {
  /** The place of its first check in the whole round. */
  index: number;
  places: [Place, ...Place[]];
}

export function rowsBySection(places: Place[]): Map<Section, Row[]> {
  const sections = new Map<Section, Row[]>();
  for (const [index, place] of places.entries()) {
    const rows = sections.get(place.section) ?? [];
    sections.set(place.section, rows);
    const row = rows.at(-1);
    const first = row?.places[0].check;
    if (
      place.check.part &&
      first?.part &&
      first.label === place.check.label &&
      first.equipmentCode === place.check.equipmentCode
    )
      row?.places.push(place);
    else rows.push({ index, places: [place] });
  }
  return sections;
}
