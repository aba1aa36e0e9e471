import { liveConfirms } from '../answers/answer.ts';
import { valueCredit } from '../answers/credits.ts';
import type { Check } from '../checklists/checklist.ts';
import type { Value } from '../checklists/value.ts';
import { optionsOf } from '../checklists/value.ts';
import { type KindValue, rulesOf } from '../checks/kinds.ts';
import type { Parsed } from '../checks/rules.ts';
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
  value: KindValue;
}

export function paperOptions(check: Check): PaperOption[] {
  const options = optionsOf(check);
  const numbered = !options.some((value, index) =>
    spellings(check, value, index).some((name) => /^\d+$/.test(name)),
  );
  return options.map((value, index) => ({ key: numbered ? String(index + 1) : undefined, value }));
}

/** An option may be typed in either language, since the paper may be in the other one. */
function spellings(check: Check, option: KindValue, index: number): string[] {
  const second = 'secondOptions' in check ? check.secondOptions?.[index] : undefined;
  return [Object.values(option).join(), second ?? ''].map(folded);
}

function folded(text: string): string {
  return text.normalize('NFKC').trim().toLowerCase();
}

/** The value that typed text stands for. Nothing typed is no answer. */
export function readTyped(check: Check, typed: string): Parsed<Value> {
  const text = folded(typed);
  if (text === '') return { value: null };

  const option = paperOptions(check).find(
    ({ key, value }, index) => key === text || spellings(check, value, index).includes(text),
  );
  if (option) return { value: option.value };
  if (text === UNAVAILABLE_KEYS.not_running) return { value: { unavailable: 'not_running' } };
  if (text === UNAVAILABLE_KEYS.cannot_read) return { value: { unavailable: 'cannot_read' } };
  const { parse } = rulesOf(check);
  return typeof parse === 'function' ? parse(typed) : { fault: parse };
}
