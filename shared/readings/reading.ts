import * as z from 'zod';
import { type Confirm, meterFieldsOf } from '../answers/answer.ts';
import type { VersionOf } from '../answers/as-answered.ts';
import { valueCredit } from '../answers/credits.ts';
import { enteredIn, standingOf, workOutIn } from '../calculations/in-round.ts';
import type { Worked } from '../calculations/work-out.ts';
import { placesByCheck, type Sections } from '../checklists/places.ts';
import { measureOf } from '../checklists/value.ts';
import { dialSchema, replacementSchema } from '../checks/meter.ts';
import { plain } from '../checks/plain.ts';
import type { Measure } from '../checks/rules.ts';
import { type Stamp, trustedTimeMs } from '../sync/stamp.ts';

/** What a check read in one round. Earlier readings, summaries and trends are all made of these. */
export const readingSchema = z.object({
  roundId: z.string(),
  /** When it was read. A later correction changes the reading, and leaves it in its round. */
  atMs: z.number(),
  reading: z.number(),
  /** How many it was typed with. */
  decimals: z.int().optional(),
  /** That of the checklist version which it was read on. */
  unit: z.string().optional(),
  // The rest are for a meter.
  ...dialSchema.shape,
  replaced: replacementSchema.optional(),
  /** A clock was in doubt, or nobody knows when the dial was read. No rate is worked out from it. */
  timeInDoubt: z.boolean().optional(),
});
export type Reading = z.infer<typeof readingSchema>;

/** A round, as far as its readings go. */
export interface ReadRound {
  id: string;
  finished?: Stamp;
  checklistVersions: number[];
  versionOf: VersionOf;
  /** The confirms behind a check's value, oldest first. */
  confirmsOf(checkId: string): Confirm[];
  isInConflict(checkId: string): boolean;
}

/** A correction after finishing is of a reading that was taken during the round. */
export function readAtMs(read: Stamp, finished: Stamp | undefined): number {
  const finishedAtMs = finished && !read.paper ? trustedTimeMs(finished) : Infinity;
  return Math.min(trustedTimeMs(read), finishedAtMs);
}

export function measureIn(checklist: Sections | undefined, checkId: string): Measure | undefined {
  return checklist && measureOf(placesByCheck(checklist).get(checkId)?.check);
}

/** The confirms behind a check's value, and its unit and limits. Either may have been worked out. */
export function asRead(
  round: ReadRound,
  checkId: string,
): { confirms: Confirm[]; measure: Measure | undefined; worked: Worked | undefined } {
  const checklists = round.checklistVersions.flatMap((version) => round.versionOf(version) ?? []);
  const worked = workOutIn(checklists, checkId, {
    enteredFor: (id) => enteredIn(round.confirmsOf(id), round.isInConflict(id)),
  });
  const confirms = worked ? standingOf(worked, round.confirmsOf) : round.confirmsOf(checkId);
  const madeOn = confirms[0] && round.versionOf(confirms[0].checklistVersion);
  return { confirms, worked, measure: measureOf(worked?.resolved) ?? measureIn(madeOn, checkId) };
}

/** The reading that these confirms agree on, if their value is one. */
export function readingOf(
  confirms: Confirm[],
  round: Pick<ReadRound, 'id' | 'finished'>,
  { unit, meter, multiplier, rollsOverAt }: Measure,
): Reading | undefined {
  const [confirm] = confirms;
  if (!confirm?.value || !('reading' in confirm.value)) return undefined;
  const read = valueCredit(confirm);
  const atMs = readAtMs(read, round.finished);
  const { reading } = confirm.value;
  const plainReading = { roundId: round.id, atMs, reading, decimals: confirm.decimals, unit };
  if (!meter) return plainReading;

  const taken = read.paper ? undefined : confirm.taken;
  const isGuessed = atMs < trustedTimeMs(read) || (!read.paper && read.flags?.includes('clock'));
  return {
    ...plainReading,
    ...{ multiplier, rollsOverAt, replaced: meterFieldsOf(confirms).replaced },
    atMs: taken?.atMs ?? atMs,
    timeInDoubt: (taken ? taken.inDoubt : isGuessed) || undefined,
  };
}

/** Undefined also where its checklist version is missing, since its unit is then unknown. */
export function readingIn(round: ReadRound, checkId: string): Reading | undefined {
  const { confirms, measure } = asRead(round, checkId);
  return measure && readingOf(confirms, round, measure);
}

export function isInUnit({ unit = '' }: Pick<Reading, 'unit'>, wanted: string): boolean {
  return plain(unit) === plain(wanted);
}
