import { MAX_CHECKS } from '../../checklists/checklist.ts';
import { withoutPasswords } from '../cells/passwords.ts';
import { DraftBuilder, subjectOf } from '../draft/builder.ts';
import type { Draft, SourceRow } from '../draft/draft.ts';
import { joinQuestions } from '../draft/join-questions.ts';
import { readFormulas } from '../draft/read-formulas.ts';
import { withdrawRepeatedIds } from '../draft/repeated-ids.ts';
import { type Line, linesOf } from '../mapping/lines.ts';
import type { Block, Mapping } from '../mapping/mapping.ts';
import { type Refusal, refusal } from '../refusal.ts';
import type { Row, Sheet } from '../sheet.ts';
import { clip, filled, joinNames } from '../texts.ts';
import { readXlsForm } from '../xlsform/read.ts';
import { BlockReader } from './block.ts';
import { Fields } from './fields.ts';
import { askUnreadFields, markRows } from './left-over.ts';
import { machinesIn } from './machines.ts';
import { readSchedules } from './schedules.ts';

const MAX_SHOWN_CELLS = 64;
const MAX_SHOWN_LENGTH = 200;
const UNNAMED_SHEET = /^(sheet|tabelle|hoja|工作表)? ?\d*$/i;

export interface ReadOptions {
  /** Used when the sheets give none. */
  title: string;
  newId: () => string;
}

interface Part {
  sheet: Sheet;
  block: Block;
  lines: Line[];
}

/** The draft that a mapping makes of a file. It has no sections if the mapping gives no checks. */
export function readMapping(
  sheets: Sheet[],
  mapping: Mapping,
  options: ReadOptions,
): Draft | Refusal {
  const builder = new DraftBuilder(options.newId);
  if (mapping.isXlsForm) readXlsForm(sheets, builder, options.title);
  if (builder.checkCount > MAX_CHECKS) return refusal('too-many-checks');
  const parts = mapping.blocks.flatMap((block): Part[] => {
    const sheet = sheets.find(({ name }) => name === block.sheet);
    const isRead = sheet && !mapping.skippedSheets.includes(sheet.name);
    const hasNames = new Fields(block).of('check').length > 0;
    return isRead && hasNames ? [{ sheet, block, lines: linesOf(sheet, block) }] : [];
  });
  const { isFrequencyTaken, schedules, frequency } = readSchedules(parts, builder);
  for (const part of parts) {
    const { sheet, block, lines } = part;
    const hasSiblings = parts.some((other) => other !== part && other.sheet === sheet);
    const defaultTitle =
      (hasSiblings && titleOf(part)) ||
      (UNNAMED_SHEET.test(sheet.name) ? options.title : sheet.name);
    builder.heading.secondLanguage ??= block.second?.language;
    const context = { builder, defaultTitle, isFrequencyTaken, pointMayGroup: sheet.pointMayGroup };
    const read = inOneSecondLanguage(block, builder);
    const machines = machinesIn(read, lines);
    if (block.runs === 'across') markRows(sheet, block, lines, builder);
    for (const machine of machines.length > 0 ? machines : [undefined]) {
      new BlockReader(read, { ...context, machine }).read(lines);
      builder.endSheet();
      if (builder.checkCount > MAX_CHECKS) return refusal('too-many-checks');
    }
    if (block.runs === 'down') markRows(sheet, block, lines, builder);
    askUnreadFields(read, lines, builder);
  }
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

/** The title nearest to a block's checks, which tells it from the others on its sheet. */
function titleOf({ sheet, block }: Part): string | undefined {
  const { area, runs, lines, fields } = block;
  const titles = sheet.rows
    .filter(({ source }) => (runs === 'down' ? lines : fields)[source.row - 1] === 'title')
    .map(({ cells }) => filled(cells.slice(area.left, area.right + 1)))
    .filter((texts) => texts.length === 1 && !/[:：]/.test(texts.join()));
  return joinNames(titles.at(-1) ?? []);
}

/** A checklist has one second language. The fields of a block in another are not read. */
function inOneSecondLanguage(block: Block, builder: DraftBuilder): Block {
  const { second } = block;
  if (!second || second.language === builder.heading.secondLanguage) return block;
  const fields = Object.entries(block.fields).filter(([at]) => !second.fields.includes(Number(at)));
  return { ...block, second: undefined, fields: Object.fromEntries(fields) };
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
