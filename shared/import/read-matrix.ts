import type { DraftBuilder } from './draft-builder.ts';
import { MACHINE_COLUMNS, putOnMachine } from './equipment/machine-columns.ts';
import type { Matrix } from './find-matrix.ts';
import { isOnlyLimit } from './limits.ts';
import { logColumns } from './log-columns.ts';
import { isMarkedHeading, isNote, isRowNumber, marginRole } from './margins.ts';
import { readPrompt } from './prompts.ts';
import { type ReadCheck, readCheck } from './read-check.ts';
import { filled, joinNames, type Row, type Sheet } from './sheet.ts';
import { type Cells, unguardFormula, unreadDoubts } from './table-cells.ts';
import { namesMeasure } from './units.ts';

/** Each machine's row gives a section, with a check for every column. */
export function readMatrix(sheet: Sheet, matrix: Matrix, builder: DraftBuilder): void {
  const { header, checksAt, side: sideColumns } = matrix;
  const headerAt = sheet.rows.findIndex((row) => header.includes(row));
  const isHeader = ({ cells }: Row): boolean =>
    header.some((row) => row.cells.join() === cells.join());
  const hasCodes = sideColumns.includes('equipmentCode');
  const isFact = (at: number): boolean =>
    hasCodes && MACHINE_COLUMNS.some((column) => column === sideColumns[at]);
  const machineOn = ({ cells }: Row): Cells =>
    Object.fromEntries(sideColumns.map((column, at) => [column, unguardFormula(cells[at] ?? '')]));
  let heading: string | undefined;
  for (const [at, row] of sheet.rows.entries()) {
    const margin = marginRole(row.cells);
    const side = filled(row.cells.slice(0, checksAt));
    const machine = hasCodes ? machineOn(row) : {};
    const names = row.cells
      .slice(0, checksAt)
      .filter((cell, at) => !isRowNumber(cell) && !isFact(at));
    const name = joinNames(names) || machine.equipmentCode || joinNames(side);
    if (isHeader(row)) builder.mark(row, 'header');
    else if (margin) builder.mark(row, margin);
    else if (isNote(side[0] ?? '')) builder.addNote(row);
    else if (at < headerAt) builder.addTitle(row);
    else if (!name) builder.askUnread(row);
    else if (row.isBanner || (/[:：、】]/.test(name) && isMarkedHeading(name))) {
      heading = name;
      builder.mark(row, 'section');
    } else {
      builder.startSection({ title: joinNames([heading, name]) }, row.source);
      const checks = builder.addChecks(row, checksOn(row, matrix, sheet.pointMayGroup));
      putOnMachine(builder, row, machine, checks);
    }
  }
}

function checksOn(row: Row, { header, checksAt }: Matrix, pointMayGroup?: boolean): ReadCheck[] {
  return logColumns(header, row, checksAt - 1).map(({ group, item, index }) => {
    const label = joinNames([group, item.label]);
    const cell = row.cells[index] ?? '';
    // A machine's own limit can be printed in its cell. Anything else known is a past answer.
    const standard = isOnlyLimit(cell) ? cell : item.standard;
    const usualKind = namesMeasure(label) ? item.usualKind : 'status';
    const { check, doubts } = readCheck({ ...item, label, standard, usualKind, pointMayGroup });
    const unread = cell === standard || readPrompt(cell) ? [] : filled([cell]);
    return { check, doubts: [...doubts, ...unreadDoubts(unread)] };
  });
}
