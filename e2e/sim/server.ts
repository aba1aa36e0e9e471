import { and, eq, gt } from 'drizzle-orm';
import type { Hono } from 'hono';
import type { AppDeps } from '../../server/core/api/route.ts';
import { type LogEvent, log } from '../../server/core/log/tables.ts';
import type { Db } from '../../server/platform/database.ts';
import { UNLIMITED } from '../../server/testing/unlimited.ts';
import { type SiteCopy, SUPERVISOR } from './database.ts';
import type { Environment } from './environment.ts';
import { pagedApp } from './paged-app.ts';
import type { Process } from './scheduler.ts';
import type { Reply, ServerCall } from './seams.ts';

interface World extends Environment {
  logged(event: LogEvent): void;
  checkServer(): Promise<void>;
}

interface Call extends ServerCall {
  name: string;
  poisoned: boolean;
  /** Tells the scheduler that the call has ended, or is waiting for its next step. */
  rest(): void;
}

class InjectedFault extends Error {}

/** The production app with no port. Each of its transactions is one step. */
export class SimServer {
  readonly deps: AppDeps;
  /** The site's log as it stands, read after every commit. */
  events: LogEvent[] = [];
  /** A call that holds one of these request ids fails every time. */
  readonly poisoned = new Set<string>();
  restores = 0;
  clockOffsetMs = 0;
  clockJumps = 0;
  readonly #world: World;
  readonly #app: Hono;
  readonly #hangUps = new Set<() => void>();
  #process: Process = { name: 'server' };
  #running: Call | undefined;

  constructor(world: World) {
    const { database, random, scheduler, config } = world;
    const transaction: Db['transaction'] = (work, config) => this.#transact(work, config);
    const error = ({ err }: { err: unknown }): void => {
      if (!(err instanceof InjectedFault)) scheduler.fail(err);
    };
    this.#world = world;
    this.deps = {
      db: Object.assign(Object.create(database.db), { transaction }),
      now: () => world.nowMs + this.clockOffsetMs,
      newId: () => random.id('server'),
      logger: { error, warn() {}, info() {}, debug() {} },
      identity: { userOf: async () => SUPERVISOR },
      guard: (_limit: string, _key: string, attempt: () => unknown) => attempt(),
      queueCall: (_hungUp: AbortSignal, work: () => unknown) => work(),
      ...UNLIMITED,
    } as unknown as AppDeps;
    this.#app = pagedApp(this.deps, config.pageRows, config.pageBytes);
  }

  #resume(call: Call): void {
    this.#running = call;
    this.#world.scheduler.hold(
      new Promise<void>((rest) => {
        call.rest = rest;
      }),
    );
  }

  async #transact<T>(...[work, config]: Parameters<Db['transaction']>): Promise<T> {
    const world = this.#world;
    const call = this.#running;
    if (!call) throw new Error('A transaction began outside any call');
    const writes = config?.accessMode !== 'read only';
    call.rest();
    await world.scheduler.waitToRun(
      this.#process,
      `${writes ? 'writes' : 'reads'} for ${call.name}`,
    );
    this.#resume(call);

    const result = await world.database.db.transaction(async (tx) => {
      const wrap = writes && world.brokenRule?.write;
      const result = await (wrap ? wrap(tx, () => work(tx), call) : work(tx));
      if (writes && call.poisoned) {
        world.count('fault', 'call failed by a request that always fails');
        throw new InjectedFault();
      }
      if (writes && world.injects('commit failed', world.config.lossRate / 2))
        throw new InjectedFault();
      return result;
    }, config);
    if (writes) await this.readLog();
    return result as T;
  }

  async readLog(): Promise<void> {
    const { database, siteId } = this.#world;
    const added = await database.db
      .select()
      .from(log)
      .where(and(eq(log.siteId, siteId), gt(log.seq, this.events.at(-1)?.seq ?? 0)))
      .orderBy(log.seq);
    this.events.push(...added);
    for (const event of added) this.#world.logged(event);
  }

  /** Gives undefined if the server dies before it has answered. */
  handle(name: string, path: string, init: RequestInit): Promise<Reply | undefined> {
    const poisoned = [...this.poisoned].some((id) =>
      String(init.body).includes(`"requestId":"${id}"`),
    );
    const call = { name, path, init, siteId: this.#world.siteId, poisoned, rest() {} };
    return new Promise((resolve) => {
      const hangUp = (): void => resolve(undefined);
      const answer = async (): Promise<void> => {
        const response = await this.#app.request(path, init);
        const reply = { status: response.status, text: await response.text() };
        resolve(this.#world.brokenRule?.reply?.(reply, call, this.events) ?? reply);
        this.#hangUps.delete(hangUp);
      };
      this.#hangUps.add(hangUp);
      this.#resume(call);
      this.#world.scheduler.spawn(answer().finally(() => call.rest()));
    });
  }

  get busy(): boolean {
    return this.#hangUps.size > 0;
  }

  /** Every call under way stops between two of its transactions. */
  crash(): void {
    this.#process.dead = true;
    this.#process = { name: 'server' };
    for (const hangUp of this.#hangUps) hangUp();
    this.#hangUps.clear();
  }

  async restore(copy: SiteCopy): Promise<void> {
    await this.#world.checkServer();
    await this.#world.database.rewind(this.#world.siteId, copy);
    this.restores++;
    this.events = [];
    await this.readLog();
  }
}
