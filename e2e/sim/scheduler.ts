import { setImmediate as nextTask } from 'node:timers/promises';
import type { Timer } from '../../web/sync/timer.ts';
import type { Random } from './random.ts';

/** A page, a worker, the server or the wire. A dead one takes no more steps. */
export interface Process {
  name: string;
  dead?: boolean;
}

/** The length of a tick for timers. The wall clocks are separate, and move only between actions. */
const TICK_MS = 100;

interface Step {
  process: Process;
  label: string;
  dueTick: number;
  run(): void;
}

/** As a trace names them: "A page", "wire", and "wire 2" for the wire's second step. */
function namesOf(steps: Step[]): string[] {
  const names = steps.map(({ process }) => process.name);
  return names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier === 0 ? name : `${name} ${earlier + 1}`;
  });
}

/**
 * Every IndexedDB transaction, PostgreSQL transaction and message waits here as a step. One step runs
 * at a time, until all the work that it started is waiting again, so real I/O cannot reorder anything.
 */
export class Scheduler {
  readonly #random: Random;
  readonly #debug: (line: string) => void;
  #steps: Step[] = [];
  #tick = 0;
  #holds = new Set<Promise<unknown>>();
  #errors: unknown[] = [];

  constructor(random: Random, debug: (line: string) => void) {
    this.#random = random;
    this.#debug = debug;
  }

  /** Queues a step, and resolves when it is chosen to run. If its process dies first, it never does. */
  waitToRun(process: Process, label: string, delayTicks = 0): Promise<void> {
    return new Promise((run) => {
      this.#steps.push({ process, label, dueTick: this.#tick + delayTicks, run });
    });
  }

  get tick(): number {
    return this.#tick;
  }

  /** No other step starts until this real I/O has ended. It must not call `waitToRun`. */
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
    const step = due.length === 1 ? (due[0] as Step) : this.#random.pick('next', due, namesOf(due));
    this.#steps.splice(this.#steps.indexOf(step), 1);
    this.#debug(`${step.process.name}: ${step.label}`);
    step.run();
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
      scheduler.spawn(scheduler.waitToRun(timer, 'has a timer run', ms / TICK_MS).then(run));
      return () => {
        cancelled = true;
      };
    },
  };
}
