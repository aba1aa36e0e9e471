import type { Check } from '../../checklists/checklist.ts';
import { changedFields } from '../../checklists/diff.ts';
import { KIND_FIELDS } from '../../checks/kinds.ts';
import { isBackwards, type Limits } from '../../checks/range.ts';
import { canonicalJson } from '../../hash.ts';

type Fields = Record<string, unknown>;

const RANGES = ['normal', 'critical', 'possible', 'perDay'];
const OWN_FIELDS: string[] = ['kind', ...KIND_FIELDS];

function endOf(limits: Limits = {}, side: 'min' | 'max'): Limits {
  const fields = Object.entries(limits).filter(([name]) => name.startsWith(side));
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** A maximum that was added in the editor outlives a change to the sheet's minimum. */
function mergeLimits(base?: Limits, current?: Limits, sheet?: Limits): Limits | undefined {
  const [min, max] = (['min', 'max'] as const).map((side) => {
    const isSame = canonicalJson(endOf(base, side)) === canonicalJson(endOf(sheet, side));
    return endOf(isSame ? current : sheet, side);
  });
  const limits = { ...min, ...max };
  return isBackwards(limits) || Object.keys(limits).length === 0 ? sheet : limits;
}

function haveOtherUnits(a: Fields, b: Fields): boolean {
  return Boolean(a.unit && b.unit) && a.unit !== b.unit;
}

/** The current item, with each field that the sheet has changed since `base`. */
export function mergeFields<Item extends object>(base: Item, current: Item, sheet: Item): Item {
  const [was, now, said] = [base, current, sheet] as [Fields, Fields, Fields];
  const changed: string[] = changedFields(was, said);
  const merged = { ...now };
  const isOtherKind = now.kind !== said.kind && changed.some((field) => OWN_FIELDS.includes(field));
  // Limits that were set for one unit mean nothing in another.
  const isNewUnit = changed.includes('unit') && haveOtherUnits(now, said);
  const replaced = isOtherKind ? OWN_FIELDS : isNewUnit ? RANGES : [];
  for (const field of changed) {
    const limits = [was[field], now[field], said[field]] as Limits[];
    merged[field] = RANGES.includes(field) ? mergeLimits(...limits) : said[field];
  }
  for (const field of replaced) merged[field] = said[field];
  const check = merged as Check;
  if (check.kind === 'choice')
    check.expected = check.expected.filter((option) => check.options.includes(option));
  return merged as Item;
}

/** The sheet's item, with what it leaves open taken from another. */
export function withGapsFilled<Item extends object>(sheet: Item, other: Item): Item {
  const [said, known] = [sheet, other] as [Fields, Fields];
  const isOpen = (field: string): boolean => !said[field] || canonicalJson(said[field]) === '[]';
  const isOtherUnit = haveOtherUnits(said, known);
  const gaps = changedFields(known, said).filter(
    (field) => isOpen(field) && !(isOtherUnit && RANGES.includes(field)),
  );
  const filled = { ...said, ...Object.fromEntries(gaps.map((field) => [field, known[field]])) };
  // Only a check whose kind is in doubt is matched with one of another kind.
  if (said.kind !== known.kind) for (const field of OWN_FIELDS) filled[field] = known[field];
  for (const field of isOtherUnit ? [] : RANGES) {
    // Limits can have one end in doubt.
    const ends = [known[field], filled[field]] as Limits[];
    if (known[field] && said[field]) filled[field] = mergeLimits(undefined, ...ends);
  }
  return mergeFields(sheet, sheet, filled as Item);
}
