import * as z from 'zod';
import { epochMs, filledText } from '../text.ts';
import { DAY_MS } from '../time.ts';

/** Reasons to look twice at work. None is a reason to refuse it (S9). */
export const flagSchema = z.enum([
  'clock',
  'disabled_operator',
  'unverified',
  'from_file',
  'unproved',
]);
export type Flag = z.infer<typeof flagSchema>;

/** Who walked a round on paper and when, as the person who typed it in gave it. */
export const paperSchema = z.object({ observedBy: filledText(100), observedAtMs: epochMs });
export type Paper = z.infer<typeof paperSchema>;

export function samePaper(a: Paper | undefined, b: Paper | undefined): boolean {
  return a?.observedBy === b?.observedBy && a?.observedAtMs === b?.observedAtMs;
}

/** Who made a request, and when, as the server recorded it. */
export const stampSchema = z.object({
  requestId: z.string(),
  seq: z.int(),
  /** An operator when there is a `tablet`; otherwise a console user. */
  by: z.object({ id: z.string(), name: z.string() }),
  tablet: z.object({ id: z.string(), name: z.string() }).optional(),
  /** By the maker's clock, corrected for its offset unless a clock was in doubt (C2). */
  atMs: z.number(),
  /** With a clock in doubt: `atMs` if that can be true, and otherwise when it was first received. */
  placedAtMs: z.number().optional(),
  receivedAtMs: z.number(),
  flags: z.array(flagSchema).optional(),
  /** `by` typed it in from paper, at `receivedAtMs`. */
  paper: paperSchema.optional(),
});
export type Stamp = z.infer<typeof stampSchema>;

/** The stamp alone, of something that carries its fields among others. */
export function stampIn(stamped: Stamp): Stamp {
  const { requestId, seq, by, tablet, atMs, placedAtMs, receivedAtMs, flags, paper } = stamped;
  return { requestId, seq, by, tablet, atMs, placedAtMs, receivedAtMs, flags, paper };
}

/** Who saw it: on paper the observer, and not the typist. */
export function authorName({ by, paper }: Pick<Stamp, 'by' | 'paper'>): string {
  return paper?.observedBy ?? by.name;
}

/** No tablet holds work for as long as this. */
const LONGEST_WAIT_MS = 35 * DAY_MS;

/** When it happened: the one time that is shown, plotted and compared. */
export function trustedTimeMs({ atMs, placedAtMs, receivedAtMs, flags, paper }: Stamp): number {
  if (paper) return Math.min(paper.observedAtMs, receivedAtMs);
  if (!flags?.includes('clock')) return atMs;
  // A stamp from 0.1.0 can have the flag and no `placedAtMs`, so its time is estimated here.
  const couldBeTrue = atMs <= receivedAtMs && atMs >= receivedAtMs - LONGEST_WAIT_MS;
  return placedAtMs ?? (couldBeTrue ? atMs : receivedAtMs);
}
