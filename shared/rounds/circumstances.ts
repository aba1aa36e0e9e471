import { inForce, type Outage } from '../outages/outage.ts';
import type { Schedule } from '../schedules/schedule.ts';
import { type Stamp, trustedTimeMs } from '../sync/stamp.ts';
import { DAY_MS, MINUTE_MS } from '../time.ts';
import type { Round } from './round.ts';

/** 0.1.0 judged work with a doubtful clock by its receipt, and its rounds keep their counts. */
function judgedAtMs(stamp: Stamp): number {
  const unplaced = stamp.flags?.includes('clock') && stamp.placedAtMs === undefined;
  return unplaced ? stamp.receivedAtMs : trustedTimeMs(stamp);
}

/** The moment that decides which timed checks a round asks. */
export function askedAtMs({ window, started }: Round): number {
  return window?.opensAtMs ?? judgedAtMs(started);
}

/** Past this, an unfinished round has been left, and new outages no longer bear on it. */
function leftAtMs(round: Round): number {
  const closesAtMs = askedAtMs(round) + (round.terms?.slot?.openMinutes ?? 0) * MINUTE_MS;
  return round.unwalked ? closesAtMs : Math.max(closesAtMs, trustedTimeMs(round.started) + DAY_MS);
}

/**
 * The outages that excuse a round's checks: those in force now, until it is finished. Then those
 * that its signature names or, if it has no list, those in force at some time during the walk.
 */
export function outagesOf(round: Round, all: Outage[], nowMs: number): Outage[] {
  const { checklistId, finished, terms } = round;
  const own = all.filter((outage) => outage.checklistId === checklistId);
  if (!finished) return own.filter((outage) => inForce(outage, Math.min(nowMs, leftAtMs(round))));
  if (terms?.outageIds) return own.filter(({ id }) => terms.outageIds?.includes(id));

  const startMs = askedAtMs(round);
  const endMs = Math.max(startMs, Math.min(judgedAtMs(finished), finished.receivedAtMs));
  return own.filter(
    (outage) => outage.fromMs <= endMs && inForce(outage, Math.max(startMs, outage.fromMs)),
  );
}

/** The zone in a round's terms or, for one of 0.1.0, in the revision that opened its window. */
export function timeZoneOf(
  { terms, window }: Pick<Round, 'terms' | 'window'>,
  schedule: Pick<Schedule, 'revisions'> | undefined,
): string | undefined {
  if (terms || !window) return terms?.timeZone;
  const revisions = schedule?.revisions ?? [];
  const owner = revisions.find(({ untilMs = Infinity }) => window.opensAtMs <= untilMs);
  return (owner ?? revisions.at(-1))?.timeZone;
}
