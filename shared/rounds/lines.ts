import { type Answer, blankAnswer } from '../answers/answer.ts';
import { contributionsOf } from '../answers/contributions.ts';
import { enteredOf, standingOf, type WorkedOn } from '../calculations/in-round.ts';
import { isFaulty } from '../checklists/formulas/lack.ts';
import { type Place, placesOf } from '../checklists/places.ts';
import type { RoundRecord } from './api.ts';
import { assessRound, type Gap } from './assess.ts';
import type { Oversight } from './oversight.ts';

/** One check of a round's record. */
export interface Line extends Place {
  /** The version that `check` is from: the one that it was answered on, or the first to have it. */
  checklistVersion: number;
  answer: Answer | undefined;
  /** Why it has no answer, if it needs none. */
  excuse: Exclude<Gap, 'unanswered'> | undefined;
  /** For a derived check. Its `answer` is then as `standingOf` gives it. */
  worked?: WorkedOn;
}

function answersOf({ answers }: RoundRecord): Map<string, Answer> {
  return new Map(answers.map((answer) => [answer.checkId, answer]));
}

export function assessRecord(record: RoundRecord): ReturnType<typeof assessRound> {
  const answers = answersOf(record);
  return assessRound({
    ...record,
    valueOf: (checkId) => answers.get(checkId)?.value ?? null,
    isAbnormal: (checkId) => isAbnormal({ answer: answers.get(checkId) }),
    enteredFor: (checkId) => enteredOf(answers.get(checkId)),
  });
}

/** Every check of every version that the round was walked on, section by section. */
export function linesOf(record: RoundRecord): Line[][] {
  const answers = answersOf(record);
  const { gaps, worked: derived } = assessRecord(record);
  const lines = new Map<string, Line>();
  for (const checklist of record.checklists) {
    const checklistVersion = checklist.version;
    for (const place of placesOf(checklist)) {
      const { check } = place;
      const answer = answers.get(check.id);
      const line = lines.get(check.id);
      const gap = gaps.get(check.id);
      const excuse = gap === 'unanswered' ? undefined : gap;
      if (!line) lines.set(check.id, { ...place, checklistVersion, answer, excuse });
      else if (answer?.standing.at(-1)?.checklistVersion === checklistVersion) {
        lines.set(check.id, { ...line, check, checklistVersion });
      }
    }
  }

  for (const [id, worked] of derived) {
    const { check, checklistVersion, value } = worked;
    const line = lines.get(id) as Line;
    const standing = standingOf(worked, (sourceId) => answers.get(sourceId)?.standing ?? []);
    const stored = line.answer ?? blankAnswer(record.round.id, id);
    const answer = standing.length > 0 ? { ...stored, value, standing } : undefined;
    lines.set(id, { ...line, check, checklistVersion, answer, worked });
  }

  const sections = new Map<string, Line[]>();
  for (const line of lines.values()) {
    const section = sections.get(line.section.id) ?? [];
    section.push(line);
    sections.set(line.section.id, section);
  }
  return [...sections.values()];
}

export function isAnswered({ answer }: Line): boolean {
  return (answer?.value ?? null) !== null;
}

export function isUnanswered(line: Line): boolean {
  return !isAnswered(line) && !line.excuse && !line.worked?.lack;
}

export function isAbnormal({ answer }: Pick<Line, 'answer'>): boolean {
  return answer?.standing.some(({ abnormal }) => abnormal) ?? false;
}

export function inConflict({ answer }: Line): boolean {
  return (answer?.conflicts.length ?? 0) > 0;
}

export function changedAfter({ answer }: Line, seq = Infinity): boolean {
  return !!answer && [...answer.standing, ...answer.conflicts].some((each) => each.seq > seq);
}

/** What was found or said, as against what is missing or in doubt. A whole round can be those. */
export function standsOut(line: Line, { review }: Oversight): boolean {
  const { value = null, standing = [] } = line.answer ?? {};
  return (
    (value !== null && 'unavailable' in value && value.unavailable === 'cannot_read') ||
    isFaulty(line.worked?.lack ?? line.worked?.limitLack) ||
    contributionsOf(standing).some(({ note, credit }) => note || credit.reason) ||
    isAbnormal(line) ||
    inConflict(line) ||
    changedAfter(line, review?.throughSeq)
  );
}

/** Whether a supervisor should look at it. A gap counts once the round is finished. */
export function needsAttention(
  line: Line,
  { round, oversight }: Pick<RoundRecord, 'round' | 'oversight'>,
): boolean {
  const doubted = contributionsOf(line.answer?.standing ?? []).some(
    ({ credit: { flags = [], by } }) =>
      flags.includes('clock') ||
      flags.includes('disabled_operator') ||
      (flags.includes('unverified') && oversight.unvouched.some(({ id }) => id === by.id)),
  );
  return doubted || standsOut(line, oversight) || (!!round.finished && isUnanswered(line));
}
