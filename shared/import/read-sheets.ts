import { MAX_CHECKS } from '../checklists/checklist.ts';
import { roundStarts } from './clipboard-lines.ts';
import type { Draft, SourceRow } from './draft.ts';
import { DraftBuilder, subjectOf } from './draft-builder.ts';
import { findLog, type Log } from './find-log.ts';
import { findMatrix } from './find-matrix.ts';
import { findHeader, type Header } from './header.ts';
import { withoutPasswords } from './passwords.ts';
import { ClipboardReader } from './read-clipboard.ts';
import { readFormulas } from './read-formulas.ts';
import { readLog } from './read-log.ts';
import { readMatrix } from './read-matrix.ts';
import { TableReader } from './read-table.ts';
import { type ImportResult, MAX_FILLED_ROWS, refusal } from './refusal.ts';
import { withdrawRepeatedIds } from './repeated-ids.ts';
import { takeSchedules } from './schedules/table.ts';
import { clip, filled, type Row, type Sheet } from './sheet.ts';

const MAX_SHOWN_CELLS = 64;
const MAX_SHOWN_LENGTH = 200;
const UNNAMED_SHEET = /^(sheet|tabelle|工作表)? ?\d*$/i;

export interface ReadOptions {
  /** Used when the sheets give none. */
  title: string;
  newId: () => string;
}

/** One draft from all the sheets, each read by its own layout. */
export function readSheets(all: Sheet[], options: ReadOptions): ImportResult {
  const sheets = all
    .filter((sheet) => sheet.rows.length > 0)
    .map((sheet) => (sheet.isHidden ? { ...sheet, rows: sheet.rows.slice(0, 1) } : sheet));
  const rows = sheets.flatMap((sheet) => sheet.rows);
  if (rows.length === 0) return refusal('empty');
  if (rows.length > MAX_FILLED_ROWS) return refusal('too-many-rows');

  const builder = new DraftBuilder(options.newId);
  const { sheets: unscheduled, schedules, frequency } = takeSchedules(sheets, builder);
  for (const sheet of unscheduled) {
    const before = { count: builder.checkCount, heading: { ...builder.heading } };
    if (!sheet.isHidden)
      readSheet(sheet, builder, UNNAMED_SHEET.test(sheet.name) ? options.title : sheet.name);
    builder.endSheet();
    if (builder.checkCount > MAX_CHECKS) return refusal('too-many-checks');
    if (builder.checkCount > before.count || !sheet.rows[0]) continue;
    builder.heading = before.heading;
    const code = sheet.isHidden ? 'hidden-sheet' : 'unread-sheet';
    builder.ask({ code, text: sheet.name, ways: [] }, sheet.rows[0].source);
    for (const row of sheet.rows) builder.mark(row, 'question');
  }
  if (builder.checkCount === 0) {
    const hidden = sheets.filter(({ isHidden }) => isHidden).map(({ name }) => name);
    return hidden.length > 0 ? refusal('only-hidden', hidden.join(', ')) : refusal('no-checks');
  }
  const hasUnread = new Set(
    builder.questions.filter(({ code }) => code === 'unread-cell').map(({ source }) => source),
  );
  for (const { overflow, source } of rows) {
    if (overflow && !hasUnread.has(source))
      builder.ask({ code: 'unread-cell', text: overflow, ways: [] }, source);
  }
  dropBrokenConditions(builder);
  withdrawRepeatedIds(builder, options.newId);
  readFormulas(builder);

  const order = new Map(sheets.map((sheet, index) => [sheet.name, index]));
  const { secondTitle, secondLanguage } = builder.heading;
  const draft: Draft = {
    title: clip(withoutPasswords(builder.heading.title ?? options.title), 200),
    secondTitle: secondTitle && clip(withoutPasswords(secondTitle), 200),
    secondLanguage,
    allowBulk: builder.heading.allowBulk,
    ...builder.advice,
    sections: builder.sections,
    rows: rows.map((row) => shown(row, builder)),
    roundTimes: [...builder.roundTimes].sort(),
    ...(frequency && { frequency }),
    ...(schedules.length > 0 && { schedules }),
    questions: builder.questions.toSorted(
      ({ source: a }, { source: b }) =>
        (order.get(a.sheet) ?? 0) - (order.get(b.sheet) ?? 0) || a.row - b.row,
    ),
    ...(builder.machines.size > 0 && { equipment: [...builder.machines.values()] }),
  };
  return { outcome: 'drafted', draft };
}

function readSheet(sheet: Sheet, builder: DraftBuilder, defaultTitle: string): void {
  const header = findHeader(sheet.rows);
  const log = findLog(sheet);
  const matrix = findMatrix(sheet);
  if (log && !(header && listsChecks(header, log))) readLog(sheet, log, builder, defaultTitle);
  else if (matrix) readMatrix(sheet, matrix, builder);
  else if (header && !isClipboardTop(header)) {
    for (const table of tablesAcross(sheet, header)) {
      new TableReader(table.sheet, table.header, builder, defaultTitle).read();
    }
  } else {
    const reader = new ClipboardReader(sheet, builder);
    if (reader.looksLikeRound()) reader.read(defaultTitle);
  }
}

/** "Item | 08:00 | 16:00" says no more than a clipboard sheet's row of times. */
function isClipboardTop({ columns, rows, unused }: Header): boolean {
  const isBare = Object.keys(columns).every((column) => column === 'check' || column === 'number');
  return isBare && unused.length === 0 && rows.some(roundStarts);
}

/** To save paper, a table often goes on beside itself, under the same header again. */
function tablesAcross(sheet: Sheet, header: Header): { sheet: Sheet; header: Header }[] {
  const { titles, columns, at } = header;
  const width = titles.indexOf(titles[columns.check] ?? '', columns.check + 1) - columns.check;
  const cut = titles.findIndex(Boolean) + width;
  if (width < 2) return [{ sheet, header }];
  const left = sheet.rows.map((row, index) =>
    index < at ? row : { ...row, cells: row.cells.slice(0, cut) },
  );
  const right = sheet.rows.slice(at).map((row) => ({ ...row, cells: row.cells.slice(cut) }));
  const halves = [left, right].map((rows) => ({
    ...sheet,
    rows: rows.filter(({ cells }) => cells.some(Boolean)),
  }));
  const tables = halves.flatMap((half) => {
    const own = findHeader(half.rows);
    return own ? [tablesAcross(half, own)] : [];
  });
  return tables.length === halves.length ? tables.flat() : [{ sheet, header }];
}

/** A log's corner cell often says "Item" too, but under it are times and not names. */
function listsChecks({ columns }: Header, log: Log): boolean {
  if (columns.kind !== undefined) return true;
  const names = filled([...log.rounds.keys()].map((row) => row.cells[columns.check]));
  return (
    columns.check !== log.column && new Set(names.filter((name) => /\p{L}{2}/u.test(name))).size > 1
  );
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

function shown(row: Row, builder: DraftBuilder): SourceRow {
  return {
    ...row.source,
    cells: row.cells.slice(0, MAX_SHOWN_CELLS).map((cell) => clip(cell, MAX_SHOWN_LENGTH)),
    role: builder.roles.get(row.source) ?? 'question',
  };
}
