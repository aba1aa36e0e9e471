import * as z from 'zod';
import { sameValue, type Value, valueSchema } from '../checklists/value.ts';
import { replacementSchema } from '../checks/meter.ts';
import { type Context, contextSchema, type Verdict, verdictSchema } from '../checks/rules.ts';
import type { ReplicatedRow } from '../sync/row-set.ts';
import { paperSchema, type Stamp, stampSchema } from '../sync/stamp.ts';
import { epochMs, filledText, sha256Hex, text, uuid } from '../text.ts';
import { roundRefSchema } from './round-ref.ts';

export const MAX_PHOTOS_PER_ANSWER = 10;
/** A confirm lists only this many, the latest, so that a check can be corrected without end. */
export const MAX_SEEN = 1000;

const meterFieldsSchema = contextSchema.extend({
  replaced: replacementSchema.optional(),
  /** On a change to a meter's reading: when the dial was read, which the change must not move. */
  taken: z.object({ atMs: epochMs, inDoubt: z.boolean().optional() }).optional(),
});
export type MeterFields = z.infer<typeof meterFieldsSchema>;

/** What goes with a meter's reading, of those that agree on it. Any of them may know of a new meter. */
export function meterFieldsOf(agreeing: MeterFields[]): MeterFields {
  const { previousReading, use, taken, replaced } =
    agreeing.findLast((each) => each.replaced) ?? agreeing.at(-1) ?? {};
  return { previousReading, use, taken, replaced };
}

const observationSchema = z.object({
  value: valueSchema,
  /** How many decimals a reading was typed with, so that 54.0 does not become 54. */
  decimals: z.int().min(0).max(20).optional(),
  note: text(4000).optional(),
  photos: z.array(sha256Hex).max(MAX_PHOTOS_PER_ANSWER).optional(),
  /** Why the answer was changed after its round was finished. */
  reason: filledText(500).optional(),
  /** Given with "rest of this section as expected", not check by check. */
  bulk: z.boolean().optional(),
  ...meterFieldsSchema.shape,
  /** Typed in from a paper round that this person walked. */
  paper: paperSchema.optional(),
  /** In a confirm that 0.1.0 stored: the rejected one that a supervisor made it from. */
  files: uuid.optional(),
});
export type Observation = z.infer<typeof observationSchema>;

export const confirmBodySchema = observationSchema.extend({
  round: roundRefSchema,
  checkId: uuid,
  /** The confirms of this check that the tablet made or showed, and those they listed (S4). */
  seen: z.array(uuid),
});
export type ConfirmBody = z.infer<typeof confirmBodySchema>;

/** Who made one part of an answer, when and how. */
const creditSchema = stampSchema.extend(observationSchema.pick({ bulk: true, reason: true }).shape);
export type Credit = z.infer<typeof creditSchema>;

/** The parts of a confirm that an earlier one made. Any other part is the confirm's own (A1). */
export const creditsSchema = z.object({
  /** Several, where they had agreed. */
  value: z.array(creditSchema).optional(),
  /** Who chose the value from answers that were in conflict, which may be this confirm's maker. */
  choice: creditSchema.optional(),
  /** The leading parts of the note, each up to an offset in it. */
  notes: z.array(creditSchema.extend({ upTo: z.int() })).optional(),
  photos: z.record(z.string(), creditSchema).optional(),
});
export type Credits = z.infer<typeof creditsSchema>;

/** A confirm as the server keeps it on an answer. */
export const confirmSchema = observationSchema.extend({
  ...stampSchema.shape,
  checklistVersion: z.int(),
  ...verdictSchema.shape,
  credits: creditsSchema.optional(),
});
export type Confirm = z.infer<typeof confirmSchema>;

export const answerSchema = z.object({
  roundId: z.string(),
  checkId: z.string(),
  version: z.int(),
  value: valueSchema,
  /** The confirms behind the value, oldest first. */
  standing: z.array(confirmSchema),
  /** Confirms that disagree with it and were made without seeing it. */
  conflicts: z.array(confirmSchema),
  /** Every id that a later confirm has listed, whether or not it has arrived yet. */
  replaced: z.array(z.string()),
});
export type Answer = z.infer<typeof answerSchema>;

