import * as z from 'zod';
import {
  type Check,
  type ChecklistContent,
  checkName,
  checksOf,
} from '../../checklists/checklist.ts';
import { changeChecks, withKind } from '../../checklists/edit.ts';
import { isQuiet } from '../../checklists/quiet.ts';
import { measureOf } from '../../checklists/value.ts';
import { rangeSchema } from '../../checks/range.ts';
import { shortHash } from '../../hash.ts';
import { groupBy } from '../../register/tree.ts';
import { text } from '../../text.ts';

/** A mend that answers no question, as a mapping file carries it. */
export const savedMendSchema = z.union([
  z.strictObject({ normal: rangeSchema }),
  z.strictObject({ expected: z.array(text(100)) }),
  z.strictObject({ becomes: z.enum(['status', 'meter']) }),
]);
type SavedMend = z.infer<typeof savedMendSchema>;
export type Mends = Record<string, SavedMend>;

export function mendIn(mended: Check): SavedMend {
  if (mended.kind === 'choice') return { expected: mended.expected };
  const measure = measureOf(mended);
  if (!measure) return { becomes: 'status' };
  return measure.meter ? { becomes: 'meter' } : { normal: measure.normal ?? {} };
}

/** A mend that does not fit the check's kind does nothing. */
export function withSavedMend(check: Check, mend: SavedMend): Check {
  if ('expected' in mend) {
    if (check.kind !== 'choice') return check;
    return { ...check, expected: check.options.filter((one) => mend.expected.includes(one)) };
  }
  if ('becomes' in mend && mend.becomes === 'status')
    return {
      ...withKind(check, 'status'),
      ...('severity' in check && { severity: check.severity }),
    };
  const fields = 'normal' in mend ? mend : { meter: true };
  return measureOf(check) ? ({ ...check, ...fields } as Check) : check;
}

/** By the check's id: a hash of its name and, among namesakes, its place. */
function mendKeys(content: ChecklistContent): Map<string, string> {
  return new Map(
    [...groupBy(checksOf(content), checkName)].flatMap(([name, alike]) =>
      alike.map(({ id }, at) => [id, `${shortHash(name)}-${at + 1}of${alike.length}`] as const),
    ),
  );
}

export function mendsOf(content: ChecklistContent, mended: Check[]): Mends {
  const keys = mendKeys(content);
  return Object.fromEntries(mended.map((check) => [keys.get(check.id), mendIn(check)]));
}

/** A mend whose check has gone, or has limits now, does nothing. */
export function withMends(content: ChecklistContent, mends: Mends | undefined): ChecklistContent {
  if (!mends) return content;
  const keys = mendKeys(content);
  return changeChecks(content, new Set(keys.keys()), (check) => {
    const mend = mends[keys.get(check.id) ?? ''];
    return mend && isQuiet(check) ? withSavedMend(check, mend) : check;
  });
}
