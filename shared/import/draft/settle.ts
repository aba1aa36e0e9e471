import type * as z from 'zod';
import {
  type Check,
  type ChecklistContent,
  checklistContentSchema,
  MAX_LENGTHS,
  type Section,
} from '../../checklists/checklist.ts';
import { withFormula } from '../../checklists/formulas/slots.ts';
import { measureOf } from '../../checklists/value.ts';
import { measureFault } from '../../checks/measure.ts';
import { clip, filled } from '../texts.ts';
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
      return [[question.id, way]];
    }),
  );
}

/** Whether the supervisor types this way's values. Any other way's are the sheet's. */
export function isOwn(way: Way): boolean {
  return way.name.startsWith('own-');
}

/**
 * The way that was picked, though its fields may be blank yet. An answer can be older than the draft,
 * so the way that is offered now counts: its formula names today's checks, and its text is today's.
 */
export function wayPicked({ id, ways }: Question, settlements: Settlements): Way | undefined {
  const answer = settlements[id];
  const offered = answer && ways.find((way) => wayKey(way) === wayKey(answer));
  return offered && isOwn(offered) ? answer : offered;
}

function isBlank(way: Way, { code, ways }: Question): boolean {
  const isChoice = code === 'no-expected';
  if (way.name === 'own-choice') return (isChoice ? way.expected : way.options).length === 0;
  if (way.name === 'own-target') return way.normal.min === undefined;
  if (way.name !== 'own-limits') return false;
  // What the sheet gave is no answer, except where its states are taken for a unit.
  const given = isChoice ? undefined : ways.find((each) => each.name === 'own-limits');
  const isTyped = <Value>(value: Value, before: Value): boolean =>
    value !== undefined && value !== before;
  return !(
    isTyped(way.normal.min, given?.normal.min) ||
    isTyped(way.normal.max, given?.normal.max) ||
    isTyped(way.unit?.trim() || undefined, given?.unit)
  );
}

/** How a question is settled, if it is. A way with fields settles nothing until one has a value. */
export function wayChosen(question: Question, settlements: Settlements): Way | undefined {
  const way = wayPicked(question, settlements);
  return way && !isBlank(way, question) ? way : undefined;
}

/** The questions that this one stands for, each with the way that settles it. */
export function partsSettled(
  question: Question,
  settlements: Settlements,
): [Question, Way | undefined][] {
  const way = wayChosen(question, settlements);
  if (!way || !question.parts) return [[question, way]];
  return question.parts.map((part) => [
    part,
    wayChosen(part, way.name === 'own-each' ? way.ways : { [part.id]: way }),
  ]);
}

/** One that is settled part by part is open until its last part is settled. */
export function isOpen(question: Question, settlements: Settlements): boolean {
  return partsSettled(question, settlements).some(([, way]) => !way);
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
  for (const [question, way] of draft.questions.flatMap((each) =>
    partsSettled(each, settlements),
  )) {
    if (!way) continue;
    for (const id of question.sectionId ? [question.sectionId] : question.checkIds) {
      waysById.set(id, [...(waysById.get(id) ?? []), way]);
    }
  }
  const waysOf = ({ id }: { id: string }): Way[] => waysById.get(id) ?? [];
  const is = (item: { id: string }, name: Way['name']): boolean =>
    waysOf(item).some((way) => way.name === name);
  const sections = draft.sections
    .filter((section) => !is(section, 'remove'))
    .flatMap((section) => {
      const parts: Section[] = [{ ...waysOf(section).reduce(changeGuidance, section), checks: [] }];
      for (const check of section.checks.filter((each) => !is(each, 'remove'))) {
        const { id, label, secondLabel: secondTitle, instructions } = check;
        if (is(check, 'as-heading'))
          parts.push({
            id,
            title: clip(label, MAX_LENGTHS.title),
            secondTitle,
            instructions,
            checks: [],
          });
        else parts.at(-1)?.checks.push(waysOf(check).reduce<Check>(changeCheck, check));
      }
      return parts.filter(({ checks }) => checks.length > 0);
    });
  // Parsing also drops the sources, and the fields that a check's new kind does not have.
  return checklistContentSchema.safeParse({
    ...draft,
    sections,
  });
}

function changeGuidance<Item extends Pick<Check, 'appliesWhen' | 'instructions'>>(
  item: Item,
  way: Way,
): Item {
  if (way.name === 'as-instructions') {
    const instructions = filled([item.instructions, way.text]).join('\n');
    return { ...item, instructions: clip(instructions, MAX_LENGTHS.instructions) };
  }
  if (way.name === 'keep-password') return { ...item, [way.field]: way.text };
  if (way.name !== 'only-then') return item;
  return { ...item, appliesWhen: { ...item.appliesWhen, ...way.appliesWhen } };
}

function changeCheck(check: Check, way: Way): Check {
  if (way.name === 'as-formula') return withFormula(check, way.slot, way.formula);
  if ('normal' in way || 'critical' in way) return withLimits(check, way);
  if (way.name === 'own-choice') {
    const { options } = check.kind === 'choice' ? check : way;
    const expected = options.filter((option) => way.expected.includes(option));
    return { ...check, kind: 'choice', options, expected };
  }
  if (way.name === 'keep-code') return { ...check, equipmentCode: way.code };
  if (way.name === 'as-kind') return { ...check, kind: way.kind };
  if (way.name === 'expect' && check.kind === 'choice') {
    return { ...check, expected: check.options.filter((option) => option === way.option) };
  }
  return changeGuidance(check, way);
}

function withLimits(
  check: Check,
  way: Extract<Way, { normal: object } | { critical: object }>,
): Check {
  const measure = measureOf(check);
  const range = 'critical' in way ? way.critical : way.normal;
  const isCritical = 'critical' in way || ('isCritical' in way && way.isCritical);
  const isImpossible =
    !isCritical &&
    measureFault({ normal: range, possible: measure?.possible }) === 'normal_not_possible';
  return {
    ...check,
    ...(isImpossible && { possible: undefined }),
    kind: measure ? check.kind : 'reading',
    unit: (way.unit ?? measure?.unit)?.trim() || undefined,
    [isCritical ? 'critical' : 'normal']: range,
  } as Check;
}
