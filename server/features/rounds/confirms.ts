import { and, eq, sql } from 'drizzle-orm';
import {
  type Answer,
  answerKey,
  blankAnswer,
  type ConfirmBody,
  confirmOf,
} from '../../../shared/answers/answer.ts';
import type { Made } from '../../../shared/answers/credits.ts';
import { fits, judge } from '../../../shared/checklists/value.ts';
import { bearsOnFindings, type Confirmed } from '../../../shared/findings/file-confirm.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Handler } from '../../core/sync/handler.ts';
import { addRows, manyRows, wholeRow } from '../../platform/many-rows.ts';
import { applyConfirm } from '../answers/apply.ts';
import { historiesSoFar } from '../answers/history.ts';
import { toAnswer, toAnswerRow } from '../answers/rows.ts';
import { type AnswerRow, answers } from '../answers/tables.ts';
import { fileConfirms } from '../findings/sync.ts';
import { openRoundBook } from './round-book.ts';

async function readAnswers(
  { tx, site }: SiteWrite,
  bodies: ConfirmBody[],
): Promise<Map<string, Answer>> {
  const roundIds = sql.param(bodies.map((body) => body.round.id));
  const checkIds = sql.param(bodies.map((body) => body.checkId));
  const named = sql`(${answers.roundId}, ${answers.checkId}) in (select * from unnest(${roundIds}::uuid[], ${checkIds}::uuid[]))`;
  const rows = await tx
    .select()
    .from(answers)
    .where(and(eq(answers.siteId, site.id), named));
  return new Map(rows.map((row) => [answerKey(row.roundId, row.checkId), toAnswer(row)]));
}

/** Most answers are new, and those go the quick way. The site's lock keeps them new. */
async function saveAnswers(
  { tx }: SiteWrite,
  stored: Map<string, Answer>,
  changed: Map<string, AnswerRow>,
): Promise<void> {
  const [added, updated]: [AnswerRow[], AnswerRow[]] = [[], []];
  for (const [key, row] of changed) (stored.has(key) ? updated : added).push(row);
  await addRows(tx, answers, added);
  if (updated.length === 0) return;
  await tx
    .insert(answers)
    .select(manyRows(answers, updated))
    .onConflictDoUpdate({
      target: [answers.siteId, answers.roundId, answers.checkId],
      set: wholeRow(answers),
    });
}

export const handleConfirms: Handler<'confirm'> = async (write, run) => {
  const bodies = run.map(({ request }) => request.body);
  const book = await openRoundBook(
    write,
    bodies.map((body) => body.round),
  );
  const stored = await readAnswers(write, bodies);
  const current = new Map(stored);
  const changed = new Map<string, AnswerRow>();
  const forFindings: Confirmed[] = [];
  /** Read from the log when the first confirm needs them, and kept up from there. */
  let histories: Map<string, Made[]> | undefined;

  for (const pending of run) {
    const { body } = pending.request;
    const { round: ref, checkId, value } = body;
    const found = await book.look(ref);
    if ('reason' in found) {
      pending.reject(found.reason, found.detail);
      continue;
    }
    const stamp = pending.stamp();
    const place = found.places.get(checkId);
    if (!place) {
      pending.reject('unknown_check', 'This checklist version has no such check.');
    } else if (!fits(place.check, value)) {
      pending.reject('wrong_value', `This is no answer to a ${place.check.kind} check.`);
    } else if (!stamp.tablet && found.round?.finished && !body.reason) {
      // A tablet may not know that the round is finished, so only the console is held to this.
      pending.reject('reason_needed', 'A change to a finished round needs a reason.');
    } else {
      const key = answerKey(ref.id, checkId);
      const abnormal = judge(place.check, value, body.previousReading);
      const before = current.get(key) ?? blankAnswer(ref.id, checkId);
      const made = { confirm: confirmOf(body, stamp, abnormal), seen: body.seen };
      let applied = applyConfirm(before, made);
      if (!applied) {
        histories ??= await historiesSoFar(write, bodies);
        applied = applyConfirm(before, made, histories.get(key) ?? []);
      }
      histories?.set(key, [...(histories.get(key) ?? []), made]);
      const { confirm, answer, effect } = applied;
      if (bearsOnFindings(confirm, before)) {
        const { checklistId } = ref;
        forFindings.push({ ...place, checklistId, confirm, seen: body.seen, before });
      }
      current.set(key, answer);
      // Even history moves the row's seq: the tablet overlays its confirm until it does (T4).
      changed.set(key, toAnswerRow(write.site.id, stamp.seq, answer));
      book.touch(ref, stamp, { firstAnswer: before.version === 0 && value !== null });
      const outcome = effect === 'conflict' ? 'conflict' : 'accepted';
      pending.settle({ outcome, version: answer.version }, ref.id, { checkId, abnormal });
    }
  }

  await saveAnswers(write, stored, changed);
  await book.save();
  await fileConfirms(write, forFindings);
};
