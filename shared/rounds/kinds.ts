import * as z from 'zod';
import { type RoundRef, roundRefSchema } from '../answers/round-ref.ts';
import { MAX_TAG_LENGTH } from '../equipment/equipment.ts';
import { raiseNotice } from '../notices/notice.ts';
import { type BodyOf, type KindDefinition, type Stamped, SUPERVISORS } from '../sync/kind.ts';
import type { ReplicatedRow } from '../sync/row-set.ts';
import { type Paper, paperSchema, type Stamp, samePaper, stampSchema } from '../sync/stamp.ts';
import { filledText, text, uuid } from '../text.ts';
import { noteIn } from './notes.ts';
import type { Oversight } from './oversight.ts';
import { type Round, roundAfterRequest } from './round.ts';
import {
  checklistOf,
  oversightOf,
  oversightRow,
  putWork,
  refuseRound,
  roundReads,
  roundRow,
} from './rows.ts';
import { cancelledSchema, MAX_SKIPS_UNDONE, skipsAfter } from './skips.ts';
import { outageIdsSchema } from './terms.ts';

interface EntryKind<Body> extends Omit<KindDefinition<Body>, 'apply'> {
  /** It is made on the round itself, so it can be the request that begins it. */
  begins: boolean;
  /** What it does to the round, beside adding its entry. */
  change?(round: Round, body: Body, stamp: Stamp): Round;
  /** For a supervisor's word on the round, which does not count as work on it. */
  oversee?(oversight: Oversight, body: Body, stamp: Stamp): Oversight;
}

/** A kind that adds an entry to a round's record, beside its answers. */
function entryKind<Body extends { round: RoundRef; sectionId?: string }>(
  kind: EntryKind<Body>,
): KindDefinition<Body> {
  const { begins, change, oversee } = kind;
  return {
    ...kind,
    topics: ({ round }) => ({ round: { id: round.id, begins } }),
    reads: ({ body }) => roundReads(body.round),
    apply(rows, entry) {
      const { body, stamp } = entry;
      const { round: ref, sectionId } = body;
      const refusal = refuseRound(rows, ref);
      if (refusal) return refusal;
      const checklist = checklistOf(rows, ref);
      if (sectionId && checklist?.sections.every(({ id }) => id !== sectionId)) {
        return { reason: 'unknown_check', detail: 'This checklist version has no such section.' };
      }

      const before = rows.get(roundRow, ref.id);
      const round = roundAfterRequest(before, ref, stamp, begins);
      if (oversee) {
        if (!before) rows.put(roundRow, ref.id, round);
        rows.put(oversightRow, ref.id, oversee(oversightOf(rows, ref.id), body, stamp));
      } else {
        putWork(rows, change?.(round, body, stamp) ?? round, stamp);
      }
      rows.put(roundEntryRow, roundEntryKey(entry), entry as RoundEntry);
      const note = checklist && noteIn(entry, checklist);
      if (note) raiseNotice(rows, note);
      return ref.id;
    },
  };
}

function withPaperCorrected(round: Round, wrong: Paper, paper: Paper): Round {
  const corrected = (stamp: Stamp): Stamp =>
    samePaper(stamp.paper, wrong) ? { ...stamp, paper } : stamp;
  const { started, finished } = round;
  return { ...round, started: corrected(started), finished: finished && corrected(finished) };
}

const inRound = z.object({ round: roundRefSchema });

