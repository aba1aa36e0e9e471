import { groupBy } from '../../register/tree.ts';
import type { Line } from '../mapping/lines.ts';
import { type Hasher, partsOf, shareIn } from './keys.ts';
import type { Keyed } from './pair-lines.ts';

/** The hashes of each field's texts. */
export type FieldTexts = Map<number, Set<string>>;

export function fieldTexts(lines: Line[], hash: Hasher): FieldTexts {
  const texts: FieldTexts = new Map();
  for (const { cells } of lines) {
    cells.forEach((cell, field) => {
      texts.set(field, (texts.get(field) ?? new Set<string>()).add(hash(cell)));
    });
  }
  return texts;
}

/** A field must keep its header, or "Critical max" could pass for "Max". One of names need not. */
function scorer(key: string, isNaming: boolean): (held: Set<string>) => number {
  const { headers, samples } = partsOf(key);
  return (held) => {
    const [byHeader, byTexts] = [shareIn(held, headers), shareIn(held, samples)];
    const isSure = byHeader >= 0.5 || (byTexts >= 0.5 && (isNaming || headers.length === 0));
    return isSure ? 2 * byHeader + byTexts : 0;
  };
}

/** Where a field would be, had it moved as the nearest of those that were found did. */
function expectedPlace(index: number, pairs: Map<number, number>): number {
  let [distance, shift] = [Infinity, 0];
  for (const [old, now] of pairs)
    if (Math.abs(old - index) < distance) [distance, shift] = [Math.abs(old - index), now - old];
  return index + shift;
}

/** Today's index for each of last time's fields. Of several that fit as well, the nearest. */
export function pairFields(
  before: Keyed[],
  now: FieldTexts,
  isNaming: (index: number) => boolean,
): Map<number, number> {
  const groups = [...groupBy(before, ({ key }) => key)].map(([key, alike]) => {
    const olds = alike.map(({ index }) => index);
    const scoreOf = scorer(key, olds.some(isNaming));
    let [score, best] = [Number.MIN_VALUE, [] as number[]];
    for (const [field, held] of now) {
      const own = scoreOf(held);
      if (own > score) [score, best] = [own, []];
      if (own === score) best.push(field);
    }
    return { olds, score, best: best.sort((a, b) => a - b), isClear: best.length === olds.length };
  });
  groups.sort((a, b) => Number(b.isClear) - Number(a.isClear) || b.score - a.score);

  const pairs = new Map<number, number>();
  const taken = new Set<number>();
  for (const { olds, best, isClear } of groups) {
    for (const [at, old] of olds.entries()) {
      const free = (isClear ? best.slice(at, at + 1) : best).filter((field) => !taken.has(field));
      if (free.length === 0) continue;
      const place = isClear ? 0 : expectedPlace(old, pairs);
      const nearest = free.reduce((a, b) => (Math.abs(b - place) < Math.abs(a - place) ? b : a));
      pairs.set(old, nearest);
      taken.add(nearest);
    }
  }
  return pairs;
}
