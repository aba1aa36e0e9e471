import type { Reading } from '../../../shared/import/again/next-import.ts';
import type { Recalled } from '../../../shared/import/again/recall.ts';
import type { Draft } from '../../../shared/import/draft/draft.ts';
import { isOpen, settle } from '../../../shared/import/draft/settle.ts';
import { reviewLines } from './print-equipment.ts';
import type { Destination, Published } from './publish.ts';

export const HOW_TO_POINT =
  'No checks were found. Open the file in the console and point at them. Or write a mapping with --save-mapping, put the column of checks in it, like "columns": {"B": "check"}, and pass it with --mapping.';

/** The draft as its answers leave it, with only the questions that are still open. */
export function settledDraft({ draft, settlements }: Reading): Draft {
  const questions = draft.questions.filter((question) => isOpen(question, settlements));
  const settled = Object.keys(settlements).length > 0 && settle(draft, settlements).data;
  if (!settled) return { ...draft, questions };
  const all = [...draft.sections, ...draft.sections.flatMap(({ checks }) => checks)];
  const sources = new Map(all.map(({ id, source }) => [id, source]));
  const sections = settled.sections.map((section) => ({
    ...section,
    source: sources.get(section.id),
    checks: section.checks.map((check) => ({ ...check, source: sources.get(check.id) })),
  }));
  return { ...draft, sections, questions } as Draft;
}

export function recalledLines({ guessed, copies }: Recalled): string[] {
  return [
    ...(guessed > 0 ? [`New rows and columns, which were guessed: ${guessed}.`] : []),
    ...copies.map((name) => `The new worksheet "${name}" repeats another, and was not read.`),
  ];
}

export function recognisedLines({ from, targetId, checklists }: Destination): string[] {
  if (!from) return [];
  const title = checklists.find(({ id }) => id === from.checklistId)?.title;
  if (!from.recalled)
    return [`This file does not fit the mapping of "${title}", so it was guessed afresh.`];
  return [
    targetId
      ? `Read as last time for "${title}". For a checklist of its own, add --new TITLE.`
      : `Read with the mapping and answers of "${title}", as a new checklist.`,
    ...recalledLines(from.recalled),
  ];
}

export function publishedLines(published: Published): string[] {
  const { title, version, isNewVersion, hasOtherChanges, review, unreached } = published;
  const stays = `"${title}" stays at version ${version}.`;
  if (!isNewVersion && !hasOtherChanges) return [`Nothing has changed. ${stays}`];
  return [
    isNewVersion
      ? `"${title}" is published as version ${version}.`
      : `Its schedules or equipment are saved. ${stays}`,
    ...reviewLines(review),
    ...(unreached.length > 0 ? ['No window of its schedules ever asks these checks:'] : []),
    ...unreached.map(({ section, name }) => `  ${section} · ${name}`),
  ];
}
