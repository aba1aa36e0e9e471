import * as z from 'zod';
import { stampSchema } from '../sync/stamp.ts';
import type { Words } from '../words/words.ts';

export const MAX_SKIPS_UNDONE = 100;

/** What was done to a schedule, or to its checklist, that made a supervisor cancel its open window. */
export const cancelledSchema = z.enum(['paused', 'ended', 'retired']);
export type Cancelled = z.infer<typeof cancelledSchema>;

const skipSchema = stampSchema.extend({
  reason: z.string(),
  cancelled: cancelledSchema.optional(),
});
export type Skip = z.infer<typeof skipSchema>;

/** A round is skipped while it has a skip that no `unskip` names, in whatever order they arrive. */
export const skipsSchema = z.object({
  /** The first of those skips, and then the rest. */
  skipped: skipSchema.optional(),
  otherSkips: z.array(skipSchema).optional(),
  /** The request id of every skip that was undone, whether or not it has arrived yet. */
  undoneSkips: z.array(z.string()).optional(),
});
export type Skips = z.infer<typeof skipsSchema>;

function standing({ skipped, otherSkips = [] }: Skips): Skip[] {
  return skipped ? [skipped, ...otherSkips] : [];
}

/** A typed reason stays as it was typed. That of a cancellation is in the reader's language. */
export function skipReason(
  { reason = '', cancelled }: Partial<Pick<Skip, 'reason' | 'cancelled'>>,
  t: Words,
): string {
  return cancelled ? t(`window.cancelled.${cancelled}`) : reason;
}

export function cancellationsOf(round: Skips): Skip[] {
  return standing(round).filter(({ cancelled }) => cancelled);
}

/** What an `unskip` names when it is made by someone who is looking at this round. */
export function skipIdsOf(round: Skips): string[] {
  return standing(round)
    .slice(0, MAX_SKIPS_UNDONE)
    .map(({ requestId }) => requestId);
}

/** Applying the same skip or the same ids twice changes nothing. */
export function skipsAfter(before: Skips, made: Skip[], undoneIds: string[]): Skips {
  const undone = new Set([...(before.undoneSkips ?? []), ...undoneIds]);
  const [skipped, ...others] = [...standing(before), ...made].filter(
    ({ requestId }, index, all) =>
      !undone.has(requestId) && all.findIndex((each) => each.requestId === requestId) === index,
  );
  return {
    skipped,
    otherSkips: others.length > 0 ? others : undefined,
    undoneSkips: undone.size > 0 ? [...undone] : undefined,
  };
}
