import type { RoundState } from '../../shared/rounds/progress.ts';
import { type Round, type RoundRef, roundTimeMs } from '../../shared/rounds/round.ts';
import { trustedTimeMs } from '../../shared/sync/stamp.ts';
import { wallClock } from '../../shared/time.ts';
import type { Mirror } from './mirror.ts';

/** What this tablet knows that decides which checks a round asks. `round` is absent until it begins. */
export function viewRoundState(
  mirror: Mirror,
  ref: RoundRef,
  round: Round | undefined,
): RoundState {
  const timeMs = round ? roundTimeMs(round) : (ref.window?.opensAtMs ?? Date.now());
  return {
    checklistId: ref.checklistId,
    clock: wallClock(timeMs, mirror.rows('site')[0]?.timeZone ?? 'UTC'),
    outages: mirror.rows('outage'),
    atMs: round?.finished ? trustedTimeMs(round.finished) : Date.now(),
    valueOf: (checkId) => mirror.answer(ref.id, checkId).value,
  };
}
