import type { ScheduleInput } from '../../../shared/schedules/api.ts';
import { defaultName } from '../../../shared/schedules/repeat-text.ts';
import { LANGUAGES } from '../../../shared/words/languages.ts';
import { wordsIn } from '../../core/words.ts';
import type { ScheduleRow } from './tables.ts';

/** A name that was made from a repeat follows it, in the language in which it was made. */
export function withCurrentName(input: ScheduleInput, row: ScheduleRow | undefined): ScheduleInput {
  const { name, repeat } = input.plan;
  const soNamed = row?.edits.filter(({ plan }) => plan.name === name) ?? [];
  const t = LANGUAGES.map((language) => wordsIn(language)).find((words) =>
    soNamed.some(({ plan }) => defaultName(words, plan.repeat) === name),
  );
  return t ? { ...input, plan: { ...input.plan, name: defaultName(t, repeat) } } : input;
}
