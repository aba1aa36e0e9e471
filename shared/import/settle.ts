import type * as z from 'zod';
import {
  type Check,
  type ChecklistContent,
  checklistContentSchema,
} from '../checklists/checklist.ts';
import { withFormula } from '../checklists/formulas/slots.ts';
import type { Draft, Question, QuestionCode, Settlements, Way } from './draft.ts';

/** Equal for ways that mean the same in different questions, such as "expect Yes". */
export function wayKey(way: Way): string {
  if (way.name === 'expect') return `expect:${way.option.toLowerCase()}`;
  if (way.name === 'as-formula') return `as-formula:${way.text}`;
  return way.name === 'as-kind' ? `as-kind:${way.kind}` : way.name;
}

/** Settles every question of one code that offers a way like this one, each with its own values. */
export function settleAlike(questions: Question[], code: QuestionCode, chosen: Way): Settlements {
  return Object.fromEntries(
    questions.flatMap((question) => {
      const way = question.ways.find((offered) => wayKey(offered) === wayKey(chosen));
      if (question.code !== code || !way) return [];
      return [[question.id, way.name === 'own-limits' ? chosen : way]];
    }),
  );
}

/** Whether the supervisor types this way's values. Any other way's are the sheet's. */
export function isOwn(way: Way): boolean {
  return way.name.startsWith('own-');
}

/**
 * How a question is settled, if it is. An answer can be older than the draft, so the way that is
 * offered now counts: its formula names today's checks, and its text is today's.
 */
export function wayChosen({ id, ways }: Question, settlements: Settlements): Way | undefined {
  const answer = settlements[id];
  const offered = answer && ways.find((way) => wayKey(way) === wayKey(answer));
  return offered && isOwn(offered) ? answer : offered;
}

/**
 * The checklist to publish. An unsettled question changes nothing: no limit, no expected answer,
 * no password. Fails when the settlements leave no valid checklist, as when all checks are removed.
 */
export function settle(
  draft: Draft,
  settlements: Settlements = {},
): z.ZodSafeParseResult<ChecklistContent> {
  const waysById = new Map<string, Way[]>();
  for (const question of draft.questions) {
    const way = wayChosen(question, settlements);
    if (!way) continue;
    for (const id of question.sectionId ? [question.sectionId] : question.checkIds) {
      waysById.set(id, [...(waysById.get(id) ?? []), way]);
    }
  }
  const waysOf = ({ id }: { id: string }): Way[] => waysById.get(id) ?? [];
  const isKept = (item: { id: string }): boolean =>
    !waysOf(item).some((way) => way.name === 'remove');
  const sections = draft.sections.map((section) => ({
    ...waysOf(section).reduce(changeGuidance, section),
    checks: section.checks
      .filter((check) => isKept(section) && isKept(check))
      .map((check) => waysOf(check).reduce<Check>(changeCheck, check)),
  }));
  // Parsing also drops the sources, and the fields that a check's new kind does not have.
  return checklistContentSchema.safeParse({
    ...draft,
    sections: sections.filter((section) => section.checks.length > 0),
  });
}

function changeGuidance<Item extends Pick<Check, 'appliesWhen'>>(item: Item, way: Way): Item {
  if (way.name === 'keep-password') return { ...item, [way.field]: way.text };
  if (way.name !== 'only-then') return item;
  return { ...item, appliesWhen: { ...item.appliesWhen, ...way.appliesWhen } };
}

function changeCheck(check: Check, way: Way): Check {
  if (way.name === 'as-formula') return withFormula(check, way.slot, way.formula);
  if ('normal' in way) return { ...check, normal: way.normal } as Check;
  if (way.name === 'keep-code') return { ...check, equipmentCode: way.code };
  if (way.name === 'as-kind') return { ...check, kind: way.kind };
  if (way.name === 'expect' && check.kind === 'choice') {
    return { ...check, expected: check.options.filter((option) => option === way.option) };
  }
  return changeGuidance(check, way);
}
