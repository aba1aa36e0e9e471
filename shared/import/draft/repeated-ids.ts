import { type DraftBuilder, subjectOf } from './builder.ts';

/**
 * A copied row brings its id along, and the copy may be above the original. So every such row gets
 * a new id and a question, and `keepIds` finds the original by its name. Conditions go on naming
 * the repeated id, which the original then has again.
 */
export function withdrawRepeatedIds(builder: DraftBuilder, newId: () => string): void {
  const { copiedIds, sections, questions } = builder;
  const replacements = new Map([...copiedIds.values()].map((id) => [id, newId()]));
  const replaced = (id: string): string => replacements.get(id) ?? id;
  for (const question of questions) {
    question.checkIds = question.checkIds.map(replaced);
    question.sectionId &&= replaced(question.sectionId);
  }
  for (const item of sections.flatMap((section) => [section, ...section.checks])) {
    const repeated = replacements.has(item.id) ? item.id : copiedIds.get(item.id);
    if (!repeated) continue;
    item.id = replaced(item.id);
    const subject =
      'label' in item ? subjectOf([item]) : { name: item.title, checkIds: [], sectionId: item.id };
    builder.ask({ code: 'repeated-id', text: repeated, ways: [] }, item.source, subject);
  }
}
