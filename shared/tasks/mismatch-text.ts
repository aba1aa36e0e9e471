import type { Words } from '../words/words.ts';
import type { Mismatch } from './task.ts';

export function mismatchText({ by, part, lateMatch }: Mismatch, t: Words): string {
  if (part) return t(lateMatch ? 'tasks.lateMatchOf' : 'tasks.mismatchOf', { by, ...part });
  return t(lateMatch ? 'tasks.lateMatchOfSome' : 'tasks.mismatchOfSome', { by });
}
