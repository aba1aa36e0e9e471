import type { Candidate, Mismatch, Task } from './task.ts';

/** People type one SKU as "BX-42", "bx 42" and "ＢＸ４２". */
function plainSku(sku: string): string {
  return sku
    .normalize('NFKC')
    .replace(/[\s\p{Dash}\p{Cf}]/gu, '')
    .toUpperCase();
}

export function sameSku(a: string, b: string): boolean {
  return plainSku(a) === plainSku(b);
}

/** Whether the task has led to an order for this SKU, or still may. */
export function asksFor(task: Task, sku: string): boolean {
  return task.status !== 'CANCELLED' && task.status !== 'NO_PART_FOUND' && sameSku(task.sku, sku);
}

/** Of the tasks on a task's finding, those that would order its part a second time. */
export function duplicatesOf<Other extends Task>(task: Task, onFinding: Other[]): Other[] {
  if (!asksFor(task, task.sku)) return [];
  return onFinding.filter((other) => other.id !== task.id && asksFor(other, task.sku));
}

/** By SKU too, since a candidate that is typed again has a new key. */
export function checksOf({ mismatches = [] }: Task, { key, sku }: Candidate): Mismatch[] {
  return mismatches.filter(({ part }) => part && (part.key === key || sameSku(part.sku, sku)));
}

/** The checks that found the real part to be another. */
export function mismatchesOf(task: Task, candidate: Candidate): Mismatch[] {
  return checksOf(task, candidate).filter(({ lateMatch }) => !lateMatch);
}
