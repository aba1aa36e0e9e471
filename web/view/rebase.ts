import { answerKey } from '../../shared/answers/answer.ts';
import { findingKinds } from '../../shared/findings/kinds.ts';
import type { Rows, RowType } from '../../shared/protocol/rows.ts';
import { changesOnlyItsAnswer, confirmKind } from '../../shared/rounds/confirm.ts';
import { roundEntryKinds } from '../../shared/rounds/kinds.ts';
import { applyRequest, type Kinds } from '../../shared/sync/kind.ts';
import { type RowEvent, RowSet, type RowSource } from '../../shared/sync/row-set.ts';
import type { Stamp } from '../../shared/sync/stamp.ts';
import type { Entry } from '../store/entry.ts';
import type { SyncState } from './answer-view.ts';

/** The kinds that a round's screen shows. Only these are in the tablet's first script. */
export const ROUND_KINDS: Kinds = { confirm: confirmKind, ...roundEntryKinds, ...findingKinds };

/** Answers have a view of their own, `viewAnswer`. */
export type ListedType = Exclude<RowType, 'answer'>;

/** A row, with the state of this tablet's last request that changed it. */
export type RowView<Type extends RowType> = Rows[Type] & { state: SyncState };

interface Outbox {
  ownConfirms(answerKey: string): Entry[];
  stampOf(entry: Entry): Stamp;
  stateOf(entry: Entry): SyncState;
}

/**
 * The rows as they will be once the server has this tablet's work: the replica, with each request
 * in the outbox applied over it by the same function as on the server (T4).
 */
export class Rebase {
  readonly kinds: Kinds;
  readonly rows: RowSet;
  /** What the server will log for each request beside its receipt, in order. */
  readonly events: (RowEvent & { entry: Entry })[] = [];
  readonly #outbox: Outbox;
  /** By type and key: the last request that put the row. */
  readonly #writers = new Map<string, Map<string, Entry>>();
  /**
   * Most of an outbox is confirms that change only their answer, and screens take answers from
   * `viewAnswer`. Applying them all made a drain's redraws six times slower, so each waits here
   * until another confirm of its check needs it.
   */
  readonly #deferred = new Set<Entry>();

  constructor(kinds: Kinds, replica: RowSource['stored'], outbox: Outbox) {
    this.kinds = kinds;
    this.#outbox = outbox;
    this.rows = new RowSet({ partial: true, stored: replica });
  }

  /** Takes requests in the order of their taps. One that its kind refuses changes nothing. */
  add(entry: Entry): void {
    const { kind, body } = entry.request;
    try {
      if (kind === 'confirm') {
        if (changesOnlyItsAnswer(this.rows, body)) {
          this.#deferred.add(entry);
          return;
        }
        for (const earlier of this.#outbox.ownConfirms(answerKey(body.round.id, body.checkId)))
          if (this.#deferred.delete(earlier)) this.#apply(earlier);
      }
      this.#apply(entry);
    } catch (error) {
      // A damaged row must not take every screen down. The request is still sent.
      console.error(error);
    }
  }

  /** The rows of one type whose keys begin with `prefix`. */
  list<Type extends ListedType>(name: Type, prefix = ''): RowView<Type>[] {
    const views: RowView<Type>[] = [];
    for (const [key, row] of this.rows.all<Rows[Type]>({ name })) {
      if (!key.startsWith(prefix)) continue;
      const writer = this.#writers.get(name)?.get(key);
      views.push({ ...row, state: writer ? this.#outbox.stateOf(writer) : 'confirmed' });
    }
    return views;
  }

  #apply(entry: Entry): void {
    const { kind, body } = entry.request;
    const definition = this.kinds[kind];
    if (!definition) return;
    applyRequest(definition, this.rows, { kind, body, stamp: this.#outbox.stampOf(entry) });
    for (const { event, puts } of this.rows.takeSteps()) {
      if (event) this.events.push({ ...event, entry });
      for (const { name, key } of puts)
        this.#writers.set(name, (this.#writers.get(name) ?? new Map()).set(key, entry));
    }
  }
}
