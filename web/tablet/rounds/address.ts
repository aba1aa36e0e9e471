import type { RoundRef } from '../../../shared/answers/round-ref.ts';

/** A round exists only once something is recorded in it, so its address carries its reference. */
export function roundAddress({
  id,
  checklistId,
  window,
}: Pick<RoundRef, 'id' | 'checklistId' | 'window'>): string {
  const scheduled = window ? `?schedule=${window.scheduleId}&opens=${window.opensAtMs}` : '';
  return `/rounds/${checklistId}/${id}${scheduled}`;
}
