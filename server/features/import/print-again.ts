import { randomUUID } from 'node:crypto';
import {
  type Check,
  type ChecklistContent,
  checkName,
  checksOf,
} from '../../../shared/checklists/checklist.ts';
import { withMends } from '../../../shared/import/again/mends.ts';
import {
  itemsOf,
  nextImport,
  type Previous,
  type Reading,
} from '../../../shared/import/again/next-import.ts';
import { previewOf } from '../../../shared/import/again/preview.ts';
import type { Recalled } from '../../../shared/import/again/recall.ts';
import type { Draft } from '../../../shared/import/draft/draft.ts';
import { isOpen, settle } from '../../../shared/import/draft/settle.ts';
import { describe } from './print-draft.ts';
import { reviewLines } from './print-equipment.ts';
import type { Destination, Published } from './publish.ts';

export const HOW_TO_POINT =
  'No checks were found. Open the file in the console and point at them. Or write a mapping with --save-mapping, put the column of checks in it, like "columns": {"B": "check"}, and pass it with --mapping.';

/** What publishing would give, with only the questions that are still open, and what to say of it. */
export function toPublish(
  reading: Reading,
  previous?: Previous,
): { draft: Draft; notes: string[] } {
  const { draft, settlements, mends } = reading;
  const questions = draft.questions.filter((question) => isOpen(question, settlements));
  const settled = settle(draft, settlements).data;
  if (!settled) return { draft: { ...draft, questions }, notes: [] };
  const next = nextImport(reading, settled, previous, randomUUID);
  const preview = previewOf(draft, settled, next, withMends(next.content, mends));
  const all = preview.draft.sections.flatMap((section) => [section, ...section.checks]);
  const sources = new Map(all.map(({ id, source }) => [id, source]));
  const sections = preview.content.sections.map((section) => ({
    ...section,
    source: sources.get(section.id),
    checks: section.checks.map((check) => ({ ...check, source: sources.get(check.id) })),
  }));
  const published = itemsOf(preview.content);
  const earlier = checksOf(preview.draft).filter(({ id }) => preview.earlier.has(id));
  const notes = [
    ...listed(
      'Not as in the sheet, because of earlier edits or answers:',
      earlier.filter(({ id }) => published.has(id)).map(checkName),
    ),
    ...listed(
      'In the sheet, but deleted in the editor:',
      earlier.filter(({ id }) => !published.has(id)).map(checkName),
    ),
    ...listed(
      'The sheet has changed here. The old value stays until the question is answered:',
      checkLines(next.content, next.held),
    ),
    ...listed(
      'Removed, and with them what was set in ShiftCheck:',
      checkLines(previous?.content ?? settled, next.lost),
    ),
  ];
  const { title, secondTitle, secondLanguage } = preview.content;
  return {
    draft: { ...draft, title, secondTitle, secondLanguage, sections, questions } as Draft,
    notes,
  };
}

function listed(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : [];
}

function checkLines({ sections }: ChecklistContent, checks: Check[] = []): string[] {
  const ids = new Set(checks.map(({ id }) => id));
  return sections.flatMap((section) =>
    section.checks
      .filter(({ id }) => ids.has(id))
      .map((check) => `${section.title} · ${checkName(check)} [${describe(section, check)}]`),
  );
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
