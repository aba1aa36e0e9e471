import { valuesOf } from '../checks/numbers.ts';
import { oneLine } from '../checks/plain.ts';
import type { DraftCheck, Way } from './draft.ts';
import { type DraftBuilder, subjectOf } from './draft-builder.ts';
import { areOptions, isBlankMark, type Prompt, readPrompt } from './prompts.ts';
import { distinct, filled, folded, type Row } from './sheet.ts';
import { atTimes } from './times.ts';

/** The first of a round's columns, and its time if the sheet gives one. */
export interface RoundStart {
  index: number;
  time?: string;
}

/** What a row has in the columns of one round. */
export interface RoundCells {
  time?: string;
  texts: string[];
}

/** A round's columns run up to the next round's, or to a column that is something else. */
export function roundsOf(
  row: Row,
  starts: RoundStart[],
  others: Partial<Record<string, number>> = {},
): RoundCells[] {
  const [first, second] = starts;
  const lastWidth = first && second ? second.index - first.index : 2;
  return starts.map(({ index, time }, at) => {
    const stops = Object.values(others).filter((other): other is number => (other ?? -1) > index);
    const end = Math.min(starts[at + 1]?.index ?? index + lastWidth, ...stops);
    return {
      time,
      texts: filled(row.cells.slice(index, end)).filter((cell) => !isBlankMark(cell)),
    };
  });
}

export function firstTexts(rounds: RoundCells[]): string[] {
  const texts = distinct(rounds.find((round) => round.texts.length > 0)?.texts ?? []);
  return texts.length > 1 && areOptions(texts) ? [texts.join('/')] : texts;
}

/** With several on a row, each needs a name to tell it from the others. */
export function namedPrompt(text: string, prompt: Prompt): Prompt {
  const unit = prompt.kind === 'reading' ? prompt.unit : undefined;
  const isName = /\p{L}/u.test(text) && valuesOf(text).length === 0;
  return { ...prompt, part: prompt.part ?? unit ?? (isName ? oneLine(text) : undefined) };
}

/** A state that differs between rounds was written in on one, and does not say which is good. */
export function unlessPast(prompt: Prompt, text: string, rounds: RoundCells[]): Prompt {
  const has = ({ texts }: RoundCells): boolean =>
    texts.length === 0 || texts.some((other) => folded(other) === folded(text));
  return rounds.every(has) ? prompt : withNoExpected(prompt);
}

export function withNoExpected(prompt: Prompt): Prompt {
  return prompt.kind === 'choice' ? { ...prompt, expected: [] } : prompt;
}

/** In a table, unknown words in an answer cell are a past answer, as is a lone column's state. */
export function printedPrompts(rounds: RoundCells[]): Prompt[] {
  return firstTexts(rounds).flatMap((text) => {
    const prompt = readPrompt(text);
    if (!prompt) return [];
    return namedPrompt(
      text,
      rounds.length > 1 ? unlessPast(prompt, text, rounds) : withNoExpected(prompt),
    );
  });
}

/** A prompt printed under only some of the times may mean that only those rounds ask it. */
export function askMissingRounds(
  builder: DraftBuilder,
  row: Row,
  rounds: RoundCells[],
  checks: DraftCheck[],
): void {
  const timed = rounds.filter((round) => round.time);
  const asked = timed.filter((round) => round.texts.length > 0);
  const isPastAnswer = (text: string): boolean =>
    valuesOf(text).length > 0 || /^[✓✔√×]$/.test(text);
  if (asked.length === 0 || asked.length === timed.length || firstTexts(asked).some(isPastAnswer))
    return;
  const times = filled(asked.map((round) => round.time));
  const ways: Way[] = [{ name: 'only-then', appliesWhen: atTimes(times) }];
  builder.ask(
    { code: 'only-sometimes', text: times.join(', '), ways },
    row.source,
    subjectOf(checks),
  );
}
