import { createEnrolCode, enrolDevice } from '../../shared/devices/api.ts';
import type { InboxItem } from '../../shared/inbox/api.ts';
import { KINDS } from '../../shared/protocol/kinds.ts';
import type { Intent } from '../../shared/protocol/request.ts';
import { MINUTE_MS } from '../../shared/time.ts';
import { call, type Fetch } from '../../web/api/call.ts';
import { type Database, openDatabase } from '../../web/store/database.ts';
import type { Photo } from '../../web/store/photos.ts';
import { saveEnrolment } from '../../web/store/start-afresh.ts';
import { openStore, type Store } from '../../web/store/store.ts';
import { type DrainResult, drain } from '../../web/sync/drain.ts';
import type { Timer } from '../../web/sync/timer.ts';
import { followStore, type LiveMirror } from '../../web/view/live-mirror.ts';
import type { Mirror } from '../../web/view/mirror.ts';
import { createRecorder, type Recorder } from '../../web/view/recorder.ts';
import { short } from './invariant.ts';
import { Network, type Networked } from './network.ts';
import { type Process, timerOf } from './scheduler.ts';
import { TabletClock } from './tablet-clock.ts';

/** The simulator's own record of a request, made at the tap. */
export interface SimRequest {
  /** For a supervisor's: the item of the inbox as they had it on screen. */
  saw?: InboxItem;
  requestId: string;
  intent: Intent;
  photos?: Photo[];
  /** Undefined for the console's. */
  tablet: SimTablet | undefined;
  /** What the operator was told. Undefined if the page died first. */
  saved?: boolean;
  /** Its record on the tablet was corrupted. */
  damaged?: boolean;
  /** Every outcome that a log has held for it, before a restore or since. */
  outcomes: Set<string>;
  /** The true time of the tap. */
  atMs: number;
  /** Its tablet's clock as it stood at the tap. */
  clock?: Pick<TabletClock, 'movedMs' | 'unknownMs'>;
}

interface World extends Networked {
  operatorIds: string[];
  newRequest(intent: Intent, tablet: SimTablet): SimRequest;
  screenChanged(tablet: SimTablet): void;
  console(endpoint: typeof createEnrolCode): Promise<{ code: string } | undefined>;
}

/** Just after a reset is the worst moment to crash. Resets are rare, so crashes are likelier there. */
const RESET_CRASH_RATE = 0.3;

type Role = 'page' | 'worker';

/** A page or a service worker: all of it is lost in a crash. */
export interface Context extends Process {
  store: Store;
  fetch: Fetch;
  timer: Timer;
  draining?: boolean;
  mirror?: LiveMirror;
  record?: Recorder;
}

/** The production store, mirror, recorder and drain, wired as in web/tablet/runtime.ts. */
export class SimTablet {
  readonly name: string;
  readonly network: Network;
  /** Its IndexedDB, reached directly, without the scheduler. */
  readonly disk: Database;
  /** The keys of its replica rows that have been corrupted. */
  readonly damagedRows = new Set<string>();
  page: Context;
  worker: Context;
  diskFull = false;
  readonly clock: TabletClock;
  readonly #world: World;
  #nextRequestId = '';

  constructor(world: World, name: string) {
    this.#world = world;
    this.name = name;
    this.clock = new TabletClock(world.random.pick('minutes fast', [0, 0, -20, 6, 45]) * MINUTE_MS);
    this.network = new Network(world);
    this.disk = openDatabase(name);
    this.page = this.#openPage();
    this.worker = this.#openWorker();
  }

  now = (): number => this.#world.nowMs + this.clock.offsetMs;

  /** What its screens are drawn from, once the page has started. */
  get screen(): Mirror | undefined {
    return this.page.mirror?.current();
  }

  /** It has no call under way, and is not about to make one. */
  get isQuiet(): boolean {
    return !this.page.draining && !this.worker.draining && this.network.underWay === 0;
  }

