import * as z from 'zod';
import { type RoundRef, roundRefSchema, windowRefSchema } from '../answers/round-ref.ts';
import {
  type Paper,
  paperSchema,
  type Stamp,
  samePaper,
  stampSchema,
  trustedTimeMs,
} from '../sync/stamp.ts';
import { filledText, text, uuid } from '../text.ts';
import { MAX_SKIPS_UNDONE, skipsAfter, skipsSchema } from './skips.ts';
import { keptTermsSchema, outageIdsSchema } from './terms.ts';

/** Tablets carry this many rounds of each checklist and schedule: enough for a reading's trend. */
export const ROUNDS_KEPT = 8;

export const roundSchema = z.object({
  id: z.string(),
  checklistId: z.string(),
  /** The version it was begun on, then any others that tablets sharing it have used. */
  checklistVersions: z.array(z.int()),
  window: windowRefSchema.optional(),
  /** Without these, it asks what 0.1.0 asked. */
  terms: keptTermsSchema.optional(),
  started: stampSchema,
  /** It has only been skipped so far, or its paper has been moved to another round. */
  unwalked: z.boolean().optional(),
  finished: stampSchema.optional(),
  /** The latest answer to a check that had none when the round was finished. */
  filled: stampSchema.optional(),
  ...skipsSchema.shape,
});
export type Round = z.infer<typeof roundSchema>;

const inRound = z.object({ round: roundRefSchema });

/** Requests that add an entry to a round's record, beside its answers. */
export const roundEntryBodies = {
  /** An operator signs for their own answers, and finishes the round or hands it on. */
  sign: inRound.extend({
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
  comment: inRound.extend({ sectionId: uuid, text: filledText(2000) }),
  scan: inRound.extend({ sectionId: uuid }),
  skip: inRound.extend({ reason: filledText(500) }),
  /** Undoes the skips that its maker saw, by their request ids. */
  unskip: inRound.extend({ skips: z.array(uuid).min(1).max(MAX_SKIPS_UNDONE) }),
  /** A supervisor stands for the work that an operator did without their PIN. */
  vouch: inRound.extend({ operatorId: uuid }),
  /** A supervisor signs off the round as it stood at `throughSeq`. */
  review: inRound.extend({ throughSeq: z.int().min(0), note: text(2000).optional() }),
};
export type RoundEntryKind = keyof typeof roundEntryBodies;

export type RoundEntry = {
  [Kind in RoundEntryKind]: {
    kind: Kind;
    body: z.infer<(typeof roundEntryBodies)[Kind]>;
    stamp: Stamp;
  };
}[RoundEntryKind];

export const roundEntrySchema = z.union(
  Object.entries(roundEntryBodies).map(([kind, body]) =>
    z.object({ kind: z.literal(kind), body, stamp: stampSchema }),
  ),
) as unknown as z.ZodType<RoundEntry>;

function withPaperCorrected(round: Round, wrong: Paper, paper: Paper): Round {
  const corrected = (stamp: Stamp): Stamp =>
    samePaper(stamp.paper, wrong) ? { ...stamp, paper } : stamp;
  const { started, finished } = round;
  return { ...round, started: corrected(started), finished: finished && corrected(finished) };
}

export function roundAfterEntry(round: Round, { kind, body, stamp }: RoundEntry): Round {
  if (
    kind === 'sign' &&
    body.movedTo &&
    body.paper &&
    samePaper(round.started.paper, body.corrects)
  )
    return { ...round, finished: undefined, filled: undefined, unwalked: true };
  if (kind === 'sign' && body.corrects && body.paper)
    return withPaperCorrected(round, body.corrects, body.paper);
  if (kind === 'sign' && body.finishes && !round.finished) {
    // Tablets that share a round may have asked different things. The one that finishes it decides.
    const { terms, checklistVersion } = body.round;
    const kept = terms && { ...terms, checklistVersion, outageIds: body.outageIds };
    return { ...round, finished: stamp, terms: kept };
  }
  if (kind === 'skip') {
    return { ...round, ...skipsAfter(round, [{ ...stamp, reason: body.reason }], []) };
  }
  return kind === 'unskip' ? { ...round, ...skipsAfter(round, [], body.skips) } : round;
}

/** A gap that is filled after finishing makes the round complete then, and no sooner. */
export function roundAfterFirstAnswer(round: Round, stamp: Stamp): Round {
  const last = round.filled ?? round.finished;
  return last && trustedTimeMs(stamp) > trustedTimeMs(last) ? { ...round, filled: stamp } : round;
}

const DESK_WORK: (RoundEntryKind | undefined)[] = ['skip', 'unskip', 'vouch', 'review'];

/**
 * The round once it has a request that names it, which may be its first (S8). `kind` is that of
 * an entry. A skip starts no walk, so whoever walks the round after all is the one who began it.
 */
export function roundAfterRequest(
  round: Round | undefined,
  ref: RoundRef,
  stamp: Stamp,
  kind?: RoundEntryKind,
): Round {
  const { id, checklistId, checklistVersion, window, terms } = ref;
  const walks = !DESK_WORK.includes(kind);
  if (!round || (round.unwalked && walks)) {
    const start = { checklistVersions: [checklistVersion], started: stamp };
    const walk = { terms, unwalked: walks ? undefined : true };
    return { id, checklistId, window, ...round, ...start, ...walk };
  }
  if (!walks) return round;

  const named = terms && !round.terms && !round.finished ? { ...round, terms } : round;
  if (round.checklistVersions.includes(checklistVersion)) return named;
  return { ...named, checklistVersions: [...round.checklistVersions, checklistVersion] };
}

/** False once the skips of a round that nobody walked are undone: its window is as it was before. */
export function holdsAnything({ unwalked, skipped }: Round): boolean {
  return !unwalked || skipped !== undefined;
}

/** Where a round belongs in time: when its window opened or, with none, when it was started. */
export function roundTimeMs({ window, started }: Round): number {
  return window?.opensAtMs ?? trustedTimeMs(started);
}
