import type { Terms } from '../answers/round-ref.ts';
import { applies, type RoundFacts } from '../checklists/applies.ts';
import { isCalculated } from '../checklists/formulas/links.ts';
import { type Place, placesByCheck, placesOf, type Sections } from '../checklists/places.ts';
import type { Value } from '../checklists/value.ts';
import type { Outage } from '../outages/outage.ts';
import { wallClock } from '../time.ts';

/** All that decides whether a round asks a check. */
export interface RoundState extends RoundFacts {
  /** Those that excuse checks in this round. */
  outages: Outage[];
}

/** Why a check is not asked for: its equipment is out of service, or its condition does not hold. */
export type Excuse = Outage | 'does_not_apply';

export interface Progress {
  /** Both are in the checklist's order. A check with an answer counts as asked, excused or not. */
  asked: Place[];
  unanswered: Place[];
}

export interface Given {
  /** From `outagesOf` and `timeZoneOf`. */
  outages: Outage[];
  timeZone: string;
  valueOf(checkId: string): Value;
}

/** The state of a round of this checklist that opens, or is started, at `atMs`. */
export function roundState(
  checklist: Sections,
  atMs: number,
  terms: Terms | undefined,
  given: Given,
): RoundState {
  const places = placesByCheck(checklist);
  return {
    outages: given.outages,
    valueOf: given.valueOf,
    clock: wallClock(atMs, given.timeZone),
    // These two are all that the rule of 0.1.0 lacks.
    slot: terms?.slot,
    placeOf: terms && ((checkId) => places.get(checkId)),
  };
}

export function excuseOf({ section, check }: Place, state: RoundState): Excuse | undefined {
  const outage = state.outages.find(
    ({ checkIds, sectionId }) => checkIds?.includes(check.id) ?? sectionId === section.id,
  );
  return outage ?? (applies(section, check, state) ? undefined : 'does_not_apply');
}

/** Why a check that takes an answer has none. Nothing, if it has one: what was seen always counts. */
export function gapOf(place: Place, state: RoundState): Excuse | 'unanswered' | undefined {
  if (state.valueOf(place.check.id) !== null) return undefined;
  return excuseOf(place, state) ?? 'unanswered';
}

/** The part of `assessRound` that a tablet needs after each tap, for any of a round's sections. */
export function roundProgress(checklist: Sections, state: RoundState): Progress {
  const progress: Progress = { asked: [], unanswered: [] };
  for (const place of placesOf(checklist)) {
    if (isCalculated(place.check)) continue;
    const gap = gapOf(place, state);
    if (gap === 'unanswered') progress.unanswered.push(place);
    if (gap === 'unanswered' || !gap) progress.asked.push(place);
  }
  return progress;
}
