import { sameValue } from '../../../shared/checklists/value.ts';
import type { FindingEntry, Sighting } from '../../../shared/findings/finding.ts';

/** The request that gave a sighting's value. One that only adds a note or photo has an earlier one. */
function answerOf({ credits, stamp }: Sighting): string {
  return (credits?.value?.[0] ?? stamp).requestId;
}

/** What a later version of the same answer no longer shows. */
function leftBy(later: Sighting, earlier: Sighting): Sighting | undefined {
  const note = later.note?.startsWith(earlier.note ?? '') ? undefined : earlier.note;
  const photos = earlier.photos?.filter((sha256) => !later.photos?.includes(sha256));
  return note || photos?.length ? { ...earlier, note, photos } : undefined;
}

/**
 * One card for each answer, however often it was saved. The last version holds the earlier ones'
 * notes and photos. An earlier one stays only to show what was since taken off. Takes the latest first.
 */
export function foldEntries<Item extends { entry: FindingEntry }>(items: Item[]): Item[] {
  const shown: Sighting[] = [];
  return items.flatMap((item) => {
    const { entry } = item;
    if (entry.kind !== 'sighting') return item;
    const left = shown
      .filter((later) => answerOf(later) === answerOf(entry) && sameValue(later.value, entry.value))
      .reduce<Sighting | undefined>((rest, later) => rest && leftBy(later, rest), entry);
    if (left) shown.push(left);
    return left ? { ...item, entry: left } : [];
  });
}
