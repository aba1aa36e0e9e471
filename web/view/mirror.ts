import { answerKey } from '../../shared/answers/answer.ts';
import { onVersion, roundOf, versionNamed } from '../../shared/answers/round-ref.ts';
import { registerRow } from '../../shared/equipment/register.ts';
import { type Change, childrenOf, type Rows, type RowType } from '../../shared/protocol/rows.ts';
import { correctionOf } from '../../shared/sync/clock.ts';
import type { Kinds } from '../../shared/sync/kind.ts';
import type { RowSource } from '../../shared/sync/row-set.ts';
import type { Stamp } from '../../shared/sync/stamp.ts';
import type { Link, PhotoState } from '../store/database.ts';
import type { Entry } from '../store/entry.ts';
import type { Snapshot } from '../store/snapshot.ts';
import type { Commit } from '../store/store.ts';
import { type AnswerView, type SyncState, viewAnswer } from './answer-view.ts';
import { Rebase, ROUND_KINDS } from './rebase.ts';
import { viewRegister } from './register.ts';

/** Its results are kept, so it must not depend on which requests are being sent. */
export type EntryTest = (entry: Entry, mirror: Mirror) => boolean;

/**
 * The store's contents in memory, so that a tap redraws one check and reads nothing from disk.
 * It changes only after a commit (T2), and what it gives keeps its identity until it changes.
 */
export class Mirror {
  link: Link | undefined;
  readonly unreadable: number;
  readonly #local: Map<string, unknown>;
  readonly #photos = new Map<string, PhotoState>();
  readonly #rows = new Map<RowType, Map<string, Change>>();
  readonly #entries = new Map<number, Entry>();
  readonly #confirms = new Map<string, Map<number, Entry<'confirm'>>>();
  readonly #answers = new Map<string, Map<string, AnswerView>>();
  readonly #cache = new Map<string, unknown>();
  readonly #selections = new Map<EntryTest, Entry[]>();
  #kinds = ROUND_KINDS;
  #rebase: Rebase | undefined;
  #sending = new Set<string>();
  #newestPosition = 0;

  constructor({ link, unreadable, local, ...contents }: Snapshot) {
    this.unreadable = unreadable;
    this.#local = local;
    this.apply({ tag: 'delta', link, ...contents });
  }

  local<T>(key: string): T | undefined {
    return this.#local.get(key) as T | undefined;
  }

  row<Type extends RowType>(type: Type, key: string): Rows[Type] | undefined {
    return this.#rows.get(type)?.get(key)?.row as Rows[Type] | undefined;
  }

