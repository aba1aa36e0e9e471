import type { RoundRef } from '../../../shared/answers/round-ref.ts';
import type { Round } from '../../../shared/rounds/round.ts';

/** Names a round that the server has; by default on the version that it was begun on. */
export function refOf(
  { id, checklistId, checklistVersions: [first = 1], window }: Round,
  checklistVersion = first,
): RoundRef {
  return { id, checklistId, checklistVersion, window };
}
