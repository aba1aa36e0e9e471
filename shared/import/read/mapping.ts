import { MAX_CHECKS } from '../../checklists/checklist.ts';
import { withoutPasswords } from '../cells/passwords.ts';
import { DraftBuilder, subjectOf } from '../draft/builder.ts';
import type { Draft, SourceRow } from '../draft/draft.ts';
import { joinQuestions } from '../draft/join-questions.ts';
import { readFormulas } from '../draft/read-formulas.ts';
import { withdrawRepeatedIds } from '../draft/repeated-ids.ts';
import type { Mapping } from '../mapping/mapping.ts';
import { type Refusal, refusal } from '../refusal.ts';
import type { Row, Sheet } from '../sheet.ts';
import { clip } from '../texts.ts';
import { readXlsForm } from '../xlsform/read.ts';
import { partsOf, readParts } from './parts.ts';
import { readSchedules } from './schedules.ts';

const MAX_SHOWN_CELLS = 64;
const MAX_SHOWN_LENGTH = 200;

export interface ReadOptions {
  /** Used when the sheets give none. */
  title: string;
  newId: () => string;
}

/** The draft that a mapping makes of a file. It has no sections if the mapping gives no checks. */
export function readMapping(
  sheets: Sheet[],
  mapping: Mapping,
  options: ReadOptions,
): Draft | Refusal {
  const builder = new DraftBuilder(options.newId);
  if (mapping.isXlsForm) readXlsForm(sheets, builder, options.title);
  const parts = partsOf(sheets, mapping);
  const { isFrequencyTaken, schedules, frequency } = readSchedules(parts, builder);
  readParts(parts, builder, { title: options.title, isFrequencyTaken });
  if (builder.checkCount > MAX_CHECKS) return refusal('too-many-checks');
  const rows = sheets.flatMap((sheet) => accountFor(sheet, mapping, builder));
  dropBrokenConditions(builder);
  withdrawRepeatedIds(builder, options.newId);
  readFormulas(builder);

  const order = new Map(sheets.map((sheet, index) => [sheet.name, index]));
  const { secondTitle, secondLanguage } = builder.heading;
  return {
    title: clip(withoutPasswords(builder.heading.title ?? options.title), 200),
    secondTitle: secondTitle && clip(withoutPasswords(secondTitle), 200),
    secondLanguage,
    allowBulk: builder.heading.allowBulk,
    ...builder.advice,
    sections: builder.sections,
    rows,
    roundTimes: [...builder.roundTimes].sort(),
    ...(frequency && { frequency }),
    ...(schedules.length > 0 && { schedules }),
    questions: joinQuestions(
      builder.questions.toSorted(
        ({ source: a }, { source: b }) =>
          (order.get(a.sheet) ?? 0) - (order.get(b.sheet) ?? 0) || a.row - b.row,
      ),
      builder.sections,
    ),
    ...(builder.machines.size > 0 && { equipment: [...builder.machines.values()] }),
  };
}

/** A sheet's rows with what came of each. A sheet that gave nothing is asked about. */
function accountFor(sheet: Sheet, mapping: Mapping, builder: DraftBuilder): SourceRow[] {
  const [first] = sheet.rows;
  // An XLSForm's other sheets are not meant to give checks.
  const isOfForm = mapping.isXlsForm && builder.checkCount > 0;
  const isSkipped = isOfForm || mapping.skippedSheets.includes(sheet.name);
  const isUsed = builder.sections.some(({ checks }) =>
    checks.some(({ source }) => source.sheet === sheet.name),
  );
  if (first && !isUsed && !isSkipped) {
    const code = sheet.isHidden ? 'hidden-sheet' : 'unread-sheet';
    builder.ask({ code, text: sheet.name, ways: [] }, first.source);
  }
  const rows = sheet.isHidden && !isUsed ? sheet.rows.slice(0, 1) : sheet.rows;
  for (const { overflow, source } of isUsed ? rows : [])
    if (overflow) builder.ask({ code: 'unread-cell', text: overflow, ways: [] }, source);
  return rows.map((row: Row) => ({
    ...row.source,
    cells: row.cells.slice(0, MAX_SHOWN_CELLS).map((cell) => clip(cell, MAX_SHOWN_LENGTH)),
    role: builder.roleOf(row) ?? (isUsed || isSkipped ? 'unused' : 'question'),
  }));
}

/** A condition on a check that is not in the table would hide its own check for ever. */
function dropBrokenConditions(builder: DraftBuilder): void {
  const checks = builder.sections.flatMap((section) => section.checks);
  const ids = new Set(checks.map((check) => check.id));
  for (const item of [...builder.sections, ...checks]) {
    const { answer, ...rest } = item.appliesWhen ?? {};
    if (!answer || ids.has(answer.checkId)) continue;
    item.appliesWhen = rest.hours || rest.weekdays ? rest : undefined;
    builder.ask(
      { code: 'unread-cell', text: answer.checkId, ways: [] },
      item.source,
      subjectOf('label' in item ? [item] : []),
    );
  }
}
