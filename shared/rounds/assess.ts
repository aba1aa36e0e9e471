import * as z from 'zod';
import type { ChecklistVersion } from '../checklists/checklist.ts';
import { placesByCheck } from '../checklists/places.ts';
import { askedAtMs } from './circumstances.ts';
import { type Excuse, type Given, gapOf, roundState } from './progress.ts';
import type { Round } from './round.ts';

export const assessmentSchema = z.object({
  /** `incomplete` is finished with a check unanswered. Finishing outranks a skip. */
  state: z.enum(['unfinished', 'skipped', 'incomplete', 'finished']),
  /** `answered` and `unanswered` together: what the round asks. */
  checkCount: z.int(),
  answered: z.int(),
  abnormal: z.int(),
  unanswered: z.int(),
  /** These two have no answer, and need none. */
  outOfService: z.int(),
  notApplicable: z.int(),
});
export type Assessment = z.infer<typeof assessmentSchema>;

/** Why a check has no answer. `other_version`: the version that the round asks lacks it. */
export type Gap = Excuse | 'unanswered' | 'other_version';

export interface Walked extends Given {
  round: Round;
  /** The round's versions. */
  checklists: ChecklistVersion[];
  isAbnormal(checkId: string): boolean;
}

/** The version whose checks a round asks: the one that it was finished on, or else begun on. */
export function versionAsked({ terms, checklistVersions }: Round): number | undefined {
  return terms?.checklistVersion ?? checklistVersions[0];
}

export function stateOf({ finished, skipped }: Round, unanswered = 0): Assessment['state'] {
  if (finished) return unanswered > 0 ? 'incomplete' : 'finished';
  return skipped ? 'skipped' : 'unfinished';
}

/** The one rule for what a round asks and whether it is complete. `gaps` is by check id. */
export function assessRound(walked: Walked): { assessment: Assessment; gaps: Map<string, Gap> } {
  const { round, checklists } = walked;
  const asked = checklists.find(({ version }) => version === versionAsked(round)) ?? {
    sections: [],
  };
  const places = placesByCheck(asked);
  const state = roundState(asked, askedAtMs(round), round.terms, walked);
  const checkIds = new Set(checklists.flatMap((each) => [...placesByCheck(each).keys()]));

  const counts = { answered: 0, abnormal: 0, unanswered: 0, outOfService: 0, notApplicable: 0 };
  const gaps = new Map<string, Gap>();
  for (const checkId of checkIds) {
    if (walked.valueOf(checkId) !== null) {
      counts.answered++;
      if (walked.isAbnormal(checkId)) counts.abnormal++;
      continue;
    }
    const place = places.get(checkId);
    const gap = (place && gapOf(place, state)) ?? 'other_version';
    gaps.set(checkId, gap);
    if (gap === 'unanswered') counts.unanswered++;
    else if (gap === 'does_not_apply') counts.notApplicable++;
    else if (gap !== 'other_version') counts.outOfService++;
  }
  const checkCount = counts.answered + counts.unanswered;
  return { assessment: { state: stateOf(round, counts.unanswered), checkCount, ...counts }, gaps };
}
