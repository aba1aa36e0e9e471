import { liveConfirms, type Observation } from '../answers/answer.ts';
import { valueCredit } from '../answers/credits.ts';
import type { Check } from '../checklists/checklist.ts';
import { decimalsOf, spellingsOf } from '../checklists/typing.ts';
import type { Value } from '../checklists/value.ts';
import { DRIFT_MS } from '../sync/clock.ts';
import type { Paper } from '../sync/stamp.ts';
import type { RoundRecord } from './api.ts';

/** What is written on paper, and typed back in, for a check that has no value. */
export const UNAVAILABLE_KEYS = { not_running: '-', cannot_read: '?' } as const;

/** An earlier date is a slip in the year. */
export const EARLIEST_PAPER_MS = Date.UTC(2000, 0);

export function isPossiblePaper({ observedAtMs }: Paper, nowMs: number): boolean {
  return observedAtMs >= EARLIEST_PAPER_MS && observedAtMs <= nowMs + DRIFT_MS;
}

/** Each observer and time that a round's answers, start or finish stand under. */
export function papersOf({ round, answers }: Pick<RoundRecord, 'round' | 'answers'>): Paper[] {
  const stamps = [round.started, round.finished, ...answers.flatMap(liveConfirms).map(valueCredit)];
  const papers = stamps.flatMap((stamp) => stamp?.paper ?? []);
  return [
    ...new Map(
      papers.map((paper) => [`${paper.observedAtMs} ${paper.observedBy}`, paper]),
    ).values(),
  ];
}

export interface PaperOption {
  /** Printed beside its box, and typed to choose it. Options that are numbers have none. */
  key: string | undefined;
  value: Value;
}

export function optionsOf(check: Check): PaperOption[] {
  if (check.kind === 'status') {
    return [
      { key: '1', value: { status: 'ok' } },
      { key: '2', value: { status: 'fail' } },
    ];
  }
  if (check.kind !== 'choice') return [];
  const numbered = !check.options.some((option) => /^\d+$/.test(folded(option)));
  return check.options.map((choice, index) => ({
    key: numbered ? String(index + 1) : undefined,
    value: { choice },
  }));
}

function folded(text: string): string {
  return text.normalize('NFKC').trim().toLowerCase();
}

export type TypingFault = 'not_a_number' | 'ambiguous' | 'not_an_option' | 'no_photo';

/** The value that typed text stands for. Nothing typed is no answer. */
export function readTyped(
  check: Check,
  typed: string,
): Pick<Observation, 'value' | 'decimals'> | { fault: TypingFault } {
  const text = folded(typed);
  if (text === '') return { value: null };

  const option = optionsOf(check).find(
    ({ key, value }) =>
      key === text || Object.values(value ?? {}).some((name) => folded(name) === text),
  );
  if (option) return { value: option.value };
  if (text === UNAVAILABLE_KEYS.not_running) return { value: { unavailable: 'not_running' } };
  if (text === UNAVAILABLE_KEYS.cannot_read) return { value: { unavailable: 'cannot_read' } };
  if (check.kind === 'text') return { value: { text: typed.trim() } };
  if (check.kind !== 'reading')
    return { fault: check.kind === 'photo' ? 'no_photo' : 'not_an_option' };

  const [spelling, other] = spellingsOf(typed);
  if (spelling === undefined) return { fault: 'not_a_number' };
  if (other !== undefined) return { fault: 'ambiguous' };
  return { value: { reading: Number(spelling) }, decimals: decimalsOf(spelling) };
}
