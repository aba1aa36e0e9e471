import { isBackwards, type Range } from '../../checks/range.ts';
import type { Doubt } from '../draft/draft.ts';
import { filled } from '../texts.ts';
import { doubtFractions, readBounds } from './bounds.ts';
import { type Limit, limitDoubt, offered } from './limit-ranges.ts';
import { readLimit } from './limits.ts';

const SIDES = ['min', 'max'] as const;

export interface LimitCells {
  label: string;
  kind?: string;
  part?: string;
  min?: string;
  max?: string;
  expected?: string;
  /** A limit, an expected state, or what to look for. */
  standard?: string;
  pointMayGroup?: boolean;
}

interface ItemLimits {
  limit?: Limit;
  /** What its Standard or Expected cell says alone. */
  inCell?: Limit;
  /** About a figure that may be the missing end of `limit`. */
  second?: Doubt;
}

/** The limits in all of a check's cells. Columns outrank the label, but where both give one they must agree. */
export function limitsOf(item: LimitCells, unit: string | undefined): ItemLimits {
  const { label, pointMayGroup } = item;
  const isHumidity = /humidity|humedad|湿度|feuchte/i.test(label);
  const context = { unit: unit ?? (isHumidity ? '%' : undefined), pointMayGroup };
  const bounds = readBounds(item.min, item.max, context);
  const fractions =
    bounds?.normal && !bounds.unit && context.unit?.startsWith('%')
      ? doubtFractions(bounds.normal, filled([item.min, item.max]).join(' – '))
      : undefined;
  const inCells = filled([item.standard, item.expected]).flatMap(
    (text) => readLimit(text, { ...context, label, isLimitCell: true }) ?? [],
  );
  // The part "1A" is a cylinder, and no current.
  const part = /^#?\d+[#A-Z]?$/.test(item.part ?? '') ? undefined : item.part;
  const inNames = filled([part, label]).map((text) =>
    readLimit(text, { ...context, isReading: item.kind === 'reading' }),
  );
  const [inCell] = inCells;
  const [first, ...others] = [fractions ?? bounds, ...inCells, ...inNames].filter(
    (limit) => limit !== undefined,
  );
  if (!first?.normal) return { limit: first, inCell };

  const ranges = [first, ...others].flatMap((each) => each.normal ?? []);
  const normal: Range = Object.assign({}, ...ranges.toReversed());
  const rival = ranges.find((other) =>
    SIDES.some((side) => other[side] !== undefined && other[side] !== normal[side]),
  );
  if (rival || isBackwards(normal)) {
    const quote = filled([label, item.standard, item.min, item.max]).join(' | ');
    const ways = offered([first.normal, rival ?? ranges[1] ?? {}]);
    return { limit: limitDoubt('unclear-limit', quote, ways), inCell };
  }
  const limit = { normal, unit: first.unit ?? others[0]?.unit };
  const doubt = inCells.find((each) => each.doubt)?.doubt;
  return { limit, inCell, second: doubt && aboutOtherEnd(normal, doubt) };
}

function aboutOtherEnd(normal: Range, { text, ways }: Doubt): Doubt | undefined {
  const missing = SIDES.find((side) => normal[side] === undefined);
  const known = normal.min ?? normal.max;
  const ends = ways.flatMap((way) =>
    'normal' in way && missing ? (way.normal[missing] ?? []) : [],
  );
  // The same figure in other words says nothing new.
  if (!missing || (ends.length > 0 && ends.every((end) => end === known))) return undefined;
  const whole = offered([...new Set(ends)].map((end) => ({ ...normal, [missing]: end })));
  return { code: 'second-limit', text, ways: [...whole, { name: 'own-limits', normal }] };
}
