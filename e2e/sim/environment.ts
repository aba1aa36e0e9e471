import type { SimDatabase } from './database.ts';
import type { Random } from './random.ts';
import { Scheduler } from './scheduler.ts';
import type { BrokenRule } from './seams.ts';

export type Counts = Record<'fault' | 'work', Record<string, number>>;

/** What differs from seed to seed before anything has happened. */
function chooseConfig(random: Random) {
  return {
    tablets: random.pick('tablets', [2, 2, 3]),
    pageRows: random.pick('pageRows', [2, 4, 6, 10, 1000]),
    batchRequests: random.pick('batchRequests', [2, 4, 8, 500]),
    lossRate: random.pick('lossRate', [0, 0.04, 0.08, 0.14]),
    crashRate: random.pick('crashRate', [0, 0.02, 0.1]),
    delayRate: random.pick('delayRate', [0.03, 0.1, 0.25]),
    /** Of each tablet's link. At 100 ms a tick, 625 is 50 kbit/s. */
    bytesPerTick: random.pick('bytesPerTick', [1e9, 1e9, 625, 200]),
    /** The most that the server puts in a page. At 600, many rows come in parts. */
    pageBytes: random.pick('pageBytes', [600, 3000, 1_000_000, 1_000_000]),
    /** The most steps between two actions: with few, much is under way at once. */
    stepsPerAction: random.pick('stepsPerAction', [6, 12, 20]),
  };
}

/** What every part of a run shares: its choices, the time, the scheduler and the counts. */
export class Environment {
  readonly database: SimDatabase;
  readonly random: Random;
  readonly config: ReturnType<typeof chooseConfig>;
  readonly scheduler: Scheduler;
  readonly brokenRule: BrokenRule | undefined;
  /** Adds a line to what a replay prints. */
  readonly debug: (line: string) => void;
  readonly counts: Counts = { fault: {}, work: {} };
  siteId = '';
  nowMs = Date.UTC(2030, 0, 15, 8);
  faultsOn = false;

  constructor(
    database: SimDatabase,
    random: Random,
    debug: (line: string) => void,
    brokenRule?: BrokenRule,
  ) {
    this.database = database;
    this.debug = debug;
    this.brokenRule = brokenRule;
    this.random = random;
    this.config = chooseConfig(random);
    this.scheduler = new Scheduler(random, debug);
  }

  /** Call it when the thing has really happened, not when it was merely chosen. */
  count(group: keyof Counts, name: string): void {
    this.counts[group][name] = (this.counts[group][name] ?? 0) + 1;
    if (group === 'fault') this.debug(`! ${name}`);
  }

  /** Whether this fault happens now. If so, it is counted. */
  injects(fault: string, probability: number): boolean {
    const happens = this.faultsOn && this.random.chance(fault, probability);
    if (happens) this.count('fault', fault);
    return happens;
  }

  spawn(work: Promise<unknown>): void {
    this.scheduler.spawn(work);
  }
}
