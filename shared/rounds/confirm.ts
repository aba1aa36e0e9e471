import {
  type Answer,
  answerKey,
  answerRow,
  blankAnswer,
  type ConfirmBody,
  confirmBodySchema,
  confirmOf,
  liveConfirms,
} from '../answers/answer.ts';
import { applyConfirm } from '../answers/apply.ts';
import { checkKey, type Place, placesByCheck } from '../checklists/places.ts';
import { fits, judge, verdictOn } from '../checklists/value.ts';
import type { Context } from '../checks/rules.ts';
import { applyDerivedChange, derivedChanges } from '../findings/derived.ts';
import { applyToFindings, bearsOnFindings, type Confirmed } from '../findings/sightings.ts';
import { defineKind, type Refusal } from '../sync/kind.ts';
import type { RowKey, RowSet } from '../sync/row-set.ts';
import type { Stamp } from '../sync/stamp.ts';
import { checklistsOf, hasDependents } from './dependents.ts';
import { roundAfterFirstAnswer, roundAfterRequest } from './round.ts';
import { checklistOf, putWork, refuseRound, roundReads, roundRow } from './rows.ts';

/** A confirm that can be recorded. It has no `place` on a tablet that lacks its checklist. */
type Admitted = Omit<Confirmed, 'place'> & { place: Place | undefined };

export function confirmReads({ round, checkId }: ConfirmBody): RowKey[] {
  return [[answerRow, answerKey(round.id, checkId)], ...roundReads(round)];
}

/** Checks a confirm against its round and its checklist, and judges its value. */
export function admitConfirm(
  rows: RowSet,
  body: ConfirmBody,
  stamp: Stamp,
  judgedBy?: Context,
): Admitted | Refusal {
  const { round: ref, checkId, value, seen } = body;
  const refusal = refuseRound(rows, ref);
  if (refusal) return refusal;

  const checklist = checklistOf(rows, ref);
  const place = checklist && placesByCheck(checklist).get(checkId);
  if (checklist && !place) {
    return { reason: 'unknown_check', detail: 'This checklist version has no such check.' };
  }
  if (place && !fits(place.check, value)) {
    return { reason: 'wrong_value', detail: `This is no answer to a ${place.check.kind} check.` };
  }
  // A tablet may not know that the round is finished, so only the console is held to this.
  if (!stamp.tablet && !body.reason && rows.get(roundRow, ref.id)?.finished) {
    return { reason: 'reason_needed', detail: 'A change to a finished round needs a reason.' };
  }

  const verdict = place && verdictOn(place.check, value, judgedBy ?? body);
  const confirm = confirmOf(body, stamp, { ...verdict, judgedBy });
  const before = rows.get(answerRow, answerKey(ref.id, checkId)) ?? blankAnswer(ref.id, checkId);
  return { checklistId: ref.checklistId, checklist, place, confirm, seen, before };
}

/** Stores the answer that a confirm leaves, and records the work in its round. */
export function putAnswer(rows: RowSet, body: ConfirmBody, stamp: Stamp, answer: Answer): void {
  const { round: ref, checkId, value } = body;
  const key = answerKey(ref.id, checkId);
  const isFirst = value !== null && !rows.get(answerRow, key)?.version;
  const round = roundAfterRequest(rows.get(roundRow, ref.id), ref, stamp, true);
  // Saved even if the confirm changed nothing: its tablet shows it until the row's seq moves (T4).
  rows.put(answerRow, key, answer);
  putWork(rows, isFirst ? roundAfterFirstAnswer(round, stamp) : round, stamp);
}

/** True of most confirms: a normal first answer, in a round that is under way. */
export function changesOnlyItsAnswer(rows: RowSet, body: ConfirmBody): boolean {
  const { round: ref, checkId, value, seen } = body;
  const round = rows.get(roundRow, ref.id);
  if (seen.length > 0 || !round || round.finished) return false;
  if (roundAfterRequest(round, ref, round.started, true) !== round) return false;
  if (hasDependents(rows, ref, checkId)) return false;
  const checklist = checklistOf(rows, ref);
  const check = checklist && placesByCheck(checklist).get(checkId)?.check;
  return !check || !judge(check, value, body);
}

/**
 * One answer to one check. The server takes the same steps as this `apply`, but a batch at a time:
 * it reads a check's history, or any finding, only for the few confirms that need it.
 */
export const confirmKind = defineKind({
  body: confirmBodySchema,
  since: 1,
  topics: ({ round: { id, checklistId }, checkId }) => ({
    round: { id, begins: true },
    subject: checkKey({ checklistId, checkId }),
  }),
  apply(rows, { body, stamp }) {
    const admitted = admitConfirm(rows, body, stamp);
    if ('reason' in admitted) return admitted;

    const { before, place } = admitted;
    const live = liveConfirms(before);
    const history = live.map((confirm) => ({ confirm, seen: [] }));
    const { answer, confirm } = applyConfirm(before, admitted, history);
    const isApplied = live.some(({ requestId }) => requestId === stamp.requestId);
    putAnswer(rows, body, stamp, isApplied ? before : answer);
    if (place) {
      const confirmed = { ...admitted, place, confirm };
      if (bearsOnFindings(confirm, before)) applyToFindings(rows, confirmed);
      for (const change of derivedChanges(rows, checklistsOf(rows, body.round), confirmed))
        applyDerivedChange(rows, change);
    }
    return body.round.id;
  },
});
