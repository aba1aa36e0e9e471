import type { SimDatabase } from './database.ts';
import { Random } from './random.ts';
import { Scheduler } from './scheduler.ts';

export type Counts = Record<'fault' | 'work', Record<string, number>>;

/** What differs from seed to seed before anything has happened. */
function shapeOf(random: Random) {
  return {
    tablets: random.pick([2, 2, 3]),
    pageRows: random.pick([2, 4, 6, 10, 1000]),
    batchRequests: random.pick([2, 4, 8, 500]),
    lossRate: random.pick([0, 0.04, 0.08, 0.14]),
    crashRate: random.pick([0, 0.02, 0.1]),
    delayRate: random.pick([0.03, 0.1, 0.25]),
    /** Of each tablet's link. At 100 ms a tick, 625 is 50 kbit/s. */
    bytesPerTick: random.pick([Infinity, Infinity, 625, 200]),
    /** The most that the server puts in a page. At 600, many a row comes in parts. */
    pageBytes: random.pick([600, 3000, 1_000_000, 1_000_000]),
    /** The most steps between two actions: with few, much is under way at once. */
    stepsPerAction: random.pick([6, 12, 20]),
  };
}

/** What every part of a run shares: chance, time, turns and the tally. */
export class Stage {
  readonly database: SimDatabase;
  readonly random: Random;
  readonly shape: ReturnType<typeof shapeOf>;
  readonly scheduler: Scheduler;
  readonly trace: (line: string) => void;
  readonly counts: Counts = { fault: {}, work: {} };
  siteId = '';
  nowMs = Date.UTC(2030, 0, 15, 8);
  faultsOn = false;

  constructor(database: SimDatabase, seed: number, trace: (line: string) => void) {
    this.database = database;
    this.trace = trace;
    this.random = new Random(String(seed));
    this.shape = shapeOf(this.random);
    this.scheduler = new Scheduler(this.random, trace);
  }

  /** Call it when the thing has really happened, not when it was merely chosen. */
  count(group: keyof Counts, name: string): void {
    this.counts[group][name] = (this.counts[group][name] ?? 0) + 1;
    if (group === 'fault') this.trace(`! ${name}`);
  }

  strikes(fault: string, probability: number): boolean {
    const struck = this.faultsOn && this.random.chance(probability);
    if (struck) this.count('fault', fault);
    return struck;
  }

  spawn(work: Promise<unknown>): void {
    this.scheduler.spawn(work);
  }
}
