import { hash } from 'node:crypto';
import type { Choice, Choices } from './trace.ts';

/**
 * Every choice in a run is made here, under a name. A new run draws its choices from its seed. A
 * replay reads them from its trace, and where the trace has none takes the plain one: no for
 * `chance`, and the first option otherwise.
 */
export class Random {
  /** The choices made so far: those of the set-up, then those of each action, then the ending's. */
  readonly made: Choices[] = [{}];
  /** How many of a trace's choices were not among the options, because the code has changed. */
  misfits = 0;
  readonly #seed: number;
  readonly #replayed: Choices[] | undefined;
  readonly #idCounts = new Map<string, number>();
  #draws = 0;

  constructor(seed: number, replayed?: Choices[]) {
    this.#seed = seed;
    this.#replayed = replayed;
  }

  /** The choices from here on belong to the next line of the trace. */
  nextLine(): void {
    this.made.push({});
  }

  /** From 0 up to 1. It is not recorded, so use it only to weigh a named choice. */
  fraction(): number {
    const hex = hash('sha1', `${this.#seed}/${this.#draws++}`);
    return Number.parseInt(hex.slice(0, 8), 16) / 2 ** 32;
  }

  #choose<T extends Choice>(name: string, drawn: T, plain: T, fits = (_given: T) => true): T {
    const line = this.made.at(-1) as Choices;
    line[name] ??= [];
    let choice = drawn;
    if (this.#replayed) {
      choice = (this.#replayed[this.made.length - 1]?.[name]?.[line[name].length] ?? plain) as T;
      if (!fits(choice)) [choice, this.misfits] = [plain, this.misfits + 1];
    }
    line[name].push(choice);
    return choice;
  }

  chance(name: string, probability: number): boolean {
    return this.#choose(name, this.fraction() < probability, false);
  }

  /** A whole number. Both ends are included. */
  between(name: string, min: number, max: number, plain = min): number {
    return this.#choose(name, min + Math.floor(this.fraction() * (max - min + 1)), plain);
  }

  /** A trace holds the option itself or, if given, its label. Repeat an option to make it likelier. */
  pick<T extends Choice>(name: string, options: readonly T[]): T;
  pick<T>(name: string, options: readonly T[], labels: readonly Choice[]): T;
  pick<T>(name: string, options: readonly T[], labels = options as readonly Choice[]): T {
    const [drawn, first] = [labels[Math.floor(this.fraction() * labels.length)], labels[0]];
    if (drawn === undefined || first === undefined) throw new Error(`"${name}" has no options`);
    const label = this.#choose(name, drawn, first, (given) => labels.includes(given));
    return options[labels.indexOf(label)] as T;
  }

  /** For things that the run itself has made, such as rounds. A trace holds the position. */
  pickOne<T>(name: string, things: readonly T[]): T {
    return this.pick(name, things, [...things.keys()]);
  }

  /** Gives a value. A trace holds its key. */
  pickKey<T extends object>(name: string, options: T): T[keyof T] {
    return this.pick(name, Object.values(options), Object.keys(options));
  }

  weighted<T extends { name: string; weight: number }>(name: string, options: T[]): T {
    const names = options.map((option) => option.name);
    let left = this.fraction() * options.reduce((sum, { weight }) => sum + weight, 0);
    const index = options.findIndex(({ weight }) => {
      left -= weight;
      return left < 0;
    });
    const [drawn = '', first = ''] = [names[index], names[0]];
    const chosen = this.#choose(name, drawn, first, (given) => names.includes(given));
    return options[names.indexOf(chosen)] as T;
  }

  /** A UUID. Each kind is counted apart, so that making ids of a new kind changes no others. */
  id(kind: string): string {
    const count = (this.#idCounts.get(kind) ?? 0) + 1;
    this.#idCounts.set(kind, count);
    const hex = hash('sha1', `${this.#seed}/${kind}/${count}`);
    return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
  }
}
