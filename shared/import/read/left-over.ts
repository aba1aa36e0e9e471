import { oneLine } from '../../checks/plain.ts';
import { marginRole } from '../cells/margins.ts';
import type { DraftBuilder } from '../draft/builder.ts';
import type { RowRole } from '../draft/draft.ts';
import { filledFields, type Line, sourceAt } from '../mapping/lines.ts';
import type { Block, FieldRole } from '../mapping/mapping.ts';
import { isCheckRole, isHeaderRole, roleOfLine } from '../mapping/mapping.ts';
import type { Row, Sheet } from '../sheet.ts';
import { distinct, filled } from '../texts.ts';
import { Fields } from './fields.ts';
import { roundsUnder } from './rounds.ts';

// No filled row goes without being shown: what gave no check is marked as what it was taken for.

/** One question for all the fields of a block that have no role. */
export function askUnreadFields(block: Block, lines: Line[], builder: DraftBuilder): void {
  const fields = new Fields(block);
  const read = lines
    .filter(
      (line) =>
        roleOfLine(block, line.index) === 'header' || isCheckRole(roleOfLine(block, line.index)),
    )
    .map((line) => ({ ...line, cells: fields.unmerged(line) }));
  const unread = filledFields(read)
    .filter((field) => !block.fields[field] && !block.pointed?.fields.includes(field))
    .map((field) => ({ field, line: read.find(({ cells }) => cells[field]) as Line }));
  const [first] = unread;
  if (!first) return;
  const titles = distinct(unread.map(({ field, line }) => oneLine(line.cells[field] ?? '')));
  const text = titles.join(' | ');
  // A workbook often has one form on many sheets.
  if (
    builder.questions.some(({ code, params }) => code === 'unread-column' && params.text === text)
  )
    return;
  builder.ask(
    { code: 'unread-column', text, ways: [] },
    sourceAt(block, first.line.index, first.field),
  );
}

const ACROSS: Partial<Record<FieldRole, RowRole>> = {
  result: 'times',
  prompt: 'times',
  machine: 'comment',
  machineGroup: 'section',
  instructions: 'instruction',
};

/** Marks the rows of a block that its lines have not. */
export function markRows(sheet: Sheet, block: Block, lines: Line[], builder: DraftBuilder): void {
  const { area, runs } = block;
  const fields = new Fields(block);
  const byIndex = new Map(lines.map((line) => [line.index, line]));
  for (const whole of sheet.rows) {
    const index = whole.source.row - 1;
    if (index < area.top || index > area.bottom) continue;
    const row = { ...whole, cells: whole.cells.slice(area.left, area.right + 1) };
    if (filled(row.cells).length === 0) continue;
    const line = byIndex.get(index);
    const role = runs === 'down' ? block.lines[index] : block.fields[index];
    if (role === 'skip') builder.mark(row, marginRole(row.cells) ?? 'comment');
    else if (runs === 'across') markField(row, block.fields[index], builder);
    else if (role === 'continued') builder.mark(row, 'instruction');
    else if (line && isHeaderRole(roleOfLine(block, index))) {
      const rounds = roundsUnder([line], fields.of('prompt', 'result'));
      const isTimes = rounds.filter(({ time }) => time).length * 2 > filled(row.cells).length;
      builder.mark(row, isTimes ? 'times' : 'header');
    }
  }
}

function markField(row: Row, role: FieldRole | undefined, builder: DraftBuilder): void {
  if (role === 'title') builder.addTitle(row);
  else if (role) builder.mark(row, ACROSS[role] ?? 'header');
}
