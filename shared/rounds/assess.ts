import * as z from 'zod';
import { type WorkedOn, workOutRound } from '../calculations/in-round.ts';
import type { Entered } from '../calculations/work-out.ts';
import type { ChecklistVersion } from '../checklists/checklist.ts';
import { isCalculated } from '../checklists/formulas/links.ts';
import { placesByCheck } from '../checklists/places.ts';
import { askedAtMs } from './circumstances.ts';
import { type Excuse, excuseOf, type Given, gapOf, roundState } from './progress.ts';
import type { Round } from './round.ts';

export const assessmentSchema = z.object({
  /** `incomplete` is finished with a check unanswered. Finishing outranks a skip. */
  state: z.enum(['unfinished', 'skipped', 'incomplete', 'finished']),
  /** `answered` and `unanswered` together: what the round asks. */
  checkCount: z.int(),
  answered: z.int(),
  /** Answers, and calculated readings too. Those are in no other count. */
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
  enteredFor(checkId: string): Entered | undefined;
}

export interface Assessed {
  assessment: Assessment;
  /** These two are by check id. */
  gaps: Map<string, Gap>;
  worked: Map<string, WorkedOn>;
}

/** The version whose checks a round asks: the one that it was finished on, or else begun on. */
export function versionAsked({ terms, checklistVersions }: Round): number | undefined {
  return terms?.checklistVersion ?? checklistVersions[0];
}

export function stateOf({ finished, skipped }: Round, unanswered = 0): Assessment['state'] {
  if (finished) return unanswered > 0 ? 'incomplete' : 'finished';
  return skipped ? 'skipped' : 'unfinished';
}

/** The one rule for what a round asks and whether it is complete. */
export function assessRound(walked: Walked): Assessed {
  const { round, checklists } = walked;
  const asked = checklists.find(({ version }) => version === versionAsked(round)) ?? {
    sections: [],
  };
  const places = placesByCheck(asked);
  const state = roundState(asked, askedAtMs(round), round.terms, walked);
  const checkIds = new Set(checklists.flatMap((each) => [...placesByCheck(each).keys()]));

  const worked = workOutRound(checklists, {
    enteredFor: walked.enteredFor,
    excuseOf: (place) => excuseOf(place, state),
  });

  const counts = { answered: 0, abnormal: 0, unanswered: 0, outOfService: 0, notApplicable: 0 };
  const gaps = new Map<string, Gap>();
  for (const checkId of checkIds) {
    const derived = worked.get(checkId);
    if (walked.valueOf(checkId) !== null) {
      counts.answered++;
      if (derived?.abnormal || walked.isAbnormal(checkId)) counts.abnormal++;
      continue;
    }
    if (derived && isCalculated(derived.check)) {
      if (derived.abnormal) counts.abnormal++;
      continue;
    }
    const place = places.get(checkId);
    const gap = (place && !isCalculated(place.check) && gapOf(place, state)) || 'other_version';
    gaps.set(checkId, gap);
    if (gap === 'unanswered') counts.unanswered++;
    else if (gap === 'does_not_apply') counts.notApplicable++;
    else if (gap !== 'other_version') counts.outOfService++;
  }
  const checkCount = counts.answered + counts.unanswered;
  const assessment = { state: stateOf(round, counts.unanswered), checkCount, ...counts };
  return { assessment, gaps, worked };
}
