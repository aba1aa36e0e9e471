import type { Link, PhotoState } from '../store/database.ts';
import type { Entry } from '../store/entry.ts';
import { amendLink, readLink } from '../store/link.ts';
import { noteFailure } from '../store/outbox.ts';
import { notePhotoFailure } from '../store/photos.ts';
import { endStandIns } from '../store/responses.ts';
import { readLocal } from '../store/store.ts';
import { Agenda, OWED, type Progress, type Step } from './agenda.ts';
import { BATCH_REQUESTS } from './batches.ts';
import { type Exchange, exchange, takesParts } from './exchange.ts';
import { nextGift } from './give-back.ts';
import { type DrainDeps, type Sender, senderOf } from './sender.ts';
import { type Taps, watchTaps } from './taps.ts';
import type { Failure } from './transfer.ts';
import { uploadPart } from './upload.ts';
import { WORK_OFFLINE } from './work-offline.ts';

/** So that a server which fails every request is not sent the whole outbox one by one. */
const MAX_NEW_FAILURES = 20;
/** A weak link loses a call now and then. After this many in a row, their contents are suspected. */
const SUSPECT_AFTER_LOSSES = { steady: 2, flickering: 5 };

export interface DrainOptions {
  /** Sends although "Work offline" is on. */
  force?: boolean;
  batchRequests?: number;
  /** Ends the drain, and any call that it has under way. */
  signal?: AbortSignal;
  /** Told of each answer from the server, and whether it got any work or news through. */
  onAnswer?(moved: boolean): void;
}

/**
 * `stuck`: the server answers, but something keeps failing and stays in the outbox. `later`: it has
 * told the tablet to wait (T15).
 */
export type DrainResult =
  'sent' | 'stuck' | 'later' | 'unreachable' | 'refused' | 'held' | 'not_enrolled';

type Item = Entry | PhotoState | typeof OWED;

/** What came of one step, and what its call held. */
interface Attempt {
  failure?: Failure;
  link: Link;
  items: Item[];
}

function firstItemOf(step: Step): Item | undefined {
  if (step.tag === 'pull') return undefined;
  if (step.tag === 'give') return OWED;
  return step.tag === 'photo' ? step.photo : step.entries[0];
}

class Drain {
  readonly #sender: Sender;
  readonly #options: DrainOptions;
  readonly #fullBatch: number;
  readonly #progress: Progress;
  #newFailures = 0;
  #answered = false;
  /** Work or news has got through since the last loss. */
  #moved = false;

  constructor(sender: Sender, options: DrainOptions) {
    this.#sender = sender;
    this.#options = options;
    this.#fullBatch = options.batchRequests ?? BATCH_REQUESTS;
    this.#progress = { limit: this.#fullBatch, passedOver: new Set(), caughtUp: false };
  }

  async run(): Promise<DrainResult> {
    while (this.#newFailures < MAX_NEW_FAILURES) {
      const taps = watchTaps(this.#sender);
      const result = await this.#advance(taps).finally(taps.stop);
      if (result) return result;
    }
    return 'stuck';
  }

  async #isHeld(): Promise<boolean> {
    return !this.#options.force && !!(await readLocal(this.#sender.store, WORK_OFFLINE));
  }

