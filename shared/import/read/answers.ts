import { valuesOf } from '../../checks/numbers.ts';
import { oneLine } from '../../checks/plain.ts';
import type { Doubt } from '../draft.ts';
import { isMeasured, isOnlyLimit } from '../limits.ts';
import type { Line } from '../mapping/lines.ts';
import { areOptions, isBlankMark, type Prompt, readPrompt } from '../prompts.ts';
import { distinct, filled, folded } from '../sheet.ts';
import { atTimes, timesOf } from '../times.ts';
import { unitOf } from '../units.ts';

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

function textsOf({ fields }: Round, cells: string[]): string[] {
  return filled(fields.map((field) => cells[field])).filter((cell) => !isBlankMark(cell));
}

/** What the first round with anything in it says. "Yes | No" in two cells is one answer. */
export function firstTexts(rounds: Round[], cells: string[]): string[] {
  const first = rounds.find((round) => textsOf(round, cells).length > 0);
  const texts = first ? distinct(textsOf(first, cells)) : [];
  return texts.length > 1 && areOptions(texts) ? [texts.join('/')] : texts;
}

function isInEvery(rounds: Round[], cells: string[], text: string): boolean {
  return rounds.every((round) => {
    const others = textsOf(round, cells);
    return others.length === 0 || others.some((other) => folded(other) === folded(text));
  });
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

function withNoExpected(prompt: Prompt): Prompt {
  return prompt.kind === 'choice' ? { ...prompt, expected: [] } : prompt;
}

/** A past "Off" says which states there are, not which is the good one. Other words say nothing. */
export function pastPrompts(rounds: Round[], cells: string[]): Prompt[] {
  return firstTexts(rounds, cells).flatMap((text, _, all) => {
    const prompt = readPrompt(text);
    // The L of "L | M | M | J | V" is Monday, and no litres.
    const isStray = unitOf(text) && !(isInEvery(rounds, cells, text) && all.every(readPrompt));
    return prompt && !isStray ? named(text, withNoExpected(prompt)) : [];
  });
}

export interface Printed {
  prompts: Prompt[];
  /** By prompt: its text, if that is no known way of asking. */
  unknown: (string | undefined)[];
  limit?: string;
  /** The "Recycle mode" of "Chiller 1 | Recycle mode | Yes/No". */
  caption?: string;
}

/** What is printed in a line's answer cells. An unknown word there most often names a reading. */
export function readPrinted(rounds: Round[], cells: string[], label: string): Printed {
  const all = firstTexts(rounds, cells);
  const limit = all.find(isOnlyLimit);
  const words = all.filter((text) => text !== limit && !isFigure(text));
  const [first = '', second = '', third] = words;
  const hasCaption = !third && !readPrompt(first) && readPrompt(second)?.kind === 'choice';
  // Past readings along a line are one prompt, and beside a unit they are none.
  const texts =
    words.length > 0 ? words.slice(hasCaption ? 1 : 0) : all.filter(isFigure).slice(0, 1);
  const prompts = texts.map((text) => {
    const prompt = readPrompt(text) ?? { kind: 'reading' };
    // A state that differs between rounds was written in on one.
    return named(text, isInEvery(rounds, cells, text) ? prompt : withNoExpected(prompt));
  });
  const isExplained = (text: string): boolean =>
    readPrompt(text) !== undefined || abbreviates(text, label) || isMeasured(label);
  const unknown = texts.map((text) => (isExplained(text) ? undefined : text));
  return { prompts, unknown, limit, caption: hasCaption ? first : undefined };
}

/** "WB" beside "Wet bulb", or "PUE" beside "PUE (on the screen)". */
function abbreviates(text: string, label: string): boolean {
  const initials = label.split(' ').map((word) => word[0]);
  return folded(label).startsWith(folded(text)) || folded(initials.join('')) === folded(text);
}

/** A prompt printed under only some of the times may mean that only those rounds ask it. */
export function doubtMissingRounds(rounds: Round[], cells: string[]): Doubt | undefined {
  const timed = rounds.filter((round) => round.time);
  const asked = timed.filter((round) => textsOf(round, cells).length > 0);
  const isPast = firstTexts(asked, cells).some((text) => isFigure(text) || /^[✓✔√×]$/.test(text));
  if (asked.length === 0 || asked.length === timed.length || isPast) return undefined;
  const times = filled(asked.map((round) => round.time));
  const ways: Doubt['ways'] = [{ name: 'only-then', appliesWhen: atTimes(times) }];
  return { code: 'only-sometimes', text: times.join(', '), ways };
}
