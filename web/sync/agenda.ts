import { SECOND_MS } from '../../shared/time.ts';
import type { Link, PhotoState } from '../store/database.ts';
import type { Entry } from '../store/entry.ts';
import { unsentPhotos } from '../store/photos.ts';
import { type Batch, fill, isForServer, mustWait, nextBatch, wireBytes } from './batches.ts';
import { takesParts } from './exchange.ts';
import { SMALL_BYTES } from './pace.ts';
import type { Sender } from './sender.ts';

/** Photos can take an hour on a weak link, and neither side should be without news for so long. */
const NEWS_EVERY_MS = 30 * SECOND_MS;

/** One call's worth of work. `backlog` is a batch that later ones may follow at once. */
export type Step =
  | ({ tag: 'batch'; backlog?: boolean } & Batch)
  | { tag: 'photo'; photo: PhotoState }
  | { tag: 'give' }
  | { tag: 'pull' };

/** Stands for all the owed rows, where a drain keeps count of what goes wrong. */
export const OWED = { sha256: 'owed' };

/** Where one drain has got to. */
export interface Progress {
  /** The most requests in a batch. */
  limit: number;
  /** The hashes of what is not to be tried again in this drain. */
  passedOver: Set<string>;
  caughtUp: boolean;
}

/** Says what a drain does next: the order of rule T7. */
export class Agenda {
  readonly #sender: Sender;
  readonly #progress: Progress;
  readonly #link: Link;

  constructor(sender: Sender, progress: Progress, link: Link) {
    this.#sender = sender;
    this.#progress = progress;
    this.#link = link;
  }

  /** Undefined when nothing is left. */
  async next(): Promise<Step | undefined> {
    const { store, timer, latest, setBack } = this.#sender;
    const { passedOver, caughtUp } = this.#progress;
    const owes = this.#link.owes && takesParts(this.#link) && !passedOver.has(OWED.sha256);
    if (owes && !setBack.has(OWED.sha256)) return { tag: 'give' };
    const troubled: Entry[] = [];
    const batch = await this.#batch(troubled);
    if (batch) return batch;
    const blamed = troubled.find(({ sha256 }) => !setBack.has(sha256));
    if (blamed) return { tag: 'batch', entries: [blamed], more: false };
    // A tablet that was enrolled again during this drain must pull before it can send photos.
    if (!this.#link.lastContact) return { tag: 'pull' };

    const photos = (await unsentPhotos(store, this.#link.siteId)).filter(
      ({ sha256 }) => !passedOver.has(sha256),
    );
    const photo = photos.find(({ sha256 }) => !setBack.has(sha256));
    const newsIsDue = this.#link.behind || timer.nowMs() - latest.pulledAtMs >= NEWS_EVERY_MS;
    if (photo && !(newsIsDue && latest.step === 'photo')) return { tag: 'photo', photo };
    if (photo || !caughtUp) return { tag: 'pull' };

    // What was set back may lose its call again and end the drain, so it goes after everything else.
    for (const hash of setBack) {
      if (owes && hash === OWED.sha256) return { tag: 'give' };
      const entry = troubled.find(({ sha256 }) => sha256 === hash);
      if (entry) return { tag: 'batch', entries: [entry], more: false };
      const photo = photos.find(({ sha256 }) => sha256 === hash);
      if (photo) return { tag: 'photo', photo };
    }
    return undefined;
  }

  /** The oldest requests that have neither failed nor been set back. The others go in `troubled`. */
  ordinaryBatch(afterPosition = 0, troubled: Entry[] = []): Promise<Batch> {
    const { store, pace, waiting } = this.#sender;
    const limit = { requests: this.#progress.limit, bytes: pace.bytes('up') };
    // A month's work can wait for days, and is not read again at every heartbeat.
    const state = this.#noteWaits();
    let allWait = afterPosition <= waiting.position;
    const canGo = (entry: Entry): boolean => {
      allWait &&= mustWait(entry, this.#link) && waiting.state === state;
      if (allWait) waiting.position = entry.position;
      return this.#canGo(entry, troubled);
    };
    return nextBatch(store, limit, canGo, Math.max(afterPosition, waiting.position));
  }

  #noteWaits(): string {
    const { waiting, urgent } = this.#sender;
    const { afreshAt, waitsFor } = this.#link;
    const state = waitsFor ? [afreshAt, ...waitsFor].join() : '';
    if (state !== waiting.state) {
      Object.assign(waiting, { state, position: 0 });
      urgent.forget();
    }
    return state;
  }

  #canGo(entry: Entry, troubled: Entry[] = []): boolean {
    if (!isForServer(entry, this.#link) || this.#progress.passedOver.has(entry.sha256))
      return false;
    if (!entry.failures && !this.#sender.setBack.has(entry.sha256)) return true;
    troubled.push(entry);
    return false;
  }

  async #batch(troubled: Entry[]): Promise<Step | undefined> {
    const { pace, urgent, latest } = this.#sender;
    const { limit } = this.#progress;
    const batch = await this.ordinaryBatch(0, troubled);
    if (batch.entries.length === 0) return undefined;
    if (!batch.more && wireBytes(batch.entries) <= SMALL_BYTES) return { tag: 'batch', ...batch };

    const ahead = await urgent.next(this.#link, (entry) => this.#canGo(entry));
    if (ahead.length > 0) {
      const bytes = Math.min(pace.bytes('up'), SMALL_BYTES);
      return { tag: 'batch', ...(await fill(ahead, { requests: limit, bytes })), more: true };
    }
    // A tablet with no replica cannot be used, so pulls alternate with its backlog.
    const isBuilt = this.#link.caughtUpSeq > 0;
    if (!isBuilt && latest.step === 'batch') return { tag: 'pull' };
    return { tag: 'batch', ...batch, backlog: isBuilt && batch.entries.length === limit };
  }
}
