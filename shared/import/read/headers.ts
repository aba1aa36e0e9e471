import type { DraftBuilder } from '../draft-builder.ts';
import type { Line } from '../mapping/lines.ts';
import type { LineRole } from '../mapping/mapping.ts';
import { isBarePrompt } from '../prompts.ts';
import { filled } from '../sheet.ts';
import { type Round, roundsUnder } from './answers.ts';
import { type Fields, isCheckRole } from './fields.ts';

/** Follows a block's headers, each of which says what the rounds are for the lines after it. */
export class Headers {
  printed: Round[] = [];
  results: Round[] = [];
  readonly #fields: Fields;
  readonly #builder: DraftBuilder;
  #lines: Line[] = [];
  /** Prompts that are printed once, over a run of names. */
  #captions: string[] = [];

  constructor(fields: Fields, builder: DraftBuilder) {
    this.#fields = fields;
    this.#builder = builder;
    this.#findRounds();
  }

  /** To be called for every line, in order. */
  pass(line: Line, role: LineRole): void {
    if (line.afterGap || !isCheckRole(role)) this.#captions = [];
    if (role !== 'header') {
      if (isCheckRole(role)) this.#lines = [];
      return;
    }
    const texts = filled(line.cells);
    const printed = filled(this.#fields.of('prompt').map((field) => line.cells[field]));
    if (printed.length === texts.length && texts.every(isBarePrompt)) this.#captions = line.cells;
    else {
      this.#lines.push(line);
      this.#findRounds();
    }
  }

  /** The cells that say what a line asks for. */
  orCaptions(cells: string[]): string[] {
    if (this.#fields.of('prompt').some((field) => cells[field])) this.#captions = [];
    return this.#captions.length > 0 ? this.#captions : cells;
  }

  #findRounds(): void {
    this.printed = roundsUnder(this.#lines, this.#fields.of('prompt'));
    this.results = roundsUnder(this.#lines, this.#fields.of('result'));
    for (const { time } of [...this.printed, ...this.results])
      if (time) this.#builder.roundTimes.add(time);
  }
}
