import type { Language } from '../words/languages.ts';
import type { ChecklistContent } from './checklist.ts';

/** The field that holds each text in the second language. A choice also has `secondOptions`. */
export const SECOND_FIELDS = {
  title: 'secondTitle',
  label: 'secondLabel',
  part: 'secondPart',
  location: 'secondLocation',
  instructions: 'secondInstructions',
  criticalInstruction: 'secondCriticalInstruction',
} as const;
export type FirstField = keyof typeof SECOND_FIELDS;
export type SecondField = (typeof SECOND_FIELDS)[FirstField];
export type Texts = Partial<Record<FirstField | SecondField, string>>;

export const TEXT_PAIRS = Object.entries(SECOND_FIELDS) as [FirstField, SecondField][];

/** The first text moves to the second's field, where a search still finds it. */
function swapped<Item extends Texts>(item: Item): Item {
  const copy: Texts = { ...item };
  for (const [first, second] of TEXT_PAIRS) {
    if (item[second]) [copy[first], copy[second]] = [item[second], item[first]];
  }
  return copy as Item;
}

const copies = new WeakMap<ChecklistContent, ChecklistContent>();

/**
 * A checklist as a reader of `language` sees it: in its second language where it has the text, and
 * otherwise in its first. Ids, options and conditions are unchanged, so answers are the same in
 * both. The copy is made once and is only for showing: never store or publish it.
 */
export function localise<Content extends ChecklistContent>(
  content: Content,
  language: Language,
): Content {
  if (content.secondLanguage !== language) return content;
  const copy = copies.get(content) ?? {
    ...swapped(content),
    sections: content.sections.map((section) => ({
      ...swapped(section),
      checks: section.checks.map((check) => ({
        ...swapped(check),
        inSecondLanguage: true as const,
      })),
    })),
  };
  copies.set(content, copy);
  return copy as Content;
}
