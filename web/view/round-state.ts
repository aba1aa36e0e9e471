import { type RoundRef, versionNamed } from '../../shared/answers/round-ref.ts';
import { inForce } from '../../shared/outages/outage.ts';
import { askedAtMs, outagesOf, timeZoneOf } from '../../shared/rounds/circumstances.ts';
import { type RoundState, roundState } from '../../shared/rounds/progress.ts';
import type { Round } from '../../shared/rounds/round.ts';
import { nowMs } from '../ui/clock.ts';
import type { Mirror } from './mirror.ts';

export function siteZone(mirror: Mirror): string {
  return mirror.rows('site')[0]?.timeZone ?? 'UTC';
}

export function zoneOf(mirror: Mirror, round: Pick<Round, 'terms' | 'window'>): string {
  const schedule = mirror.row('schedule', round.window?.scheduleId ?? '');
  return timeZoneOf(round, schedule) ?? siteZone(mirror);
}

/** What decides which checks the round on the screen asks. `round` is absent until it begins. */
export function viewRoundState(
  mirror: Mirror,
  ref: RoundRef,
  round: Round | undefined,
): RoundState {
  const { id, checklistId, window } = ref;
  const terms = round?.finished ? round.terms : ref.terms;
  const outages = mirror.rows('outage');
  return roundState(
    versionNamed(mirror.rows('checklistVersion'), ref) ?? { sections: [] },
    round ? askedAtMs(round) : (window?.opensAtMs ?? nowMs()),
    terms,
    {
      outages: round?.finished
        ? outagesOf(round, outages, nowMs())
        : outages.filter((each) => each.checklistId === checklistId && inForce(each, nowMs())),
      timeZone: zoneOf(mirror, { terms, window }),
      valueOf: (checkId) => mirror.answer(id, checkId).value,
    },
  );
}
