import { isDeepStrictEqual } from 'node:util';
import type { LogEvent } from '../../server/core/log/tables.ts';
import type { Answer, ConfirmBody } from '../../shared/answers/answer.ts';
import { valueCredits } from '../../shared/answers/credits.ts';
import {
  APPLIED_ONCE,
  ensure,
  NO_NEEDLESS_CONFLICT,
  NOT_OVERWRITTEN,
  RIGHT_NAME,
  short,
} from './invariant.ts';
import type { SimRequest } from './tablet.ts';

/**
 * A confirm, and the earlier ones that its author knew of. That is worked out from what the screen
 * showed and never from `seen`, which is under test. The two sets differ only when a tablet cannot
 * read its own earlier work, as when a record is corrupt.
 */
export interface Tap {
  request: SimRequest;
  body: ConfirmBody;
  mayReplace: Set<Tap>;
  mustReplace: Set<Tap>;
  /** The confirms behind the value and the conflicts on its maker's screen. */
  shown: Tap[];
}

export function learn(tap: Tap, bound: 'mayReplace' | 'mustReplace', known: Tap[]): void {
  for (const other of known) for (const each of [other, ...other[bound]]) tap[bound].add(each);
}

function nameOf({ request }: Tap): string {
  return `${short(request.requestId)} from ${request.tablet?.name ?? 'the console'}`;
}

/** Checks one answer's receipts, in the order they were given, against what people saw. */
function checkReceipts(history: [Tap, LogEvent][], row: Answer): void {
  let version = 0;
  let current: Tap | undefined;
  for (const [index, [tap, event]] of history.entries()) {
    const arrived = history.slice(0, index + 1).map(([each]) => each);
    const after: number = JSON.parse(event.data).version;
    ensure(
      [0, 1].includes(after - version),
      APPLIED_ONCE,
      `${nameOf(tap)} gave version ${after} after ${version}.`,
    );
    if (after > version) current = tap;
    version = after;

    const disagrees = !isDeepStrictEqual(current?.body.value, tap.body.value);
    const isLive = (each: Tap): boolean => !arrived.some((other) => other.mustReplace.has(each));
    const hasRival = arrived.some(
      (each) => isLive(each) && !isDeepStrictEqual(each.body.value, tap.body.value),
    );
    ensure(
      event.outcome !== 'conflict' || (disagrees && hasRival && isLive(tap)),
      NO_NEEDLESS_CONFLICT,
      `${nameOf(tap)} was called a conflict, with nothing unseen against it.`,
    );
  }
  ensure(
    row.version === version,
    APPLIED_ONCE,
    `Version ${row.version}, but receipts for ${version}.`,
  );
}

/** A value is credited only to those who gave it, and never to one who merely repeated it (A1). */
function checkCredits(arrived: Tap[], row: Answer): void {
  for (const { requestId } of valueCredits(row.standing)) {
    const tap = arrived.find(({ request }) => request.requestId === requestId);
    const gaveIt = (each: Tap): boolean => isDeepStrictEqual(each.body.value, row.value);
    ensure(tap && gaveIt(tap), RIGHT_NAME, `${short(requestId)} is credited with another's value.`);
    const isLatestKnown = (each: Tap): boolean =>
      ![...tap.mayReplace].some((other) => other.mayReplace.has(each));
    const repeats = tap.shown.some(
      (each) => arrived.includes(each) && gaveIt(each) && isLatestKnown(each),
    );
    ensure(!repeats, RIGHT_NAME, `${nameOf(tap)} is credited with a value that it only repeated.`);
  }
}

/** Every confirm that arrived is still shown, or was replaced by someone who knew of it. */
export function checkAnswer(history: [Tap, LogEvent][], row: Answer): void {
  const arrived = history.map(([tap]) => tap);
  const standing = row.standing.map(({ requestId }) => requestId);
  const shown = [...standing, ...row.conflicts.map(({ requestId }) => requestId)];
  const found = arrived.filter(({ request }) => shown.includes(request.requestId));
  ensure(
    found.length === shown.length,
    APPLIED_ONCE,
    `An answer shows ${shown.map(short)}, but not each has one receipt.`,
  );
  ensure(standing.length > 0, NOT_OVERWRITTEN, 'An answer has no confirm behind it.');

  for (const tap of arrived) {
    if (!found.includes(tap)) {
      const known = arrived.some((other) => other.mayReplace.has(tap));
      ensure(known, NOT_OVERWRITTEN, `${nameOf(tap)} is gone, and nobody who answered saw it.`);
      continue;
    }
    const agrees = isDeepStrictEqual(tap.body.value, row.value);
    if (standing.includes(tap.request.requestId))
      ensure(agrees, NOT_OVERWRITTEN, `${nameOf(tap)} stands behind a value that it did not give.`);
    else ensure(!agrees, NO_NEEDLESS_CONFLICT, `${nameOf(tap)} is in conflict with its own value.`);
    const replacer = arrived.find((other) => other.mustReplace.has(tap));
    if (replacer)
      ensure(
        false,
        NO_NEEDLESS_CONFLICT,
        `${nameOf(tap)} outlives ${nameOf(replacer)}, made knowing it.`,
      );
  }
  checkReceipts(history, row);
  checkCredits(arrived, row);
}
