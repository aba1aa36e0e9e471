import { groupBy } from '../../register/tree.ts';

export interface Keyed {
  /** The row's or column's index in its sheet. */
  index: number;
  key: string;
}

interface Placed extends Keyed {
  /** The key of the last heading before it. */
  under: string;
  neighbours: (Placed | undefined)[];
  /** A neighbour has its key, so its place does not say which of them it is. */
  hasTwin: boolean;
}

function place(lines: Keyed[], headings: Set<string>): Placed[] {
  let under = '';
  const placed = lines.map((line): Placed => {
    const item = { ...line, under, neighbours: [], hasTwin: false };
    if (headings.has(line.key)) under = line.key;
    return item;
  });
  for (const [at, line] of placed.entries()) {
    line.neighbours = [placed[at - 1], placed[at + 1]];
    line.hasTwin = line.neighbours.some((other) => other?.key === line.key);
  }
  return placed;
}

/**
 * Today's index for each of last time's lines that is surely still there. After Heckel's diff: a key
 * that each side has once is followed wherever it went, and pairs then spread to equal neighbours.
 * A common subsequence would not follow a move, and would pair lines that merely read the same.
 */
export function pairLines(
  before: Keyed[],
  now: Keyed[],
  headings: Set<string>,
): Map<number, number> {
  const keysNow = new Map(now.map(({ index, key }) => [index, key]));
  if (before.every(({ index, key }) => keysNow.get(index) === key))
    return new Map(before.map(({ index }) => [index, index]));

  const [olds, news] = [place(before, headings), place(now, headings)];
  const pairs = new Map<Placed, Placed>();
  const taken = new Set<Placed>();
  function pair(old: Placed, line: Placed | undefined): void {
    if (!line || pairs.has(old) || taken.has(line)) return;
    pairs.set(old, line);
    taken.add(line);
  }
  /** Lines with one key pair off in order, if there are as many as before and at most `most`. */
  function pairBy(keyOf: (line: Placed) => string, most: number, areFree = false): void {
    const isIn = (line: Placed): boolean => !areFree || !(pairs.has(line) || taken.has(line));
    const groups = groupBy(news.filter(isIn), keyOf);
    for (const [key, alike] of groupBy(olds.filter(isIn), keyOf)) {
      const others = groups.get(key) ?? [];
      if (others.length !== alike.length || alike.length > most) continue;
      for (const [at, old] of alike.entries()) pair(old, others[at]);
    }
  }
  function spread(): void {
    // The loop also visits the pairs that it adds.
    for (const [old, line] of pairs) {
      for (const [side, a] of old.neighbours.entries()) {
        const b = line.neighbours[side];
        if (a && a.key === b?.key && a.under === b.under && !a.hasTwin && !b.hasTwin) pair(a, b);
      }
    }
  }

  pairBy(({ key }) => key, 1);
  pairBy(({ key }) => key.split(' ')[0] ?? '', 1);
  spread();
  pairBy(({ key, under }) => `${under}|${key}`, Infinity, true);
  spread();
  return new Map([...pairs].map(([old, line]) => [old.index, line.index]));
}
