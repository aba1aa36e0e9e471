import * as z from 'zod';
import type { ChecklistVersion } from '../checklists/checklist.ts';
import { slotSchema } from '../checklists/timing.ts';
import { epochMs, text, uuid } from '../text.ts';
import { isTimeZone } from '../time.ts';

/**
 * What decides which checks a round asks, beside its checklist and answers. Requests carry it, so
 * that no later change to a schedule or a site can alter it. Those of 0.1.0 carry none.
 */
export const termsSchema = z.object({
  timeZone: text(64).refine(isTimeZone, 'is not a time zone'),
  slot: slotSchema.optional(),
});
export type Terms = z.infer<typeof termsSchema>;

export const windowRefSchema = z.object({
  scheduleId: uuid,
  opensAtMs: epochMs.min(0).max(2 ** 48 - 1),
});
export type WindowRef = z.infer<typeof windowRefSchema>;

/** Enough to create the round, so that no request depends on another having arrived (S8). */
export const roundRefSchema = z.object({
  id: uuid,
  checklistId: uuid,
  checklistVersion: z.int32().min(1),
  checklistDigest: text(64).optional(),
  window: windowRefSchema.optional(),
  terms: termsSchema.optional(),
});
export type RoundRef = z.infer<typeof roundRefSchema>;

/** Tablets that cannot talk to each other still meet in the same round (S8). */
export function scheduledRoundId({ scheduleId, opensAtMs }: WindowRef): string {
  return scheduleId.slice(0, 24) + opensAtMs.toString(16).padStart(12, '0');
}

export function roundOf({ body }: { body: unknown }): RoundRef | undefined {
  return (body as { round?: RoundRef } | undefined)?.round;
}

export type VersionRef = Pick<RoundRef, 'checklistId' | 'checklistVersion' | 'checklistDigest'>;
type Numbered = Pick<ChecklistVersion, 'id' | 'version' | 'digest'>;

/** The version that a reference names. Its number may have changed in a restore, but not its digest (R3). */
export function versionNamed<Version extends Numbered>(
  versions: Version[],
  { checklistId, checklistVersion, checklistDigest }: VersionRef,
): Version | undefined {
  const alike = versions.filter(
    ({ id, version, digest }) =>
      id === checklistId &&
      (checklistDigest ? digest === checklistDigest : version === checklistVersion),
  );
  return alike.find(({ version }) => version === checklistVersion) ?? alike[0];
}

/** A request as it reads on another version than the one whose number it has. */
export function onVersion<Request extends { body: object }>(
  request: Request,
  { version, digest }: Pick<Numbered, 'version' | 'digest'>,
): Request {
  const { round } = request.body as { round: RoundRef };
  const moved = { ...round, checklistVersion: version, checklistDigest: digest };
  return { ...request, body: { ...request.body, round: moved } };
}
