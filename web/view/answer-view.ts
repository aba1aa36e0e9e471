import {
  type Answer,
  type Confirm,
  confirmOf,
  liveConfirms,
  seenOf,
} from '../../shared/answers/answer.ts';
import { creditsIn, type Made } from '../../shared/answers/credits.ts';
import { enteredIn } from '../../shared/calculations/in-round.ts';
import type { Entered } from '../../shared/calculations/work-out.ts';
import type { Value } from '../../shared/checklists/value.ts';
import type { Receipt } from '../../shared/sync/receipt.ts';
import type { Stamp } from '../../shared/sync/stamp.ts';
import type { Entry } from '../store/entry.ts';

/** The states of a stored request. "Not saved" is not one, since nothing was stored (T3). */
export type SyncState = 'on_tablet' | 'sending' | 'confirmed' | 'conflict' | 'rejected';

/** What the screen shows for one check in one round. */
export interface AnswerView {
  value: Value;
  /** Undefined while nobody has answered. */
  state: SyncState | undefined;
  /** The confirms behind `value`, oldest first. Judge the value to learn whether it is abnormal. */
  confirms: Confirm[];
  /** A screen must show these beside the value, since a new confirm replaces them too. */
  conflicts: Confirm[];
  /** The server's version, once `value` is the server's. */
  version: number | undefined;
  rejection: Receipt | undefined;
  /** The `seen` of a confirm made by someone looking at this. */
  seen: string[];
}

export function enteredInView({ confirms, conflicts }: AnswerView): Entered | undefined {
  return enteredIn(confirms, conflicts.length > 0);
}

export interface AnswerSources {
  stored: { seq: number; row: Answer } | undefined;
  /** This tablet's confirms of the check that the replica may not reflect yet, oldest first. */
  entries: Entry<'confirm'>[];
  stateOf(entry: Entry): SyncState;
  stampOf(entry: Entry): Stamp;
}

/** The replica's row with the outbox laid over it (T4). */
export function viewAnswer({ stored, entries, stateOf, stampOf }: AnswerSources): AnswerView {
  const { row, seq = 0 } = stored ?? {};
  const ahead = entries.filter(
    ({ receipt, request }) =>
      (receipt?.seq ?? Infinity) > seq && !row?.replaced.includes(request.requestId),
  );
  const newest = ahead.at(-1)?.receipt;
  const rejection = newest?.outcome === 'rejected' ? newest : undefined;
  const overlay = ahead.filter(({ receipt }) => receipt?.outcome !== 'rejected');
  const top = overlay.at(-1);

  if (top) {
    const { body } = top.request;
    const madeOf = (entry: Entry<'confirm'>): Made => ({
      confirm: confirmOf(entry.request.body, stampOf(entry)),
      seen: entry.request.body.seen,
    });
    // As the server will credit it (A1). The row's confirms have their credits already.
    const live = (row ? liveConfirms(row) : []).map((confirm) => ({ confirm, seen: [] }));
    const credit = creditsIn([...overlay.map(madeOf), ...live]);
    return {
      value: body.value,
      state: rejection ? 'rejected' : stateOf(top),
      confirms: [credit(madeOf(top).confirm)],
      conflicts: [],
      version: top.receipt?.outcome === 'accepted' ? top.receipt.version : undefined,
      rejection,
      // The screen shows the overlay and not the row, so the row's confirms do not count as seen.
      seen: overlay.flatMap(({ request }) => [...request.body.seen, request.requestId]),
    };
  }

  const conflicts = row?.conflicts ?? [];
  const settled = rejection ? 'rejected' : row && 'confirmed';
  return {
    value: row?.value ?? null,
    state: conflicts.length > 0 ? 'conflict' : settled,
    confirms: row?.standing ?? [],
    conflicts,
    version: row?.version,
    rejection,
    seen: row ? seenOf(row) : [],
  };
}
