import { judge } from '../../shared/answers/value.ts';
import { inForce } from '../../shared/outages/outage.ts';
import {
  type Assessment,
  assessRound,
  roundState,
  versionAsked,
} from '../../shared/rounds/assess.ts';
import { askedAtMs, outagesOf, timeZoneOf } from '../../shared/rounds/circumstances.ts';
import { placesByCheck, type RoundState } from '../../shared/rounds/progress.ts';
import type { Round, RoundRef } from '../../shared/rounds/round.ts';
import { nowMs } from '../ui/clock.ts';
import type { Mirror } from './mirror.ts';
import { checklistVersion } from './rounds.ts';

export function siteZone(mirror: Mirror): string {
  return mirror.rows('site')[0]?.timeZone ?? 'UTC';
}

function zoneOf(mirror: Mirror, round: Pick<Round, 'terms' | 'window'>): string {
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
    checklistVersion(mirror, checklistId, ref.checklistVersion) ?? { sections: [] },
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

/** A round as the console will count it once it has this tablet's work. It needs the checklist. */
export function viewAssessment(mirror: Mirror, round: Round): Assessment | undefined {
  const versionOf = (version?: number): ReturnType<typeof checklistVersion> =>
    checklistVersion(mirror, round.checklistId, version);
  if (!versionOf(versionAsked(round))) return undefined;

  return assessRound({
    round,
    checklists: round.checklistVersions.flatMap((version) => versionOf(version) ?? []),
    outages: outagesOf(round, mirror.rows('outage'), nowMs()),
    timeZone: zoneOf(mirror, round),
    valueOf: (checkId) => mirror.answer(round.id, checkId).value,
    // The server has yet to judge what is unsent.
    isAbnormal: (checkId) =>
      mirror.answer(round.id, checkId).confirms.some((confirm) => {
        const checklist = versionOf(confirm.checklistVersion);
        const check = checklist && placesByCheck(checklist).get(checkId)?.check;
        return check ? judge(check, confirm.value, confirm.previousReading) : confirm.abnormal;
      }),
  }).assessment;
}
