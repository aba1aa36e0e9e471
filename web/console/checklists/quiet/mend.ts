import type { Check } from '../../../../shared/checklists/checklist.ts';
import { isQuiet } from '../../../../shared/checklists/quiet.ts';
import { measureOf } from '../../../../shared/checklists/value.ts';
import { unitOf } from '../../../../shared/checklists/value-text.ts';
import { rulesOf } from '../../../../shared/checks/kinds.ts';
import { plain } from '../../../../shared/checks/plain.ts';
import type { Range } from '../../../../shared/checks/range.ts';
import type { KindFault } from '../../../../shared/checks/rules.ts';
import { readingsOf } from '../../../../shared/checks/typed-number.ts';
import { withSavedMend } from '../../../../shared/import/again/mends.ts';
import { findForms, withPlainSigns } from '../../../../shared/import/cells/limit-forms.ts';
import { readLimit } from '../../../../shared/import/cells/limits.ts';
import { asTyped, pointMayGroup } from '../typed-limits.ts';

export const MAX_TYPED_LENGTH = 60;
export const ENDS = ['min', 'max'] as const;
export type End = (typeof ENDS)[number];

/** What was entered for a quiet check. It stays as typed, so that a wrong entry is not lost. */
export interface Mend {
  /** Either may hold a whole range. */
  min?: string;
  max?: string;
  /** For a reading that has none. */
  unit?: string;
  expected?: string[];
  /** With this, the other fields are not used. */
  becomes?: 'status' | 'meter';
  /** It came from another row, so a later "the same for" may replace it. */
  isCopy?: boolean;
}

export type MendFault =
  | { code: KindFault | 'two_limits' | 'all_good' }
  | { code: 'unread' | 'unclear_range'; typed: string }
  | { code: 'two_readings'; typed: string; first: string; second: string };

/** It is empty while nothing is entered. */
export interface Outcome {
  mended?: Check;
  /** It has gained a unit, and is still quiet. */
  edited?: Check;
  fault?: MendFault;
}

/** The check's own unit may be one that the reader of limits does not know. */
function withoutUnit(typed: string, unit: string): string {
  const [text, suffix] = [plain(typed), plain(unit).toLowerCase()];
  const rest = text.slice(0, text.length - suffix.length);
  const hasUnit = /^\D/.test(suffix) && text.toLowerCase().endsWith(suffix) && /\d ?$/.test(rest);
  return hasUnit ? rest : typed;
}

/** A label may go on after its limit, but here that is a slip: "10-2o" is not 10 to 2. */
function endsInLimit(typed: string): boolean {
  const text = withPlainSigns(typed);
  return findForms(text).at(-1)?.end === text.length;
}

/** A lone number is the limit that its box stands for. */
function readBox(text: string, end: End, unit: string): Range | MendFault {
  const typed = text.trim();
  if (typed === '') return {};
  const bare = withoutUnit(typed, unit);
  const [first, second] = readingsOf(bare, pointMayGroup());
  if (first !== undefined)
    return second === undefined
      ? { [end]: first }
      : { code: 'two_readings', typed, first: asTyped(first), second: asTyped(second) };

  if (!endsInLimit(bare)) return { code: 'unread', typed };
  const limit = readLimit(typed, {
    isLimitCell: true,
    unit: unit || undefined,
    pointMayGroup: pointMayGroup(),
  });
  if (limit?.normal) return limit.normal;
  if (limit?.doubt?.code === 'min-above-max') return { code: 'min_above_max' };
  return { code: limit?.doubt?.code === 'unclear-number' ? 'unclear_range' : 'unread', typed };
}

function withLimits(bare: Check, { min = '', max = '', unit = '' }: Mend): Outcome {
  const check = unit.trim() && !unitOf(bare) ? ({ ...bare, unit: unit.trim() } as Check) : bare;
  const [low, high] = [readBox(min, 'min', unitOf(check)), readBox(max, 'max', unitOf(check))];
  if ('code' in low) return { fault: low };
  if ('code' in high) return { fault: high };
  if (ENDS.some((end) => low[end] !== undefined && high[end] !== undefined))
    return { fault: { code: 'two_limits' } };
  const mended = { ...check, normal: { ...low, ...high } };
  const code = rulesOf(mended).fault?.(mended);
  if (code) return { fault: { code } };
  if (!isQuiet(mended)) return { mended };
  return check === bare ? {} : { edited: check };
}

/** What an entry makes of a quiet check. */
export function outcomeOf(check: Check, mend: Mend = {}): Outcome {
  if (mend.becomes) return { mended: withSavedMend(check, { becomes: mend.becomes }) };
  if (measureOf(check)) return withLimits(check, mend);
  if (!('options' in check) || !mend.expected?.length) return {};
  const expected = check.options.filter((option) => mend.expected?.includes(option));
  const mended = { ...check, expected };
  return isQuiet(mended) ? { fault: { code: 'all_good' } } : { mended };
}
