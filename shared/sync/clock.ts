import * as z from 'zod';
import { epochMs } from '../text.ts';
import { HOUR_MS, MINUTE_MS } from '../time.ts';

/** Clocks drift by less than this between two contacts. More is a jump. */
export const DRIFT_MS = 5 * MINUTE_MS;
/** A call can be this long on its way, so a smaller offset in one says nothing about the clock. */
const TRANSIT_MS = MINUTE_MS;
/** How long a jumped clock must keep its new time to be believed. */
export const STEADY_AFTER_MS = HOUR_MS;

/** How far a tablet's clock is ahead of the server's. */
export const clockOffsetSchema = z.int();

export function hasJumped(offsetMs: number, laterOffsetMs: number): boolean {
  return Math.abs(laterOffsetMs - offsetMs) > DRIFT_MS;
}

/** What a tablet knows of its clock (C1). */
export interface TabletClock {
  /** The offset in force, which is sealed in each request. */
  offsetMs: number;
  /** Another offset that calls have shown since `sinceMs`, by the tablet's clock. */
  jump?: { offsetMs: number; sinceMs: number };
}

/** One call, timed by both clocks. */
export interface TimedCall {
  sentAtMs: number;
  serverTimeMs: number;
  heardAtMs: number;
}

/** The server read its clock somewhere between sending and hearing. A slow call changes nothing. */
function nearestOffset(offsetMs: number, call: TimedCall): number {
  const { sentAtMs, serverTimeMs, heardAtMs } = call;
  return Math.round(
    Math.min(Math.max(offsetMs, sentAtMs - serverTimeMs), heardAtMs - serverTimeMs),
  );
}

/**
 * Drift is followed at once. After a jump, either clock may be the wrong one, so the new offset waits:
 * unless the clocks now agree, or the tablet's own has plainly gone back.
 */
export function clockAfterCall(
  clock: TabletClock | undefined,
  call: TimedCall,
  lastHeardAtMs = -Infinity,
): TabletClock {
  const followed = nearestOffset(clock?.offsetMs ?? 0, call);
  if (!clock || !hasJumped(clock.offsetMs, followed)) return { offsetMs: followed };

  const offsetMs = nearestOffset(0, call);
  const { jump } = clock;
  const sinceMs = jump && !hasJumped(jump.offsetMs, offsetMs) ? jump.sinceMs : call.heardAtMs;
  const believed =
    !hasJumped(0, offsetMs) ||
    call.heardAtMs < lastHeardAtMs - DRIFT_MS ||
    call.heardAtMs - sinceMs >= STEADY_AFTER_MS;
  return believed ? { offsetMs } : { offsetMs: clock.offsetMs, jump: { offsetMs, sinceMs } };
}

/** What a tablet takes off its clock to show the time. After a jump it keeps its own, as the server does. */
export function correctionOf(clock: TabletClock | undefined): number {
  return clock && !clock.jump ? clock.offsetMs : 0;
}

/** When a request was made, as the server decided it. */
export const requestTimeSchema = z.object({ atMs: epochMs, doubted: z.boolean().optional() });
export type RequestTime = z.infer<typeof requestTimeSchema>;

/** What the server knows of the clocks, beside the request itself. */
export interface ClockFacts {
  /** The offset as the call was sent. A file has none. */
  callOffsetMs?: number;
  /** When this tablet's offset was last seen to jump, by the server's clock. */
  jumpedAtMs?: number;
  /** A time outside these cannot be true. */
  earliestMs: number;
  latestMs: number;
  receivedAtMs: number;
}

interface Made {
  createdAtMs: number;
  clockOffsetMs?: number;
}

function corrected(
  { createdAtMs, clockOffsetMs: sealedMs }: Made,
  { callOffsetMs, jumpedAtMs = -Infinity }: ClockFacts,
): RequestTime {
  const kept = { atMs: createdAtMs, doubted: true };
  if (sealedMs !== undefined)
    return hasJumped(sealedMs, callOffsetMs ?? sealedMs) ? kept : { atMs: createdAtMs - sealedMs };

  const atMs = createdAtMs - (Math.abs(callOffsetMs ?? 0) > TRANSIT_MS ? (callOffsetMs ?? 0) : 0);
  return atMs <= jumpedAtMs ? kept : { atMs };
}

/** The one rule for when a request was made (C2). `given` is the time that it got before a restore. */
export function timeOfRequest(made: Made, facts: ClockFacts, given?: RequestTime): RequestTime {
  const { earliestMs, latestMs, receivedAtMs } = facts;
  const isPossible = (atMs: number): boolean =>
    atMs >= earliestMs - DRIFT_MS && atMs <= latestMs + DRIFT_MS;
  const time = given ?? corrected(made, facts);
  if (isPossible(time.atMs)) return time;
  return { atMs: isPossible(made.createdAtMs) ? made.createdAtMs : receivedAtMs, doubted: true };
}
