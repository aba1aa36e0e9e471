import { columnOf } from '../cells/columns.ts';
import { readPrompt } from '../cells/prompts.ts';
import { namesRound, timesOf } from '../cells/times.ts';
import type { Line } from '../mapping/lines.ts';
import { distinct, filled } from '../texts.ts';
import { type Candidate, isOpen } from './candidates.ts';
import { isNumber, mostly, stemOf } from './shapes.ts';

/** "Week 1 | Week 2" are counted like machines, and are none. */
const OCCASION =
  /week|day|month|round|visit|shift|check|test|reading|semana|d[ií]a|mes\b|turno|[周日月次班週回]|\d[:/.-]\d/i;

/** Whether a cell says what to write, as "OK", "psi" and "Load kW" do. */
export function isAsking(cell: string): boolean {
  return !isNumber(cell) && readPrompt(cell) !== undefined;
}

/** A round's fields run from its time, shift or day to the next round's. */
export function markRounds(all: Candidate[], header: Line[]): void {
  const times = header.map(({ cells }) => timesOf(cells));
  const starts = all.filter(
    ({ index, title }) =>
      times.some((each) => each[index]) || namesRound(title) || /^\d{1,4}$/.test(title),
  );
  const [first, second] = starts;
  const width = first && second ? second.index - first.index : 2;
  for (const each of all.filter(isOpen)) {
    const start = starts.findLast(({ index }) => index <= each.index);
    const goesOn = start && !each.title && each.index < start.index + width;
    if (start === each || goesOn) each.role = 'result';
  }
}

function machineOver({ titles }: Candidate): string {
  return titles
    .filter((title) => !namesRound(title) && !columnOf(title) && !isNumber(title))
    .join(' ');
}

/** Tells the answer fields that are each one machine's, and those that have prompts printed in them. */
export function markAnswers(all: Candidate[]): void {
  const answers = all.filter(({ role, isFixed }) => role === 'result' && !isFixed);
  // "UPS-A | UPS-B", or "1# | 2#".
  const names = distinct(filled(answers.map(machineOver)));
  const [stem, another] = new Set(names.map(stemOf));
  if (names.length > 1 && stem && another === undefined && !OCCASION.test(names.join(' '))) {
    for (const each of answers.filter(machineOver)) each.role = 'machine';
    return;
  }
  // "OK" under several rounds was printed on the form. Under one, it is a past answer.
  const rounds = answers.filter(
    ({ title, meaning, cells }) => title && !meaning && cells.length > 0,
  );
  if (
    rounds.length > 1 &&
    mostly(
      answers.flatMap(({ cells }) => cells),
      isAsking,
    )
  )
    for (const each of answers) each.role = 'prompt';
}
