import type { Check } from '../../../shared/checklists/checklist.ts';
import type { Value } from '../../../shared/checklists/value.ts';
import { PHOTO_SHA256 } from './plant.ts';

/** Between -1 and 1, and the same on every run. */
function wobble(seed: number): number {
  return Math.sin(seed * 12.9898) * 0.6 + Math.sin(seed * 2.1) * 0.4;
}

function readingOf({ label, part = '' }: Check, shiftsAgo: number): number {
  const noise = wobble(shiftsAgo + label.length + (part.codePointAt(0) ?? 0));
  if (label.startsWith('Supply temperature')) return 7.3 - shiftsAgo * 0.018 + noise * 0.45;
  // It sinks ever faster, and has been below its limit for the last three shifts.
  if (label.startsWith('Oil pressure')) return 53 - 10.6 * 0.93 ** shiftsAgo + noise * 0.1;
  if (label.startsWith('Make-up water')) return 18_420 - shiftsAgo * 2.4 + noise;
  return label.startsWith('Current') ? 310 + noise * 25 : 42 + noise * 2.5;
}

/** What an operator finds when nothing sudden has happened. */
export function usualValue(check: Check, shiftsAgo: number): Value {
  switch (check.kind) {
    case 'status':
      return { status: 'ok' };
    case 'reading':
      return { reading: Number(readingOf(check, shiftsAgo).toFixed(1)) };
    case 'choice':
      return { choice: check.expected[0] ?? check.options[0] ?? '' };
    case 'photo':
      return { photo: PHOTO_SHA256 };
    case 'text':
      return { text: 'Sample: nothing else (示例：无)' };
  }
}
