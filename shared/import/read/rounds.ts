import { areOptions, isBlankMark } from '../cells/prompts.ts';
import { timesOf } from '../cells/times.ts';
import type { Line } from '../mapping/lines.ts';
import { distinct, filled, folded } from '../texts.ts';

/** The fields that are filled in on one round, and its time if the sheet gives one. */
export interface Round {
  fields: number[];
  time?: string;
}

/** A field with a header of its own starts a round, and one without goes on with the last. */
export function roundsUnder(header: Line[], fields: number[]): Round[] {
  const times = header.map(({ cells }) => timesOf(cells));
  const rounds: Round[] = [];
  for (const field of fields) {
    const last = rounds.at(-1);
    if (last && !header.some(({ cells }) => cells[field])) last.fields.push(field);
    else rounds.push({ fields: [field], time: times.map((each) => each[field]).find(Boolean) });
  }
  return rounds;
}

export function textsIn({ fields }: Round, cells: string[]): string[] {
  return filled(fields.map((field) => cells[field])).filter((cell) => !isBlankMark(cell));
}

/** What the first round with anything in it says. "Yes | No" in two cells is one answer. */
export function firstTexts(rounds: Round[], cells: string[]): string[] {
  const first = rounds.find((round) => textsIn(round, cells).length > 0);
  const texts = first ? distinct(textsIn(first, cells)) : [];
  return texts.length > 1 && areOptions(texts) ? [texts.join('/')] : texts;
}

/** What differs between rounds was written in on one, and not printed. */
export function isInEvery(rounds: Round[], cells: string[], text: string): boolean {
  return rounds.every((round) => {
    const others = textsIn(round, cells);
    return others.length === 0 || others.some((other) => folded(other) === folded(text));
  });
}
