import { searchable } from './searchable.ts';

// Chinese order is pinyin for Chinese, and the usual order for every other script. So one order
// serves all readers, and the server's lists agree with a tablet's. It is made on first use, since
// that takes a slow tablet some milliseconds.
let collator: Intl.Collator | undefined;

const DIGITS = '一二三四五六七八九';
const NUMERAL = '(?:[二三四五六七八九]?十[一二三四五六七八九]?|[一二三四五六七八九])';
/** Only where it numbers something: 三 in 三相 (three-phase) does not. */
const NUMBERING = new RegExp(`第${NUMERAL}|${NUMERAL}(?=[号#楼层期区班段厂车])`, 'g');

function inDigits(numbering: string): string {
  const [tens = '', ones] = numbering.replace('第', '').split('十');
  const digit = (numeral: string): number => (numeral ? DIGITS.indexOf(numeral) + 1 : 0);
  const number = ones === undefined ? digit(tens) : (digit(tens) || 1) * 10 + digit(ones);
  return `${numbering.startsWith('第') ? '第' : ''}${number}`;
}

function sortKey(name: string): string {
  return name.trim().replace(NUMBERING, inDigits);
}

/** The order of every list of names: "air", "Boiler 2", "Boiler 10", "Zone"; 一号, 二号, 三号. */
export function inNaturalOrder(a: string, b: string): number {
  collator ??= new Intl.Collator('zh-u-co-pinyin', { numeric: true });
  return collator.compare(sortKey(a), sortKey(b));
}

export function byName(a: { name: string }, b: { name: string }): number {
  return inNaturalOrder(a.name, b.name);
}

export function byTitle(a: { title: string }, b: { title: string }): number {
  return inNaturalOrder(a.title, b.title);
}

function nameKey(name: string): string {
  return searchable(name).replace(/\s+/g, '');
}

/** Whether a reader could take one for the other: capitals, accents and spaces do not count. */
export function isSameName(a: string, b: string): boolean {
  return nameKey(a) === nameKey(b);
}

/** Numbers the second and later items of one name: "Daily", "Daily (2)". */
export function toldApart<Field extends string, Item extends Record<Field, string>>(
  items: readonly Item[],
  field: Field,
): Item[] {
  const taken = new Set(items.map((item) => nameKey(item[field])));
  const seen = new Set<string>();
  return items.map((item) => {
    const key = nameKey(item[field]);
    if (!seen.has(key)) {
      seen.add(key);
      return item;
    }
    let number = 2;
    while (taken.has(`${key}(${number})`)) number += 1;
    taken.add(`${key}(${number})`);
    return { ...item, [field]: `${item[field]} (${number})` };
  });
}