export const answerRow: ReplicatedRow<'answer', Answer> = { name: 'answer', since: 1 };

export function answerKey(roundId: string, checkId: string): string {
  return `${roundId}/${checkId}`;
}

export function blankAnswer(roundId: string, checkId: string): Answer {
  return { roundId, checkId, version: 0, value: null, standing: [], conflicts: [], replaced: [] };
}

/** The confirms that nothing has replaced. */
export function liveConfirms({ standing, conflicts }: Answer): Confirm[] {
  return [...standing, ...conflicts];
}

export function hadPartIn(answer: Answer, operatorId?: string, tabletId?: string): boolean {
  return liveConfirms(answer).some(
    ({ by, tablet }) => by.id === operatorId || (tablet && tablet.id === tabletId),
  );
}

/** The worst that was said of an answer's value, which two checklist versions may judge differently. */
export function verdictOf(standing: Verdict[]): Verdict {
  const { abnormal, critical } =
    standing.find((each) => each.critical) ?? standing.find((each) => each.abnormal) ?? {};
  return { abnormal, critical };
}

/** The `seen` of a confirm made by someone who is looking at this answer and its conflicts. */
export function seenOf(answer: Answer): string[] {
  const live = liveConfirms(answer).map((confirm) => confirm.requestId);
  return [...answer.replaced, ...live].slice(-MAX_SEEN);
}

/** What a confirm repeats to keep `value`: the latest note and all the photos of those behind it. */
export function observationOf(value: Value, confirms: Confirm[]): Observation {
  const photos = [...new Set(confirms.flatMap((confirm) => confirm.photos ?? []))];
  return {
    value,
    decimals: confirms.at(-1)?.decimals,
    note: confirms.findLast(({ note }) => note)?.note,
    photos: photos.length > 0 ? photos.slice(-MAX_PHOTOS_PER_ANSWER) : undefined,
    ...meterFieldsOf(confirms),
  };
}

export interface Decision {
  answer: Answer;
  effect: 'history' | 'applied' | 'agreed' | 'conflict';
}

/** What one confirm does to an answer: rules S4 to S6, with an example in docs/protocol.md. */
export function decide(answer: Answer, confirm: Confirm, seen: string[]): Decision {
  if (answer.replaced.includes(confirm.requestId)) return { answer, effect: 'history' };

  const replaced = new Set([...answer.replaced, ...seen]);
  const remains = (other: Confirm): boolean => !replaced.has(other.requestId);
  const standing = answer.standing.filter(remains);
  const conflicts = answer.conflicts.filter(remains);
  const next = { ...answer, standing, conflicts, replaced: [...replaced] };

  if (standing.length === 0) {
    const agrees = (other: Confirm): boolean => sameValue(other.value, confirm.value);
    return {
      effect: 'applied',
      answer: {
        ...next,
        version: answer.version + 1,
        value: confirm.value,
        // A conflict that the answer now agrees with closes, and must be seen to be overwritten.
        standing: [...conflicts.filter(agrees), confirm],
        conflicts: conflicts.filter((other) => !agrees(other)),
      },
    };
  }
  if (sameValue(answer.value, confirm.value)) {
    return { effect: 'agreed', answer: { ...next, standing: [...standing, confirm] } };
  }
  return { effect: 'conflict', answer: { ...next, conflicts: [...conflicts, confirm] } };
}

/** `judgedBy` is what the server knew of a meter, which takes the place of what its tablet knew. */
export function confirmOf(
  body: ConfirmBody,
  stamp: Stamp,
  { abnormal, critical, judgedBy }: Verdict & { judgedBy?: Context } = {},
): Confirm {
  const { round, checkId: _, seen: __, ...observation } = body;
  const context = judgedBy && { previousReading: judgedBy.previousReading, use: judgedBy.use };
  return {
    checklistVersion: round.checklistVersion,
    abnormal,
    critical,
    ...observation,
    ...context,
    ...stamp,
  };
}
