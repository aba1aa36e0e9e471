import type { Replacement } from '../checks/meter.ts';
import { readingsOf } from '../checks/typed-number.ts';

export interface TypedReplacement {
  final: string;
  start: string;
}

export type ReplacementFault = 'not_a_number' | 'ambiguous' | 'below_start';

/** A replacement as it was typed, for the new meter's `reading`. The final reading may be blank. */
export function readReplacement(
  typed: TypedReplacement,
  reading: number | undefined,
): { replaced: Replacement } | { fault: ReplacementFault; field: keyof TypedReplacement } {
  for (const field of ['final', 'start'] as const) {
    const { length } = readingsOf(typed[field]);
    if (length > 1) return { fault: 'ambiguous', field };
    if (length === 0 && (field === 'start' || typed.final.trim()))
      return { fault: 'not_a_number', field };
  }
  const [[final], [start = 0]] = [readingsOf(typed.final), readingsOf(typed.start)];
  if (reading !== undefined && reading < start) return { fault: 'below_start', field: 'start' };
  return { replaced: { final, start } };
}

export function typedReplacement(replaced: Replacement | undefined): TypedReplacement {
  return { final: String(replaced?.final ?? ''), start: String(replaced?.start ?? 0) };
}
