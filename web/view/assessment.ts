import { placesByCheck } from '../../shared/checklists/places.ts';
import { judge } from '../../shared/checklists/value.ts';
import { type Assessment, assessRound, versionAsked } from '../../shared/rounds/assess.ts';
import { outagesOf } from '../../shared/rounds/circumstances.ts';
import type { Round } from '../../shared/rounds/round.ts';
import { nowMs } from '../ui/clock.ts';
import { enteredInView } from './answer-view.ts';
import type { Mirror } from './mirror.ts';
import { zoneOf } from './round-state.ts';
import { checklistVersion } from './rounds.ts';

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
    enteredFor: (checkId) => enteredInView(mirror.answer(round.id, checkId)),
    // The server has yet to judge what is unsent.
    isAbnormal: (checkId) =>
      mirror.answer(round.id, checkId).confirms.some((confirm) => {
        const checklist = versionOf(confirm.checklistVersion);
        const check = checklist && placesByCheck(checklist).get(checkId)?.check;
        return check ? judge(check, confirm.value, confirm) : confirm.abnormal;
      }),
  }).assessment;
}