export const roundEntryKinds = {
  /** An operator signs for their own answers, and finishes the round or hands it on. */
  sign: entryKind({
    body: inRound.extend({
      finishes: z.boolean(),
      /** An SVG path of straight lines in a box of 600 by 200. */
      signature: z
        .string()
        .max(20_000)
        .regex(/^[ML\d ]*$/)
        .optional(),
      note: text(2000).optional(),
      outageIds: outageIdsSchema.optional(),
      /** Typed in from a paper round that this person signed. */
      paper: paperSchema.optional(),
      /** Who and when were first typed as this, wrongly. */
      corrects: paperSchema.optional(),
      /** With `corrects`: that paper was all of this round, and belongs to this other one. */
      movedTo: uuid.optional(),
    }),
    since: 1,
    begins: true,
    summary: ({ note }) => [note],
    change(round, { round: ref, finishes, outageIds, paper, corrects, movedTo }, stamp) {
      if (paper && movedTo && samePaper(round.started.paper, corrects))
        return { ...round, finished: undefined, filled: undefined, unwalked: true };
      if (paper && corrects) return withPaperCorrected(round, corrects, paper);
      if (!finishes || round.finished) return round;
      // Tablets that share a round may have asked different things. The one that finishes it decides.
      const { terms, checklistVersion } = ref;
      const kept = terms && { ...terms, checklistVersion, outageIds };
      return { ...round, finished: stamp, terms: kept };
    },
  }),

  comment: entryKind({
    body: inRound.extend({ sectionId: uuid, text: filledText(2000) }),
    since: 1,
    begins: true,
    summary: ({ text }) => [text],
  }),

  scan: entryKind({
    body: inRound.extend({
      sectionId: uuid,
      /** What the tag said, since it may turn out to be on the wrong machine. 0.1.0 leaves it out. */
      tag: filledText(MAX_TAG_LENGTH).optional(),
    }),
    since: 1,
    begins: true,
  }),

  skip: entryKind({
    body: inRound.extend({
      reason: filledText(500),
      /** It can take the round out of the compliance report, so from a tablet it is ignored. */
      cancelled: cancelledSchema.optional(),
    }),
    since: 1,
    begins: false,
    summary: ({ reason }) => [reason],
    change: (round, { reason, cancelled }, stamp) => ({
      ...round,
      ...skipsAfter(
        round,
        [{ ...stamp, reason, ...(cancelled && !stamp.tablet && { cancelled }) }],
        [],
      ),
    }),
  }),

  /** Undoes the skips that its maker saw, by their request ids. */
  unskip: entryKind({
    body: inRound.extend({ skips: z.array(uuid).min(1).max(MAX_SKIPS_UNDONE) }),
    since: 2,
    begins: false,
    change: (round, { skips }) => ({ ...round, ...skipsAfter(round, [], skips) }),
  }),

  /** A supervisor stands for the work that an operator did without their PIN. */
  vouch: entryKind({
    body: inRound.extend({ operatorId: uuid }),
    since: 1,
    sender: SUPERVISORS,
    begins: false,
    oversee: (oversight, { operatorId }) => ({
      ...oversight,
      unvouched: oversight.unvouched.filter(({ id }) => id !== operatorId),
    }),
  }),

  /** A supervisor signs off the round as it stood at `throughSeq`. */
  review: entryKind({
    body: inRound.extend({ throughSeq: z.int().min(0), note: text(2000).optional() }),
    since: 1,
    sender: SUPERVISORS,
    begins: false,
    // Nobody can sign off changes that are yet to come.
    oversee: (oversight, { throughSeq }, stamp) => ({
      ...oversight,
      review: { stamp, throughSeq: Math.min(throughSeq, oversight.changedSeq) },
    }),
  }),
};

type Kinds = typeof roundEntryKinds;
export type RoundEntry = { [Kind in keyof Kinds]: Stamped<BodyOf<Kinds[Kind]>, Kind> }[keyof Kinds];

export const roundEntrySchema = z.union(
  Object.entries(roundEntryKinds).map(([kind, { body }]) =>
    z.object({ kind: z.literal(kind), body, stamp: stampSchema }),
  ),
) as unknown as z.ZodType<RoundEntry>;

export const roundEntryRow: ReplicatedRow<'roundEntry', RoundEntry> = {
  name: 'roundEntry',
  since: 1,
};

export function roundEntryKey({ body, stamp }: Stamped<{ round: RoundRef }>): string {
  return `${body.round.id}/${stamp.requestId}`;
}
