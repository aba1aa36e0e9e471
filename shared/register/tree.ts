import { matchKey } from '../equipment/equipment.ts';
import { byName, inNaturalOrder } from '../names.ts';
import { searchFor, searchText } from '../searchable.ts';
import type { ListedEntry } from './api.ts';
import { codesOf } from './faults.ts';

export interface TreeNode {
  entry: ListedEntry;
  /** The entries that it is in, the outermost first. */
  places: ListedEntry[];
  inside: number;
  /** What a search looks in: its own names, and those of entries that were merged into it. */
  text: string;
}

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** By name and then by code. "P-2" precedes "P-10". */
export function inOrder(entries: ListedEntry[]): ListedEntry[] {
  return [...entries].sort((a, b) => byName(a, b) || inNaturalOrder(a.code ?? '', b.code ?? ''));
}

/** The entries that stand for themselves, each place before what is in it. */
export function treeOf(entries: ListedEntry[]): TreeNode[] {
  const merged = groupBy(entries, ({ mergedInto }) => mergedInto);
  const standing = inOrder(merged.get(undefined) ?? []);
  const children = groupBy(standing, ({ parentId }) => parentId);
  const nodes = new Map<string, TreeNode>();

  function visit(entry: ListedEntry, places: ListedEntry[]): void {
    if (nodes.has(entry.id)) return;
    const inside = children.get(entry.id) ?? [];
    const names = [entry, ...(merged.get(entry.id) ?? [])].flatMap((each) => [
      ...[each.name, each.type],
      ...codesOf(each),
    ]);
    nodes.set(entry.id, {
      entry,
      places,
      inside: inside.length,
      text: searchText(names),
    });
    for (const child of inside) visit(child, [...places, entry]);
  }
  // No root leads to a loop, which a restore can leave. Its entries come last.
  for (const entry of [...(children.get(undefined) ?? []), ...standing]) visit(entry, []);
  return [...nodes.values()];
}

/** Those that have every word of `search`, and that are of `type` if one is given. */
export function matching(nodes: TreeNode[], search: string, type = ''): TreeNode[] {
  const matches = searchFor(search);
  const key = matchKey(type);
  return nodes.filter(
    ({ entry, text }) => matches(text) && (!key || matchKey(entry.type ?? '') === key),
  );
}

/** Each type once, however it is spelled. */
export function typesOf(nodes: TreeNode[]): string[] {
  const types = new Set(nodes.flatMap(({ entry }) => entry.type ?? []));
  return [...new Map([...types].map((type) => [matchKey(type), type])).values()].sort(
    inNaturalOrder,
  );
}
