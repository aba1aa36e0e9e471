import { setImmediate as nextTask } from 'node:timers/promises';
import type { Timer } from '../../web/sync/timer.ts';
import type { Random } from './random.ts';

/** A page, a worker, the server or the wire. A dead one takes no more steps. */
export interface Process {
  name: string;
  dead?: boolean;
}

/** What a tick is to a drain, which times its calls. The clocks move only between actions. */
const TICK_MS = 100;

interface Step {
  process: Process;
  label: string;
  dueTick: number;
  go(): void;
}

/**
 * Every IndexedDB transaction, PostgreSQL transaction and message waits here for its turn. One step
 * runs at a time, until all that it set off is waiting again, so real I/O cannot reorder anything.
 */
export class Scheduler {
  readonly #random: Random;
  readonly #trace: (line: string) => void;
  #steps: Step[] = [];
  #tick = 0;
  #holds = new Set<Promise<unknown>>();
  #errors: unknown[] = [];

  constructor(random: Random, trace: (line: string) => void) {
    this.#random = random;
    this.#trace = trace;
  }

  /** Resolves when it is this step's turn: never, if its process dies first. */
  turn(process: Process, label: string, delayTicks = 0): Promise<void> {
    return new Promise((go) => {
      this.#steps.push({ process, label, dueTick: this.#tick + delayTicks, go });
    });
  }

  get tick(): number {
    return this.#tick;
  }

  /** No other step starts until this real I/O has ended. It must not wait for a turn. */
  hold<T>(io: Promise<T>): Promise<T> {
    const ended: Promise<unknown> = io.catch(() => {}).then(() => this.#holds.delete(ended));
    this.#holds.add(ended);
    return io;
  }

  /** Lets work go on beside the rest. If it throws, the run fails. */
  spawn(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.fail(error));
  }

  fail(error: unknown): void {
    this.#errors.push(error);
  }

  get idle(): boolean {
    this.#steps = this.#steps.filter(({ process }) => !process.dead);
    return this.#steps.length === 0;
  }

  async quiet(): Promise<void> {
    for (await nextTask(); this.#holds.size > 0; await nextTask()) await Promise.all(this.#holds);
    if (this.#errors.length > 0) throw this.#errors[0];
  }

  /** Takes any one step that is due. With none due, only time passes. */
  async step(): Promise<void> {
    this.#tick++;
    const due = this.#steps.filter(({ process, dueTick }) => !process.dead && dueTick < this.#tick);
    if (due.length === 0) return;
    const step = this.#random.pick(due);
    this.#steps.splice(this.#steps.indexOf(step), 1);
    this.#trace(`${step.process.name}: ${step.label}`);
    step.go();
    await this.quiet();
  }
}

/** A process's timers, as steps that come due. */
export function timerOf(scheduler: Scheduler, process: Process): Timer {
  return {
    nowMs: () => scheduler.tick * TICK_MS,
    after(ms, run) {
      let cancelled = false;
      const timer = {
        name: process.name,
        get dead() {
          return cancelled || process.dead;
        },
      };
      scheduler.spawn(scheduler.turn(timer, 'has a timer run', ms / TICK_MS).then(run));
      return () => {
        cancelled = true;
      };
    },
  };
}
