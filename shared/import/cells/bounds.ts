import { rounded, valuesOf } from '../../checks/numbers.ts';
import type { Range } from '../../checks/range.ts';
import { filled, folded } from '../texts.ts';
import { findForms, leadingComparison, withPlainSigns } from './limit-forms.ts';
import {
  chooseReading,
  type Limit,
  type LimitContext,
  limitDoubt,
  mergeReadings,
  offered,
} from './limit-ranges.ts';
import { isOnlyLimit, readLimit } from './limits.ts';
import { looksLikeUnit, unitsAgree } from './units.ts';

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
    const half = bounds.flatMap((bound) => bound.readings);
    return isWhole ? whole : limitDoubt('unclear-limit', quote, offered(half));
  }
  const unit = bounds.find((bound) => bound.unit)?.unit;
  const readings = mergeReadings(bounds.map((bound) => bound.readings));
  if (!bounds.every((bound) => unitsAgree(unit, bound.unit)))
    return limitDoubt('unclear-limit', quote);
  if (!unitsAgree(unit, context.unit))
    return limitDoubt(
      'unclear-limit',
      quote,
      offered(readings).map((way) => ({ ...way, unit })),
    );
  return { ...chooseReading(readings, quote), unit };
}

/** A spreadsheet stores 40% as 0.4, and a CSV file may have been saved without the format. */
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
  const said = leadingComparison(text) ?? { side, exclusive: false, rest: text };
  if (said.side !== side) return { readings: [] };
  const flag = said.exclusive ? { [`${side}Exclusive`]: true } : {};
  const [form] = findForms(said.rest);
  const tail = said.rest.slice(form?.end).trim();
  // A format such as 0.0 "cSt" may give a unit that we do not know.
  const isUnit =
    !form?.units[0] && (looksLikeUnit(tail) || folded(tail) === folded(context.unit ?? ''));
  const amount =
    form?.shape === 'number' && form.start === 0 && (!tail || isUnit) ? form : undefined;
  const values = valuesOf(amount?.first ?? said.rest, context.pointMayGroup);
  const unit = amount && (amount.units[0] ?? (tail || undefined));
  return { readings: values.map((value) => ({ [side]: value, ...flag })), unit };
}
