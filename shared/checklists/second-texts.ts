import {
  type Check,
  type ChecklistContent,
  type CheckOf,
  checksOf,
  type Section,
} from './checklist.ts';
import { SECOND_FIELDS, type Texts } from './localise.ts';

type Item = Texts & { options?: string[]; secondOptions?: string[] };

const FIELDS = new Set<string>([...Object.values(SECOND_FIELDS), 'secondOptions']);

export function hasSecondTexts(item: ChecklistContent | Section | Check): boolean {
  return Object.entries(item).some(([field, value]) => FIELDS.has(field) && value !== undefined);
}

/** Parts and locations are often codes, such as "L1", which need no second text. */
export function missingSecondTexts(item: Item): number {
  const texts = (['title', 'label', 'instructions', 'criticalInstruction'] as const).filter(
    (field) => item[field] && !item[SECOND_FIELDS[field]],
  );
  const options = item.options?.filter((_, index) => !item.secondOptions?.[index]?.trim()) ?? [];
  return texts.length + options.length;
}

export function itemsOf(content: ChecklistContent): (ChecklistContent | Section | Check)[] {
  return [content, ...content.sections, ...checksOf(content)];
}

export function countMissing(content: ChecklistContent): number {
  return itemsOf(content).reduce((sum, item) => sum + missingSecondTexts(item), 0);
}

export function withoutSecondLanguage({
  secondLanguage: _,
  ...content
}: ChecklistContent): ChecklistContent {
  const without = <Each extends object>(item: Each): Each =>
    Object.fromEntries(Object.entries(item).filter(([field]) => !FIELDS.has(field))) as Each;
  const sections = content.sections.map((section) => ({
    ...without(section),
    checks: section.checks.map(without),
  }));
  return { ...without(content), sections };
}

/** The second texts for a choice's edited options. Each follows its option when that moves or is retyped. */
export function secondOptionsFor(
  { options: before, secondOptions }: CheckOf<'choice'>,
  options: string[],
): string[] | undefined {
  const texts = options.map((option, index) => {
    const isRetyped = options.length === before.length && !options.includes(before[index] ?? '');
    const unmoved = isRetyped || before[index] === option;
    return secondOptions?.[unmoved ? index : before.indexOf(option)] ?? '';
  });
  return texts.some(Boolean) ? texts : undefined;
}
