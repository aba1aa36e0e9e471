import type { Check } from '../../../shared/checklists/checklist.ts';
import type { Value } from '../../../shared/checklists/value.ts';
import { optionsOf } from '../../../shared/checklists/value.ts';
import { expectedValue } from '../../../shared/rounds/bulk.ts';
import type { Words } from '../../../shared/words/words.ts';
import { PHOTO_SHA256 } from './plant.ts';

/** Between -1 and 1, and the same on every run. */
export function wobble(seed: number): number {
  return Math.sin(seed * 12.9898) * 0.6 + Math.sin(seed * 2.1) * 0.4;
}

function readingOf({ label, part = '' }: Check, shiftsAgo: number, t: Words): number {
  const noise = (seed: number): number => wobble(shiftsAgo + seed);
  switch (label) {
    case t('sample.chiller.supply'):
      return 7.3 - shiftsAgo * 0.018 + noise(25) * 0.45;
    case t('sample.chiller.oil'):
      // It sinks ever faster, and has been below its limit for the last three shifts.
      return 53 - 10.6 * 0.93 ** shiftsAgo + noise(17) * 0.1;
    case t('sample.pumps.meter'):
      return 18_420 - shiftsAgo * 2.4 + noise(25);
    case t('sample.switchboard.current'):
      return 310 + noise(12 + part.charCodeAt(0)) * 25;
    default:
      return 42 + noise(108) * 2.5;
  }
}

/** What an operator finds when nothing sudden has happened. */
export function usualValue(check: Check, shiftsAgo: number, t: Words): Value {
  switch (check.kind) {
    case 'reading':
      return { reading: Number(readingOf(check, shiftsAgo, t).toFixed(1)) };
    case 'photo':
      return { photo: PHOTO_SHA256 };
    case 'text':
      return { text: t('sample.note.nothing') };
    default:
      return expectedValue(check) ?? optionsOf(check)[0] ?? null;
  }
}
