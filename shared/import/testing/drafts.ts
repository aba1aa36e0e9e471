import { randomUUID } from 'node:crypto';
import { checkName } from '../../checklists/checklist.ts';
import { type Draft, type DraftCheck, draftSchema } from '../draft/draft.ts';
import { readSheets } from '../read-sheets.ts';
import type { ImportResult } from '../refusal.ts';
import { gridOf } from './grids.ts';

export function draftIn(result: ImportResult): Draft {
  if (result.outcome === 'refused') throw new Error(result.message);
  return draftSchema.parse(result.draft);
}

/** Rows are written as `gridOf` takes them. */
export function draftOf(rows: string[]): Draft {
  return draftIn(readSheets([gridOf(rows)], { title: 'Sample', newId: randomUUID }));
}

/** A line for each section, check and question, to compare with what a person would read. */
export function outline(draft: Draft): string[] {
  return [
    ...draft.sections.flatMap(({ title, checks }) => [`# ${title}`, ...checks.map(lineOf)]),
    ...draft.questions.map(({ source, code }) => `? ${source.row} ${code}`),
  ];
}

function lineOf(check: DraftCheck): string {
  const name = checkName(check);
  if (check.kind === 'choice')
    return `${name}: ${check.options.join('/')} = ${check.expected}`.trim();
  if (check.kind !== 'reading') return `${name}: ${check.kind}`;
  const range = check.normal && `${check.normal.min ?? ''}..${check.normal.max ?? ''}`;
  return [`${name}: reading`, range, check.unit].filter(Boolean).join(' ');
}
