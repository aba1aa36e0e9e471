import {
  type Answer,
  answerKey,
  answerRow,
  type Confirm,
  liveConfirms,
} from '../answers/answer.ts';
import { valueCredit, valueCredits } from '../answers/credits.ts';
import { lastOf, type WorkedOn, workOutIn } from '../calculations/in-round.ts';
import type { ChecklistVersion } from '../checklists/checklist.ts';
import { dependentsIn, isCalculated } from '../checklists/formulas/links.ts';
import type { Place } from '../checklists/places.ts';
import { gradeOf, isObserved, sameValue } from '../checklists/value.ts';
import { canonicalJson, uuidOf } from '../hash.ts';
import type { RowKey, RowSet } from '../sync/row-set.ts';
import { stampIn } from '../sync/stamp.ts';
import { findingNamed, findingReads, findingShowing } from './rows.ts';
import {
  addCorrection,
  addLateCorrection,
  addSighting,
  type Confirmed,
  type Successor,
} from './sightings.ts';

// Rule S14: what a confirm does to the findings of the derived checks that depend on it.

/** One set of answers under which a derived check is abnormal. */
interface Outcome {
  /** It follows from the check and those answers, so every tablet and the server give the same. */
  id: string;
  worked: WorkedOn;
  inputs: Confirm[];
  /** An input is in conflict, so no screen shows this. */
  isDisputed: boolean;
}

/** What the round shows for a derived check. */
type OnRecord = Pick<Successor, 'value' | 'abnormal' | 'isUnjudged'> & { place?: Place };

/** A derived check just before a confirm, and just after. */
export interface DerivedChange {
  confirmed: Confirmed;
  checkId: string;
  before: Outcome[];
  after: Outcome[];
  /** What now stands in its place. */
  now: OnRecord;
  /** It is normal, and had no result since an earlier answer was taken off or disputed. */
  fillsGap: boolean;
}

function onRecordOf(worked: WorkedOn): OnRecord {
  const { lack, limitLack, value, abnormal, section, resolved } = worked;
  const why = lack?.why;
  return {
    value: why === 'not_running' || why === 'cannot_read' ? { unavailable: why } : value,
    abnormal,
    isUnjudged: !!limitLack,
    place: { section, check: resolved },
  };
}

function isJudged({ value, abnormal, isUnjudged }: OnRecord): boolean {
  return isObserved(value) && (!!abnormal || !isUnjudged);
}

function makerOf({ tablet, by }: Pick<Confirm, 'tablet' | 'by'>): string {
  return (tablet ?? by).id;
}

/**
 * The answers on record and then, where there is a conflict, those that each side gave by itself.
 * What an operator saw opens a finding in conflict or not (S7), but two sides are never mixed.
 */
function viewsOf(answers: Answer[]): Map<string, Confirm>[] {
  const view = (pick: (answer: Answer) => Confirm | undefined): Map<string, Confirm> =>
    new Map(
      answers.flatMap((answer) => {
        const confirm = pick(answer);
        return confirm ? [[answer.checkId, confirm] as const] : [];
      }),
    );
  const disputed = answers.filter(({ conflicts }) => conflicts.length > 0);
  const makersOf = (confirm: Confirm): string[] => valueCredits([confirm]).map(makerOf);
  const sides = new Set(disputed.flatMap(liveConfirms).flatMap(makersOf));
  const onRecord = ({ standing }: Answer): Confirm | undefined => standing.at(-1);
  return [
    view(onRecord),
    ...[...sides].map((side) =>
      view(
        (answer) =>
          liveConfirms(answer).findLast((confirm) => makersOf(confirm).includes(side)) ??
          // The answer that a condition is on counts for every side.
          (answer.value && 'reading' in answer.value ? undefined : onRecord(answer)),
      ),
    ),
  ];
}

function judgeAll(
  checklists: ChecklistVersion[],
  checkId: string,
  answers: Answer[],
): { outcomes: Outcome[]; now: OnRecord } {
  const views = viewsOf(answers);
  const outcomes = new Map<string, Outcome>();
  let now: OnRecord = { value: null };
  for (const view of views) {
    const worked = workOutIn(checklists, checkId, { enteredFor: (id) => view.get(id) });
    if (!worked) continue;
    const { check, resolved } = worked;
    const isDisputed = view === views[0] && views.length > 1;
    if (view === views[0] && !isDisputed) now = onRecordOf(worked);
    // A typed reading's own confirm has already said what its fixed limits say.
    const own = isCalculated(check) ? undefined : gradeOf(check, worked.value, view.get(checkId));
    if (!worked.abnormal || own === gradeOf(resolved, worked.value, view.get(checkId))) continue;
    const inputs = worked.sourceIds.flatMap((id) => view.get(id) ?? []);
    const id = uuidOf(checkId + inputs.map(({ requestId }) => requestId).join());
    outcomes.set(id, { id, worked, inputs, isDisputed });
  }
  return { outcomes: [...outcomes.values()], now };
}

