import { answerKey } from '../../../shared/answers/answer.ts';
import { applyConfirm } from '../../../shared/answers/apply.ts';
import type { Made } from '../../../shared/answers/credits.ts';
import {
  applyDerivedChange,
  type DerivedChange,
  derivedChanges,
  derivedFindingReads,
} from '../../../shared/findings/derived.ts';
import {
  applyToFindings,
  bearsOnFindings,
  type Confirmed,
  sightingReads,
} from '../../../shared/findings/sightings.ts';
import type { Notice } from '../../../shared/notices/notice.ts';
import { admitConfirm, confirmReads, putAnswer } from '../../../shared/rounds/confirm.ts';
import { checklistsOf, derivedReads } from '../../../shared/rounds/dependents.ts';
import { noteOn } from '../../../shared/rounds/notes.ts';
import type { Handler } from '../../core/sync/handler.ts';
import { changeRows, loadRows } from '../../core/sync/row-batch.ts';
import { historiesSoFar } from '../answers/history.ts';
import { findingStores } from '../findings/store.ts';
import { raiseNotices } from '../notices/store.ts';
import { meterJudge } from './judge-meters.ts';
import { applyLaterRate } from './later-rates.ts';
import { roundStores } from './store.ts';

/** The steps of `confirmKind.apply`, for a batch: first its answers, then their findings and notes. */
export const handleConfirms: Handler<'confirm'> = async (write, run) => {
  const bodies = run.map(({ request }) => request.body);
  const batch = await loadRows(write, roundStores, bodies.flatMap(confirmReads));
  await batch.follow(() => derivedReads(batch.rows, bodies));
  const forFindings: (Confirmed | DerivedChange)[] = [];
  const notes: Notice[] = [];
  const meters = await meterJudge(write, batch.rows, run);
  /** Read from the log when the first confirm needs them, and kept up from there. */
  let histories: Map<string, Made[]> | undefined;

  for (const pending of run) {
    const { body } = pending.request;
    const { round, checkId } = body;
    const stamp = pending.stamp();
    const judgedBy = meters?.contextOf(body, stamp);
    const admitted = admitConfirm(batch.rows, body, stamp, judgedBy);
    if ('reason' in admitted) {
      pending.reject(admitted);
      continue;
    }
    const { before, place } = admitted;
    const key = answerKey(round.id, checkId);
    let applied = applyConfirm(before, admitted);
    if (!applied) {
      histories ??= await historiesSoFar(write, bodies);
      applied = applyConfirm(before, admitted, histories.get(key) ?? []);
    }
    histories?.set(key, [...(histories.get(key) ?? []), admitted]);

    const { confirm, answer, effect } = applied;
    putAnswer(batch.rows, body, stamp, answer);
    meters?.note(body, answer);
    if (place) {
      const confirmed = { ...admitted, place, confirm };
      const note = noteOn(round.id, place, confirm);
      if (note) notes.push(note);
      if (bearsOnFindings(confirm, before)) forFindings.push(confirmed);
      forFindings.push(...derivedChanges(batch.rows, checklistsOf(batch.rows, round), confirmed));
    }
    const outcome = effect === 'conflict' ? 'conflict' : 'accepted';
    const facts = { checkId, abnormal: confirm.abnormal, critical: confirm.critical, judgedBy };
    pending.settle({ outcome, version: answer.version }, round.id, facts);
    batch.log();
  }
  await batch.save();

  const rates = meters?.laterRates() ?? [];
  const reads = [...forFindings, ...rates].flatMap((each) =>
    'confirmed' in each ? derivedFindingReads(each) : sightingReads(each),
  );
  await changeRows(write, findingStores, reads, (rows) => {
    for (const each of forFindings) {
      if ('confirmed' in each) applyDerivedChange(rows, each);
      else applyToFindings(rows, each);
    }
    for (const rate of rates) applyLaterRate(rows, rate, write.nowMs);
  });
  await raiseNotices(write, notes);
};