  rows<Type extends RowType>(type: Type): Rows[Type][] {
    const list = (): unknown[] =>
      Array.from(this.#rows.get(type)?.values() ?? [], ({ row }) => row);
    return this.#cached(`rows/${type}`, list) as Rows[Type][];
  }

  /** Oldest first: unsent requests of any site, rejected ones, and those the replica does not show yet. */
  entries(): Entry[] {
    return this.#cached('entries', () =>
      [...this.#entries.values()].sort((a, b) => a.position - b.position),
    );
  }

  /**
   * The replica with this site's outbox applied over it. A tap adds to it, and news rebuilds it.
   * `kinds` is `ROUND_KINDS` or all of them; once all have been asked for, they serve everyone.
   */
  rebased(kinds: Kinds): Rebase {
    if (kinds !== ROUND_KINDS) this.#kinds = kinds;
    if (this.#rebase?.kinds !== this.#kinds) {
      this.#rebase = new Rebase(this.#kinds, (name) => this.#stored(name), this);
      for (const entry of this.entries()) if (this.liesOver(entry)) this.#rebase.add(entry);
    }
    return this.#rebase;
  }

  /** Whether a request lies over the replica: it is this site's, and has not been rejected (T4). */
  liesOver({ receipt, siteId }: Entry): boolean {
    return receipt?.outcome !== 'rejected' && siteId === this.link?.siteId;
  }

  /** Each test's result is kept and added to, so that a tap costs the same with 50,000 unsent. */
  entriesWhere(test: EntryTest): Entry[] {
    let kept = this.#selections.get(test);
    if (!kept) {
      kept = this.entries().filter((entry) => test(entry, this));
      this.#selections.set(test, kept);
    }
    return kept;
  }

  photos(): PhotoState[] {
    return this.#cached('photos', () => [...this.#photos.values()]);
  }

  /** Undefined for a photo that this tablet does not hold. */
  photoState(sha256: string): SyncState | undefined {
    const photo = this.#photos.get(sha256);
    if (photo?.settledAtMs !== undefined) return 'confirmed';
    return photo && (this.#sending.has(sha256) ? 'sending' : 'on_tablet');
  }

  /** Every check on screen calls this after every tap, so the cache is read without building a key. */
  answer(roundId: string, checkId: string): AnswerView {
    const views = this.#answers.get(roundId) ?? new Map<string, AnswerView>();
    const known = views.get(checkId);
    if (known) return known;
    const key = answerKey(roundId, checkId);
    const view = viewAnswer({
      stored: this.#rows.get('answer')?.get(key) as
        | { seq: number; row: Rows['answer'] }
        | undefined,
      entries: this.ownConfirms(key),
      stateOf: (entry) => this.stateOf(entry),
      stampOf: (entry) => this.stampOf(entry),
    });
    this.#answers.set(roundId, views.set(checkId, view));
    return view;
  }

  ownConfirms(key: string): Entry<'confirm'>[] {
    return [...(this.#confirms.get(key)?.values() ?? [])].sort((a, b) => a.position - b.position);
  }

  stateOf({ receipt, sha256 }: Entry): SyncState {
    if (!receipt) return this.#sending.has(sha256) ? 'sending' : 'on_tablet';
    return receipt.outcome === 'accepted' ? 'confirmed' : receipt.outcome;
  }

  /** The stamp of a request that the replica lacks. Its `seq` is 0 until it has a receipt. */
  stampOf({ request, receipt, resent }: Entry): Stamp {
    const { requestId, operatorId, createdAtMs, clockOffsetMs, unverified } = request;
    const decided = receipt ?? resent;
    const offsetMs = decided ? 0 : (clockOffsetMs ?? correctionOf(this.link?.clock));
    const atMs = decided?.time?.atMs ?? createdAtMs - offsetMs;
    const id = operatorId ?? '';
    return {
      requestId,
      seq: receipt?.seq ?? 0,
      by: { id, name: this.row('operator', id)?.name ?? '' },
      tablet: this.link && { id: this.link.deviceId, name: this.link.name },
      atMs,
      receivedAtMs: atMs,
      flags: unverified ? ['unverified'] : undefined,
    };
  }

  setSending(hashes: string[]): void {
    const before = this.#sending;
    this.#sending = new Set(hashes);
    for (const entry of this.#entries.values()) {
      if (before.has(entry.sha256) !== this.#sending.has(entry.sha256)) this.#forgetViewsOf(entry);
    }
  }

  /** Takes each commit once, in order. */
  apply(commit: Exclude<Commit, { tag: 'reload' }>): void {
    if (commit.tag === 'local') {
      this.#local.set(commit.key, commit.value);
      return;
    }
    const { link, entries = [], changes = [], photos = [] } = commit;
    this.link = link ?? this.link;
    if (link || changes.length > 0) this.#startOver();
    for (const change of changes) this.#applyChange(change);
    for (const entry of entries)
      if (!this.#entries.get(entry.position)?.receipt) this.#putEntry(this.#renumbered(entry));
    for (const photo of photos) this.#photos.set(photo.sha256, photo);
    if (photos.length > 0) this.#cache.delete('photos');
    if (link) this.#dropCaughtUp();
  }

  #stored(name: string): ReturnType<RowSource['stored']> {
    if (name === registerRow.name) return new Map([['', { row: viewRegister(this) }]]);
    return this.#rows.get(name as RowType);
  }

  /** Drops what was worked out from the whole outbox, and can only be added to. */
  #startOver(): void {
    this.#selections.clear();
    this.#rebase = undefined;
  }

  #applyChange(change: Change): void {
    const { type, key } = change;
    const rows = this.#rows.get(type) ?? new Map<string, Change>();
    this.#rows.set(type, rows);
    if (change.seq < (rows.get(key)?.seq ?? 0)) return;
    this.#cache.delete(`rows/${type}`);
    const answer =
      type === 'answer' && ((change.row ?? this.row(type, key)) as Rows['answer'] | undefined);
    if (answer) this.#answers.get(answer.roundId)?.delete(answer.checkId);
    if (change.row !== null) {
      rows.set(key, change);
      return;
    }
    rows.delete(key);
    for (const { type, prefix } of childrenOf(change)) {
      for (const child of this.#rows.get(type)?.values() ?? []) {
        if (child.key.startsWith(prefix))
          this.#applyChange({ ...child, seq: change.seq, row: null });
      }
    }
  }

  /** A restore can give the version that a request names another number (R3). */
  #renumbered(entry: Entry): Entry {
    const ref = roundOf(entry.request);
    const version = ref && versionNamed(this.rows('checklistVersion'), ref);
    if (!version || version.version === ref.checklistVersion) return entry;
    return { ...entry, request: onVersion(entry.request, version) };
  }

  #putEntry(entry: Entry): void {
    if (entry.position <= this.#newestPosition) this.#startOver();
    this.#newestPosition = Math.max(this.#newestPosition, entry.position);
    for (const [test, kept] of this.#selections)
      if (test(entry, this)) this.#selections.set(test, kept.concat(entry));
    if (this.liesOver(entry)) this.#rebase?.add(entry);
    this.#entries.set(entry.position, entry);
    this.#confirmsBeside(entry)?.set(entry.position, entry as Entry<'confirm'>);
    this.#forgetViewsOf(entry);
  }

  /** Once a complete pull has passed a request's receipt, the replica shows all of its effects. */
  #dropCaughtUp(): void {
    for (const entry of this.#entries.values()) {
      const { receipt, position } = entry;
      if (!receipt || receipt.outcome === 'rejected' || receipt.seq > (this.link?.caughtUpSeq ?? 0))
        continue;
      this.#entries.delete(position);
      this.#confirmsBeside(entry)?.delete(position);
      this.#forgetViewsOf(entry);
    }
  }

  #confirmsBeside({ request }: Entry): Map<number, Entry<'confirm'>> | undefined {
    if (request.kind !== 'confirm') return undefined;
    const key = answerKey(request.body.round.id, request.body.checkId);
    if (!this.#confirms.has(key)) this.#confirms.set(key, new Map());
    return this.#confirms.get(key);
  }

  #forgetViewsOf({ request }: Entry): void {
    this.#cache.delete('entries');
    if (request.kind === 'confirm') {
      this.#answers.get(request.body.round.id)?.delete(request.body.checkId);
    }
  }

  #cached<T>(key: string, make: () => T): T {
    if (!this.#cache.has(key)) this.#cache.set(key, make());
    return this.#cache.get(key) as T;
  }
}
