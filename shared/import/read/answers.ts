import { valuesOf } from '../../checks/numbers.ts';
import { oneLine } from '../../checks/plain.ts';
import { isOnlyLimit } from '../cells/limits.ts';
import { isBarePrompt, type Prompt, readPrompt } from '../cells/prompts.ts';
import { atTimes } from '../cells/times.ts';
import { unitOf } from '../cells/units.ts';
import type { Doubt } from '../draft/draft.ts';
import type { Line } from '../mapping/lines.ts';
import type { LineRole } from '../mapping/mapping.ts';
import { isCheckRole } from '../mapping/mapping.ts';
import { filled } from '../texts.ts';
import type { Fields } from './fields.ts';
import { firstTexts, isInEvery, type Round, roundsUnder, textsIn } from './rounds.ts';

const SAMPLED_ROUNDS = 8;

/** What a line's answer cells say of its check. */
export interface Asked {
  /** One for each check. `isKnown` is false for words that are no known way of asking. */
  printed: { text: string; prompt: Prompt; isKnown: boolean }[];
  /** What past answers show. */
  past: Prompt[];
  printedLimit?: string;
  /** In the cell of the machine that is being read, so for it alone. */
  ownLimit?: string;
  /** Among the answers, where it may be a past one. */
  strayLimit?: string;
  /** The "Recycle mode" of "Chiller 1 | Recycle mode | Yes/No". */
  caption?: string;
}

/** Reads a block's answer cells. Each header says what the rounds are for the lines after it. */
export class Answers {
  readonly #fields: Fields;
  readonly #times: Set<string>;
  readonly #machineField: number | undefined;
  #header: Line[] = [];
  #prompts: Round[] = [];
  #results: Round[] = [];
  /** Prompts that are printed once, over a run of names. */
  #captions: string[] = [];

  /** The times of the rounds are added to `times`. */
  constructor(fields: Fields, times: Set<string>, machineField?: number) {
    this.#fields = fields;
    this.#times = times;
    this.#machineField = machineField;
    this.#findRounds();
  }

  /** To be called for every line, in order. */
  pass(line: Line, role: LineRole): void {
    const printed = filled(this.#fields.of('prompt').map((field) => line.cells[field]));
    if (line.afterGap || !isCheckRole(role) || printed.length > 0) this.#captions = [];
    if (isCheckRole(role)) this.#header = [];
    if (role !== 'header') return;
    if (printed.length === filled(line.cells).length && printed.every(isBarePrompt))
      this.#captions = line.cells;
    else {
      this.#header.push(line);
      this.#findRounds();
    }
  }

  askedIn(cells: string[]): Asked {
    const own = this.#machineField === undefined ? undefined : cells[this.#machineField];
    return {
      ...readPrinted(this.#prompts, this.#captions.length > 0 ? this.#captions : cells),
      past: readPast(this.#results, cells),
      ownLimit: own && isOnlyLimit(own) ? own : undefined,
      strayLimit: own
        ? undefined
        : this.#results
            .slice(0, SAMPLED_ROUNDS)
            .flatMap((round) => textsIn(round, cells))
            .find(isOnlyLimit),
    };
  }

  /** A prompt printed under only some of the times may mean that only those rounds ask it. */
  doubtMissingRounds(cells: string[]): Doubt[] {
    const timed = this.#prompts.filter((round) => round.time);
    const asked = timed.filter((round) => textsIn(round, cells).length > 0);
    if (asked.length === 0 || asked.length === timed.length) return [];
    if (firstTexts(asked, cells).some((text) => isFigure(text) || /^[✓✔√×]$/.test(text))) return [];
    const times = filled(asked.map((round) => round.time));
    const ways: Doubt['ways'] = [{ name: 'only-then', appliesWhen: atTimes(times) }];
    return [{ code: 'only-sometimes', text: times.join(', '), ways }];
  }

  #findRounds(): void {
    const field = this.#machineField;
    this.#prompts = roundsUnder(this.#header, this.#fields.of('prompt'));
    this.#results = roundsUnder(
      this.#header,
      field === undefined ? this.#fields.of('result') : [field],
    );
    for (const { time } of [...this.#prompts, ...this.#results]) if (time) this.#times.add(time);
  }
}

function isFigure(text: string): boolean {
  return valuesOf(text).length > 0;
}

/** With several on a line, each needs a name to tell it from the others. */
function named(text: string, prompt: Prompt): Prompt {
  const unit = prompt.kind === 'reading' ? prompt.unit : undefined;
  const isName = /\p{L}/u.test(text) && !isFigure(text);
  return { ...prompt, part: prompt.part ?? unit ?? (isName ? oneLine(text) : undefined) };
}

/** A past "Off" says which states there are, not which is the good one. */
function withNoExpected(prompt: Prompt): Prompt {
  return prompt.kind === 'choice' ? { ...prompt, expected: [] } : prompt;
}

function readPast(rounds: Round[], cells: string[]): Prompt[] {
  return firstTexts(rounds, cells).flatMap((text, _, all) => {
    const prompt = text.startsWith('=') ? undefined : readPrompt(text);
    // The L of "L | M | M | J | V" is Monday, and no litres.
    const isStray = unitOf(text) && !(isInEvery(rounds, cells, text) && all.every(readPrompt));
    return prompt && !isStray ? named(text, withNoExpected(prompt)) : [];
  });
}

function readPrinted(rounds: Round[], cells: string[]): Omit<Asked, 'past'> {
  const all = firstTexts(rounds, cells);
  const printedLimit = all.find(isOnlyLimit);
  const words = all.filter((text) => text !== printedLimit && !isFigure(text));
  const [first = '', second = '', third] = words;
  const hasCaption = !third && !readPrompt(first) && readPrompt(second)?.kind === 'choice';
  // Past readings along a line are one prompt, and beside a unit they are none.
  const texts =
    words.length > 0 ? words.slice(Number(hasCaption)) : all.filter(isFigure).slice(0, 1);
  const printed = texts.map((text) => {
    const known = readPrompt(text);
    // An unknown word there most often names a reading.
    const prompt = known ?? { kind: 'reading' };
    const isSure = isInEvery(rounds, cells, text);
    return {
      text,
      prompt: named(text, isSure ? prompt : withNoExpected(prompt)),
      isKnown: !!known,
    };
  });
  return { printed, printedLimit, caption: hasCaption ? first : undefined };
}
