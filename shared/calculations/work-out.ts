import { answerHolds } from '../checklists/applies.ts';
import { type Check, checkName } from '../checklists/checklist.ts';
import { asShown, evaluate } from '../checklists/formulas/arithmetic.ts';
import type { Lack } from '../checklists/formulas/lack.ts';
import { BANDS, type Derived, formulaOf, SIDES } from '../checklists/formulas/links.ts';
import { type Place, placesByCheck, type Sections } from '../checklists/places.ts';
import { isObserved, measureOf, type Value, verdictOn } from '../checklists/value.ts';
import { unitOf } from '../checklists/value-text.ts';
import type { Range } from '../checks/range.ts';
import type { Verdict } from '../checks/rules.ts';
import type { Outage } from '../outages/outage.ts';

/** What a formula needs to know of an answer. */
export interface Entered {
  value: Value;
  /** The version that it was given on. It may be left out in a round that has only one. */
  checklistVersion?: number;
  decimals?: number;
  inConflict?: boolean;
}

/** One round's answers. */
export interface Entries {
  enteredFor(checkId: string): Entered | undefined;
  /** Gives a reading its unit. Without this, every answer is on the version being worked out. */
  versionOf?(version: number): Sections | undefined;
  /** It only chooses the words for an input that has no answer. */
  excuseOf?(place: Place): Outage | 'does_not_apply' | undefined;
}

/** A derived check as it comes out in one round. */
export interface Worked extends Derived, Verdict {
  /** `check`, with numbers for its relative limits. One that has no number is left out. */
  resolved: Check;
  /** What was calculated or, for a reading with relative limits, typed. */
  value: Value;
  decimals: number | undefined;
  /** Why a calculated reading has no value. */
  lack: Lack | undefined;
  /** Why a relative limit has no number. */
  limitLack: Lack | undefined;
}

function readingIn(value: Value | undefined): number | undefined {
  return value && 'reading' in value ? value.reading : undefined;
}

/** Gives any reading of a checklist as a number, unrounded, or says why there is none. */
function readerOf(checklist: Sections, entries: Entries): (checkId: string) => number | Lack {
  const { enteredFor, versionOf, excuseOf } = entries;
  const known = new Map<string, number | Lack>();

  function typed(place: Place): number | Lack {
    const { check } = place;
    const lack = (why: Lack['why']): Lack => ({ why, name: checkName(check) });
    const { value = null, inConflict, checklistVersion } = enteredFor(check.id) ?? {};
    if (inConflict) return lack('conflict');
    if (value === null) {
      const excuse = excuseOf?.(place) ?? 'unanswered';
      return lack(typeof excuse === 'string' ? excuse : 'out_of_service');
    }
    if (!isObserved(value)) return lack(value.unavailable);
    const madeOn = versionOf && checklistVersion ? versionOf(checklistVersion) : checklist;
    const then = madeOn && placesByCheck(madeOn).get(check.id)?.check;
    const reading = then && unitOf(then) === unitOf(check) ? readingIn(value) : undefined;
    return reading ?? lack('other_unit');
  }

  function read(checkId: string): number | Lack {
    const place = placesByCheck(checklist).get(checkId);
    if (!place) return { why: 'broken' };
    const { check } = place;
    const formula = formulaOf(check);
    if (!formula) return typed(place);
    if (!answerHolds(check.appliesWhen ?? {}, { valueOf: (id) => enteredFor(id)?.value ?? null }))
      return { why: 'does_not_apply', name: checkName(check) };
    if (!known.has(checkId)) {
      // Whatever asks for it before it is done has gone round in a circle.
      known.set(checkId, { why: 'loop' });
      known.set(checkId, evaluate(formula, read));
    }
    return known.get(checkId) as number | Lack;
  }
  return read;
}

/** The one rule for a calculated reading's value, and for a relative limit's number. */
export function workOut(checklist: Sections, derived: Derived, entries: Entries): Worked {
  const { check, sourceIds } = derived;
  const read = readerOf(checklist, entries);
  const sources = sourceIds.flatMap((id) => entries.enteredFor(id) ?? []);
  const typed = sources.flatMap(({ value }) => readingIn(value) ?? []);

  const bands: Record<string, Range> = {};
  const bounds: number[] = [];
  let limitLack: Lack | undefined;
  for (const band of BANDS) {
    const limits = measureOf(check)?.[band];
    if (!limits) continue;
    const { minFormula: _, maxFormula: __, ...range } = limits;
    for (const side of SIDES) {
      const formula = limits[`${side}Formula`];
      const result = formula && evaluate(formula, read);
      if (typeof result === 'number') range[side] = asShown(result, typed);
      else limitLack ??= result;
      bounds.push(range[side] ?? 0);
    }
    bands[band] = range;
  }
  const resolved = { ...check, ...bands };

  let { value = null, decimals } = entries.enteredFor(check.id) ?? {};
  let lack: Lack | undefined;
  if (formulaOf(check)) {
    const result = read(check.id);
    if (typeof result === 'number') value = { reading: asShown(result, [...typed, ...bounds]) };
    else [value, lack] = [null, result];
    decimals = Math.max(0, ...sources.map((each) => each.decimals ?? 0)) || undefined;
  }
  return { ...derived, resolved, value, decimals, ...verdictOn(resolved, value), lack, limitLack };
}
