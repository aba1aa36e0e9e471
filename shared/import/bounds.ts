import { rounded, valuesOf } from '../checks/numbers.ts';
import type { Range } from '../checks/range.ts';
import { findForms, withPlainSigns } from './limit-forms.ts';
import {
  chooseReading,
  type Limit,
  type LimitContext,
  limitDoubt,
  mergeReadings,
} from './limit-ranges.ts';
import { isOnlyLimit, readLimit } from './limits.ts';
import { filled } from './sheet.ts';
import { unitsAgree } from './units.ts';

type Side = 'min' | 'max';

/** The limit in a pair of Min and Max cells: "5", "0,4 bar", "> 100". */
export function readBounds(
  min: string | undefined,
  max: string | undefined,
  context: LimitContext,
): Limit | undefined {
  const cells = filled([min, max]);
  const [only] = cells;
  if (!only) return undefined;
  const quote = cells.join(' – ');
  const bounds = [
    ...(min ? [boundOf(min, 'min', context)] : []),
    ...(max ? [boundOf(max, 'max', context)] : []),
  ];
  if (bounds.some((bound) => bound.readings.length === 0)) {
    // A cell merged across both columns holds the whole range.
    const whole =
      cells.length === 1 && isOnlyLimit(only) && readLimit(only, { ...context, isLimitCell: true });
    const isWhole = whole && whole.normal?.min !== undefined && whole.normal.max !== undefined;
    return isWhole ? whole : limitDoubt('unclear-limit', quote);
  }
  const unit = bounds.find((bound) => bound.unit)?.unit;
  if (
    ![context.unit, ...bounds.map((bound) => bound.unit)].every((other) => unitsAgree(unit, other))
  ) {
    return limitDoubt('unclear-limit', quote);
  }
  return { ...chooseReading(mergeReadings(bounds.map((bound) => bound.readings)), quote), unit };
}

/** A spreadsheet stores a cell that shows 40% as 0.4, and the reader cannot see which it was. */
export function doubtFractions(normal: Range, quote: string): Limit | undefined {
  const sides = (['min', 'max'] as const).filter((side) => normal[side] !== undefined);
  if (
    !sides.every((side) => Math.abs(normal[side] ?? 0) <= 1) ||
    !sides.some((side) => normal[side])
  )
    return undefined;
  const scaled = Object.fromEntries(
    sides.map((side) => [side, rounded((normal[side] ?? 0) * 100)]),
  );
  return chooseReading([{ ...normal, ...scaled }, normal], quote);
}

function boundOf(
  cell: string,
  side: Side,
  context: LimitContext,
): { readings: Range[]; unit?: string } {
  const text = withPlainSigns(cell.slice(0, 60));
  const sign = (side === 'min' ? /^[>≥] ?/ : /^[<≤] ?/).exec(text)?.[0] ?? '';
  const flag = /[<>]/.test(sign) ? { [`${side}Exclusive`]: true } : {};
  const amount = text.slice(sign.length);
  const form = findForms(amount).find(({ shape, text }) => shape === 'number' && text === amount);
  const values = valuesOf(form?.first ?? amount, context.pointMayGroup);
  return { readings: values.map((value) => ({ [side]: value, ...flag })), unit: form?.units[0] };
}
