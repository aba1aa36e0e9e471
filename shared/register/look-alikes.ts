import { matchKey } from '../equipment/equipment.ts';
import type { ListedEntry } from './api.ts';
import { groupBy } from './tree.ts';

function differ(values: (string | undefined)[]): boolean {
  return new Set(values.flatMap((value) => (value ? matchKey(value) : []))).size > 1;
}

/** Two codes, places or types, or two sections of one checklist, say that they are two machines. */
function couldBeOne(group: ListedEntry[]): boolean {
  const checklistIds = group.flatMap((entry) => entry.checklistIds);
  const told = (['code', 'parentId', 'type'] as const).map((field) =>
    group.map((entry) => entry[field]),
  );
  return (
    checklistIds.length > 0 &&
    new Set(checklistIds).size === checklistIds.length &&
    !told.some(differ)
  );
}

/** Groups of entries that have one name, and that nothing tells apart. */
export function lookAlikes(entries: ListedEntry[]): ListedEntry[][] {
  const standing = entries.filter(({ mergedInto }) => !mergedInto);
  return [...groupBy(standing, ({ name }) => matchKey(name)).values()].filter(
    (group) => group.length > 1 && couldBeOne(group),
  );
}

/** The one that is best kept in a merge: that of which the most is known. */
export function bestKnown(entries: ListedEntry[]): ListedEntry | undefined {
  const known = ({ code, type, parentId }: ListedEntry): number =>
    (code ? 3 : 0) + (type ? 1 : 0) + (parentId ? 1 : 0);
  return [...entries].sort((a, b) => known(b) - known(a) || b.points - a.points)[0];
}
