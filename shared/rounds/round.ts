import * as z from 'zod';
import { type RoundRef, windowRefSchema } from '../answers/round-ref.ts';
import { type Stamp, stampSchema, trustedTimeMs } from '../sync/stamp.ts';
import { skipsSchema } from './skips.ts';
import { keptTermsSchema } from './terms.ts';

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

/** A gap that is filled after finishing makes the round complete then, and no sooner. */
export function roundAfterFirstAnswer(round: Round, stamp: Stamp): Round {
  const last = round.filled ?? round.finished;
  return last && trustedTimeMs(stamp) > trustedTimeMs(last) ? { ...round, filled: stamp } : round;
}

/** Tablets report in any order, above all after a restore. A clock in doubt decides nothing. */
function cameFirst(stamp: Stamp, other: Stamp): boolean {
  const isSure = ({ tablet, flags }: Stamp): boolean => !!tablet && !flags?.includes('clock');
  return stamp.atMs < other.atMs && isSure(stamp) && isSure(other);
}

/**
 * The round once it has a request that names it, which may be its first (S8). A request such as a
 * skip `begins` nothing, so whoever does the round after all is the one who began it.
 */
export function roundAfterRequest(
  round: Round | undefined,
  ref: RoundRef,
  stamp: Stamp,
  begins: boolean,
): Round {
  const { id, checklistId, checklistVersion, window, terms } = ref;
  if (!round || (round.unwalked && begins)) {
    const start = { checklistVersions: [checklistVersion], started: stamp, terms };
    return { id, checklistId, window, ...round, ...start, unwalked: begins ? undefined : true };
  }
  if (!begins) return round;

  const begun = cameFirst(stamp, round.started) ? { ...round, started: stamp } : round;
  const named = terms && !round.terms && !round.finished ? { ...begun, terms } : begun;
  if (round.checklistVersions.includes(checklistVersion)) return named;
  return { ...named, checklistVersions: [...round.checklistVersions, checklistVersion] };
}

/** False for a round that nobody began and whose skips are all undone: its window is free again. */
export function holdsAnything({ unwalked, skipped }: Round): boolean {
  return !unwalked || skipped !== undefined;
}

/** Where a round belongs in time: when its window opened or, with none, when it was started. */
export function roundTimeMs({ window, started }: Round): number {
  return window?.opensAtMs ?? trustedTimeMs(started);
}