/** Call it once the confirm's answer is in `rows`. It needs no look at any finding. */
export function derivedChanges(
  rows: RowSet,
  checklists: ChecklistVersion[],
  confirmed: Confirmed,
): DerivedChange[] {
  const { before: was } = confirmed;
  return [...dependentsIn(checklists, was.checkId)].flatMap(([checkId, sourceIds]) => {
    const answers = sourceIds.flatMap(
      (id) => rows.get(answerRow, answerKey(was.roundId, id)) ?? [],
    );
    const earlier = answers.map((answer) => (answer.checkId === was.checkId ? was : answer));
    const { outcomes: before, now: then } = judgeAll(checklists, checkId, earlier);
    const { outcomes: after, now } = judgeAll(checklists, checkId, answers);
    const wasChanged = answers.some(({ replaced }) => replaced.length > 0);
    const fillsGap = wasChanged && !isJudged(then) && isJudged(now) && !now.abnormal;
    const change = { confirmed, checkId, before, after, now, fillsGap };
    return fillsGap || before.length + after.length > 0 ? change : [];
  });
}

/** What `applyDerivedChange` reads. */
export function derivedFindingReads(change: DerivedChange): RowKey[] {
  const { confirmed, checkId, before, after } = change;
  const ids = [...before, ...after].map(({ id }) => id);
  return findingReads(ids, { checklistId: confirmed.checklistId, checkId });
}

/** An outcome as if it were an answer, in the name and at the time of its last input. */
function asConfirm({ id, worked, inputs }: Outcome): Confirm & { madeIn: string } {
  const { value, decimals, abnormal, critical, checklistVersion } = worked;
  const last = lastOf(inputs) as Confirm;
  const { note, photos } = last;
  // The last may only have added a note to a value.
  const given = lastOf(inputs.map(valueCredit)) ?? last;
  const credits = last.credits && {
    ...last.credits,
    value: given.requestId === last.requestId ? undefined : [stampIn(given)],
  };
  return {
    ...stampIn(last),
    ...{ requestId: id, madeIn: last.requestId },
    ...{ value, decimals, abnormal, critical, checklistVersion, note, photos, credits },
  };
}

function saySame({ worked: a }: Outcome, { worked: b }: Outcome): boolean {
  return sameValue(a.value, b.value) && canonicalJson(a.resolved) === canonicalJson(b.resolved);
}

export function applyDerivedChange(rows: RowSet, change: DerivedChange): void {
  const { confirmed, before, after, fillsGap } = change;
  const { confirm } = confirmed;
  const { place, value, abnormal, isUnjudged } = change.now;
  const right = { ...confirm, value, abnormal, isUnjudged };
  const sighted = before.filter(({ id }) => findingNamed(rows, id));
  const gone = sighted.filter(({ id }) => !after.some((outcome) => outcome.id === id));
  const about = ({ worked }: Outcome): Confirmed => ({
    ...confirmed,
    place: { section: worked.section, check: worked.resolved },
    seen: [...confirmed.seen, ...gone.map(({ id }) => id)],
  });

  let isAgain = sighted.length > 0;
  for (const outcome of after) {
    const { id, worked, inputs, isDisputed } = outcome;
    const repeats = gone.find((other) => saySame(other, outcome))?.id;
    const isOwn = inputs.some(({ requestId }) => requestId === confirm.requestId);
    // A comment that overtook this confirm may have named the finding already.
    const isSighted = isOwn ? findingShowing(rows, id) : findingNamed(rows, id);
    // A tablet drops a finding that is closed, and must not open it again for an old outcome.
    const isNews = isOwn || !before.some((other) => other.id === id && !other.isDisputed);
    if (!worked.abnormal || isSighted || !(repeats || (isNews && !isDisputed))) continue;
    const { madeIn, ...made } = asConfirm(outcome);
    addSighting(rows, { ...about(outcome), confirm: made }, worked.abnormal, {
      madeIn,
      repeats,
      isAgain,
    });
    isAgain = true;
  }
  for (const wrong of gone) {
    if (after.some(({ worked }) => sameValue(worked.value, wrong.worked.value))) continue;
    addCorrection(rows, about(wrong), asConfirm(wrong), right);
  }
  if (fillsGap && place) addLateCorrection(rows, { ...confirmed, place }, right);
}