  #open(role: Role): Context {
    const world = this.#world;
    const { scheduler } = world;
    const process = { name: `${this.name} ${role}`, heardReset: false };
    const database: Database = {
      read: async (stores, work) => {
        await scheduler.waitToRun(process, `reads ${stores}`);
        return scheduler.hold(this.disk.read(stores, work));
      },
      write: async (stores, work) => {
        await scheduler.waitToRun(process, `writes ${stores}`);
        const committing = this.disk.write(stores, async (tx) => {
          const result = await work(tx);
          if (this.diskFull && world.injects('write refused by a full disk', 1))
            throw new DOMException('The disk is full', 'QuotaExceededError');
          return result;
        });
        const result = await scheduler.hold(committing);
        const wasReset = process.heardReset;
        process.heardReset = false;
        if (
          world.injects(
            `${role} crashed just after a commit`,
            wasReset ? RESET_CRASH_RATE : world.config.crashRate,
          )
        ) {
          this.crash(role);
          await scheduler.waitToRun(process, 'never learns of its commit');
        }
        return result;
      },
    };
    const store = openStore(this.name, database);
    const fetch = this.network.fetchFor(process, ({ text }) => {
      process.heardReset = text.includes('"reset":true');
    });
    const parts = world.brokenRule?.tablet?.({ store, fetch }) ?? { store, fetch };
    return Object.assign(process, parts, { timer: timerOf(scheduler, process) });
  }

  #openPage(): Context {
    const page = this.#open('page');
    const start = async (): Promise<void> => {
      const mirror = await followStore(page.store);
      const newId = (): string => this.#nextRequestId;
      page.mirror = mirror;
      page.record = createRecorder({
        store: page.store,
        mirror,
        now: this.now,
        newId,
        loadKinds: async () => KINDS,
      });
      mirror.subscribe(() => this.#world.screenChanged(this));
      this.#world.screenChanged(this);
    };
    this.#world.scheduler.spawn(start());
    return page;
  }

  #openWorker(): Context {
    const { scheduler } = this.#world;
    const worker = this.#open('worker');
    worker.store.onCommit(async () => {
      await scheduler.waitToRun(worker, 'tells the page of its commit');
      this.page.mirror?.reload();
    });
    return worker;
  }

  crash(role: Role): void {
    this[role].dead = true;
    this[role] = role === 'page' ? this.#openPage() : this.#openWorker();
  }

  /** No lock is taken, since nothing may rely on one (T6). */
  async drain(role: Role): Promise<DrainResult | undefined> {
    const world = this.#world;
    const context = this[role];
    if (context.draining) return undefined;
    if (this.page.draining || this.worker.draining) world.count('fault', 'page and worker at once');
    const { store, fetch, timer, mirror } = context;
    const options = { batchRequests: world.config.batchRequests };
    const [startMs, movedMs] = [world.nowMs, this.clock.movedMs];
    context.draining = true;
    const result = await drain(
      { store, fetch, timer, now: this.now, onSending: mirror?.setSending },
      options,
    ).catch(passOverFaults);
    context.draining = false;
    if (result === 'sent' && mirror) {
      const tookMs = world.nowMs - startMs;
      mirror.settled().then(() => this.clock.contacted(tookMs, movedMs));
    }
    world.debug(`${context.name} drained: ${result}`);
    return result;
  }

  /** Keeps the simulator's own record of a tap, and gives it to the recorder. The page must be up. */
  tap(
    intent: Intent,
    photos?: Photo[],
    operatorId?: string,
  ): { request: SimRequest; ended: Promise<void> } {
    const world = this.#world;
    const request = world.newRequest(intent, this);
    request.photos = photos;
    request.clock = { ...this.clock };
    const save = async (): Promise<void> => {
      const author = {
        operatorId: operatorId ?? world.random.pickOne('operator', this.#operatorIds()),
      };
      this.#nextRequestId = request.requestId;
      const result = await this.page.record?.(author, [intent], photos);
      request.saved = result?.saved;
      world.debug(
        `${this.name} calls ${short(request.requestId)} ${request.saved ? 'saved' : 'not saved'}`,
      );
      if (!request.saved) return;
      world.count('work', `${intent.kind} saved`);
      world.screenChanged(this);
    };
    const ended = save();
    world.scheduler.spawn(ended);
    return { request, ended };
  }

  #operatorIds(): string[] {
    const listed = this.screen?.rows('operator').filter(({ disabled }) => !disabled) ?? [];
    return [...new Set([...this.#world.operatorIds, ...listed.map(({ id }) => id)])];
  }

  async enrol(): Promise<boolean | undefined> {
    const { store, fetch } = this.page;
    const issued = await this.#world.console(createEnrolCode);
    if (!issued) return false;
    const body = { code: issued.code, name: this.name };
    const enrolment = await call(enrolDevice, { body, fetch }).catch(() => undefined);
    return enrolment && saveEnrolment(store, enrolment).then(() => true, passOverFaults);
  }
}

function passOverFaults(error: unknown): undefined {
  if (!(error instanceof DOMException && error.name === 'QuotaExceededError')) throw error;
}
