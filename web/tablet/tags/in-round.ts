import type { Place } from '../../../shared/checklists/places.ts';
import { plainDigits, spellingsOf } from '../../../shared/checks/typed-number.ts';
import { namedBy } from '../../../shared/equipment/entries.ts';
import type { Register } from '../../../shared/equipment/register.ts';
import { equipmentOfTag, idOnTag } from '../../../shared/tags/tag.ts';
import { questionAbout, type ReadingInHand } from '../rounds/reading-entry.ts';

/** The checks that a tag leads to: its section's, or else its machine's, or else those inside that. */
export function placesOfTag(register: Register, places: Place[], tag: string): Place[] {
  const printedId = idOnTag(tag);
  const equipment = equipmentOfTag(register, tag);
  const lineageOf = ({ section, check }: Place): string[] => [
    ...register.lineage(namedBy(section, check)).map(({ id }) => id),
    register.get(section.id)?.id ?? section.id,
  ];
  const tests: ((place: Place) => boolean)[] = [
    ({ section }) => section.id === printedId,
    (place) => lineageOf(place)[0] === equipment?.id,
    (place) => lineageOf(place).some((id) => id === equipment?.id),
  ];
  return tests.map((test) => places.filter(test)).find((found) => found.length > 0) ?? [];
}

/**
 * Scanners and gauges type readings too. Four or more bare digits could as well be a tag that is
 * not attached yet, so they count as a reading only if the check's limits or history bear that out.
 */
export function isReading(text: string, inHand: ReadingInHand | undefined): boolean {
  if (spellingsOf(text).length === 0) return false;
  if (!/^\d{4,}$/.test(plainDigits(text))) return true;
  if (!inHand || text.startsWith('0')) return false;
  const { earlier, measure } = inHand;
  const { min, max } = measure.normal ?? {};
  const isBounded = earlier.length > 0 || (min !== undefined && max !== undefined);
  return isBounded && !questionAbout(text, inHand);
}
