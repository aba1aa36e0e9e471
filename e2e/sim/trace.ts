import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

export type Choice = string | number | boolean;

/** Under each name, the choices in the order they were made. */
export type Choices = Record<string, Choice[]>;

/** A run, written down. Weights and probabilities play no part in replaying it. */
export interface Trace {
  /** Only ids come from it. */
  seed: number;
  /** The features that the run had. One that has been added since stays out of a replay. */
  features: string[];
  setUp: Choices;
  /** Each has its `action`, its `tablet`, and all that was chosen before the next began. */
  actions: Choices[];
  /** What was chosen after the faults had stopped. */
  ending: Choices;
}

/** "No" is what a replay assumes, so the last of them need not be written. Nor need a list of one. */
function compact(choices: Choices): object {
  const entries = Object.entries(choices).flatMap(([name, all]) => {
    const kept = all.slice(0, all.findLastIndex((choice) => choice !== false) + 1);
    return kept.length === 0 ? [] : [[name, kept.length === 1 ? kept[0] : kept]];
  });
  return Object.fromEntries(entries);
}

function expand(line: object): Choices {
  return Object.fromEntries(Object.entries(line).map(([name, value]) => [name, [value].flat()]));
}

/** As JSON Lines: a heading, the set-up, a line for each action, and the ending. */
export function writeTrace(file: string, trace: Trace): void {
  const { setUp, actions, ending, ...heading } = trace;
  const lines = [heading, ...[setUp, ...actions, ending].map(compact)];
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
}

export function readTrace(file: string): Trace {
  const lines = readFileSync(file, 'utf8').trim().split('\n');
  const [heading, ...rest] = lines.map((line) => JSON.parse(line));
  const [setUp = {}, ...actions] = rest.map(expand);
  return { ...heading, setUp, actions: actions.slice(0, -1), ending: actions.at(-1) ?? {} };
}