  /** Takes one step. Gives a result if that ends the drain. */
  async #advance(taps: Taps): Promise<DrainResult | undefined> {
    const { store, pace, losses, setBack, latest } = this.#sender;
    const link = await readLink(store);
    if (!link) return 'not_enrolled';
    if (await this.#isHeld()) return 'held';
    const step = await new Agenda(this.#sender, this.#progress, link).next();
    if (!step) return this.#finish(link);
    if (this.#options.signal?.aborted) return 'unreachable';

    // A suspect is sent alone, and only after another call has shown that the link works.
    const lost = losses.get(firstItemOf(step)?.sha256 ?? '') ?? 0;
    const isSuspect = lost >= SUSPECT_AFTER_LOSSES[pace.flickers ? 'flickering' : 'steady'];
    if (isSuspect && !this.#answered) return this.#probe();
    const stepBefore = latest.step;
    latest.step = step.tag;
    const attempt = await this.#take(isSuspect ? alone(step) : step, link, taps);

    const { failure, items } = attempt;
    const [first] = items;
    if (failure === 'lost' || failure === 'cut_off') {
      // When signal goes, the call under way is lost whatever it holds, so that step is tried again.
      if (this.#moved) latest.step = stepBefore;
      if (first && (isSuspect || !this.#moved)) this.#noteLoss(first.sha256, isSuspect);
      this.#moved = false;
    } else if (first && failure !== 'gave_way') {
      losses.delete(first.sha256);
      setBack.delete(first.sha256);
    }
    return first && failure === 'failed' ? this.#narrowDown(first, items) : this.#endOf(attempt);
  }

  async #finish(link: Link): Promise<DrainResult> {
    if (link.standsIn && !link.waitsFor && !(link.owes && takesParts(link)))
      await endStandIns(this.#sender.store, link);
    return this.#progress.passedOver.size > 0 ? 'stuck' : 'sent';
  }

  #noteLoss(hash: string, wasSuspect: boolean): void {
    const { losses, setBack } = this.#sender;
    losses.set(hash, (losses.get(hash) ?? 0) + 1);
    // Deleting it first moves it to the end of the set, so that the others get their try.
    setBack.delete(hash);
    if (wasSuspect) setBack.add(hash);
  }

  async #endOf({ failure, link }: Attempt): Promise<DrainResult | undefined> {
    if (failure === 'later') return failure;
    if (failure !== 'refused')
      return failure === 'lost' || failure === 'failed' ? 'unreachable' : undefined;
    await amendLink(this.#sender.store, link, { refused: true });
    return 'refused';
  }

  /** An empty call, which shows whether the server is there. */
  async #probe(): Promise<DrainResult | undefined> {
    const link = await readLink(this.#sender.store);
    if (!link) return 'not_enrolled';
    const attempt = await this.#exchange(link, { batch: [], receiptsOnly: true });
    return (await this.#endOf(attempt)) ?? (attempt.failure && 'unreachable');
  }

  /** The server answered with an error. If an empty call succeeds, halve the batch to find the cause. */
  async #narrowDown(first: Item, items: Item[]): Promise<DrainResult | undefined> {
    const ended = await this.#probe();
    if (ended) return ended;
    if (items.length === 1) await this.#blame(first);
    else this.#progress.limit = Math.ceil(items.length / 2);
    return undefined;
  }

  async #blame(item: Item): Promise<void> {
    const { store } = this.#sender;
    this.#progress.passedOver.add(item.sha256);
    this.#progress.limit = this.#fullBatch;
    if (!('siteId' in item)) return;
    if (!item.failures) this.#newFailures++;
    await ('request' in item ? noteFailure(store, item) : notePhotoFailure(store, item.sha256));
  }

  async #take(step: Step, link: Link, taps: Taps): Promise<Attempt> {
    const sender = this.#sender;
    if (step.tag === 'pull')
      return this.#exchange(link, { batch: [], receiptsOnly: false }, taps.any);
    if (step.tag === 'give') {
      const gift = await nextGift(sender.store, link.siteId, sender.pace.bytes('up'));
      const attempt = await this.#exchange(link, { batch: [], receiptsOnly: false, gift });
      return { ...attempt, items: [OWED] };
    }
    if (step.tag === 'photo') {
      sender.onSending?.([step.photo.sha256]);
      const line = { ...sender, signal: this.#options.signal, wanted: taps.any };
      const outcome = await uploadPart(line, link, step.photo);
      if (outcome === 'uploaded') this.#heard(true);
      return { failure: outcome === 'uploaded' ? undefined : outcome, link, items: [step.photo] };
    }

    const { entries: batch, more, backlog } = step;
    const agenda = new Agenda(sender, this.#progress, link);
    const following = async (sent: Entry[]): Promise<Entry[]> => {
      if (taps.hadUrgent || (await this.#isHeld())) return [];
      const { entries } = await agenda.ordinaryBatch(sent.at(-1)?.position);
      return entries.length === this.#fullBatch ? entries : [];
    };
    const isPiped = backlog && batch.length === this.#fullBatch;
    const receiptsOnly = more || !!isPiped || !takesParts(link);
    const wanted = batch.some(({ sha256 }) => sender.setBack.has(sha256)) ? taps.any : taps.urgent;
    return this.#exchange(link, { batch, receiptsOnly, ...(isPiped && { following }) }, wanted);
  }

  async #exchange(link: Link, call: Exchange, wanted?: Promise<void>): Promise<Attempt> {
    const [sender, progress] = [this.#sender, this.#progress];
    const result = await exchange({ ...sender, signal: this.#options.signal, wanted }, link, call);
    const attempt = { link: result.link, items: result.batch };
    if (result.tag !== 'stored' && result.tag !== 'overtaken' && result.tag !== 'disk_full')
      return { ...attempt, failure: result.tag };

    progress.caughtUp = result.tag === 'stored' && !result.more;
    if (progress.caughtUp) sender.latest.pulledAtMs = sender.timer.nowMs();
    this.#heard(
      result.batch.length > 0 || !!call.gift || (!call.receiptsOnly && !progress.caughtUp),
    );
    // Their receipts could not be stored, so these stay unsent. Pass over them and send the rest.
    if (result.tag === 'disk_full') {
      for (const { sha256 } of result.batch) progress.passedOver.add(sha256);
      if (call.gift) progress.passedOver.add(OWED.sha256);
      sender.latest.step = undefined;
    }
    if (result.tag !== 'stored') return attempt;
    if (result.reset) {
      progress.passedOver.clear();
      sender.urgent.forget();
    }
    for (const entry of result.unanswered) await this.#blame(entry);
    return attempt;
  }

  #heard(moved: boolean): void {
    this.#answered = true;
    this.#moved ||= moved;
    this.#options.onAnswer?.(moved);
  }
}

function alone(step: Step): Step {
  return step.tag === 'batch'
    ? { tag: 'batch', entries: step.entries.slice(0, 1), more: true }
    : step;
}

/**
 * Sends all that is waiting and pulls all that is new, for the page and the service worker alike
 * (T6). It may die at any point, or run beside another drain, and nothing is lost or doubled.
 */
export function drain(deps: DrainDeps, options: DrainOptions = {}): Promise<DrainResult> {
  return new Drain(senderOf(deps), options).run().finally(() => deps.onSending?.([]));
}
