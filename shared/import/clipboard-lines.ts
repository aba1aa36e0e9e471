import { valuesOf } from '../checks/numbers.ts';
import { oneLine } from '../checks/plain.ts';
import { firstTexts, type RoundCells, type RoundStart, roundsOf } from './answer-cells.ts';
import { isOnlyLimit } from './limits.ts';
import { isRowNumber, marginRole } from './margins.ts';
import { isBarePrompt, isBlankMark, readPrompt } from './prompts.ts';
import { distinct, filled, type Row } from './sheet.ts';
import { isShiftName, timesOf } from './times.ts';
import { unitOf } from './units.ts';

/** A row of a clipboard sheet, cut into what names the check and what is filled in. */
export interface Line {
  row: Row;
  /** Text to the left of the labels' column. */
  group?: string;
  label?: string;
  isNumbered: boolean;
  unit?: string;
  standard?: string;
  /** Other text between the label and the answers. */
  aside: string[];
  rounds: RoundCells[];
  prompts: string[];
  /** Text to the right of the last round. With no rounds, figures: they may be limits. */
  stray: string[];
}

/** Where each round's columns start, if this row has round times or shifts across it. */
export function roundStarts(row: Row): RoundStart[] | undefined {
  const times = timesOf(row.cells);
  const starts = row.cells.flatMap((cell, index) =>
    times[index] || isShiftName(cell) ? [{ index, time: times[index] }] : [],
  );
  const isTitled =
    /^(time|round|时间|巡检时间)/i.test(filled(row.cells)[0] ?? '') && starts[0]?.time;
  const names = distinct(filled(starts.map(({ index }) => row.cells[index])));
  return (names.length > 1 || isTitled) && (starts[0]?.index ?? 0) > 0 ? starts : undefined;
}

export function toLines(rows: Row[]): Line[] {
  const body = rows.filter((row) => !marginRole(row.cells) && !roundStarts(row));
  let starts = rows.map(roundStarts).find(Boolean);
  const labelAt = labelColumn(body, starts?.[0]?.index);
  return rows.map((row) => {
    starts = roundStarts(row) ?? starts;
    return toLine(row, labelAt, starts);
  });
}

/** The column with the most different names in it, and the leftmost of near equals. */
function labelColumn(rows: Row[], answersAt = 6): number {
  const counts = Array.from(
    { length: answersAt },
    (_, index) => distinct(filled(rows.map((row) => row.cells[index])).filter(isName)).length,
  );
  const most = Math.max(...counts);
  return counts.findIndex((count) => count >= most * 0.7);
}

function toLine(row: Row, labelAt: number, starts: RoundStart[] | undefined): Line {
  const left = filled(row.cells.slice(0, labelAt));
  const answersAt = starts?.[0]?.index ?? labelAt + 1;
  const between = filled(row.cells.slice(labelAt + 1, answersAt)).filter(
    (cell) => !isBlankMark(cell),
  );
  const rounds = starts
    ? roundsOf(row, starts)
    : [{ texts: filled(row.cells.slice(answersAt)).filter((cell) => !isBlankMark(cell)) }];
  const [first, second] = starts ?? [];
  const end = first && (starts?.at(-1)?.index ?? 0) + (second ? second.index - first.index : 2);
  const label = row.cells[labelAt];
  const printed = firstTexts(rounds).filter((text) => text !== label);
  const standard = [...between, ...printed].find(isOnlyLimit);
  const unit = between.find(unitOf);
  const aside = between.filter((cell) => cell !== standard && cell !== unit && cell !== label);
  const asked = firstTexts(rounds).filter(
    (text) => text !== standard && (starts || text !== label),
  );
  // Past readings down a row are one prompt, and beside a unit they are none.
  const figures = asked.filter((text) => valuesOf(text).length > 0);
  const [pastReading] = figures;
  const words = asked.filter((text) => valuesOf(text).length === 0);
  const prompts = words.length === 0 && pastReading ? [pastReading] : words;
  const isStated = (cell: string): boolean =>
    prompts.length === 0 && readPrompt(cell) !== undefined;
  return {
    row,
    group:
      left
        .filter((cell) => !isRowNumber(cell))
        .map(oneLine)
        .join(' · ') || undefined,
    label: label ? oneLine(label) : undefined,
    isNumbered: left.some(isRowNumber),
    unit: unit && unitOf(unit),
    standard,
    aside: aside.filter((cell) => !isStated(cell)),
    rounds,
    prompts: [...prompts, ...aside.filter(isStated)],
    stray: distinct(end === undefined ? figures : filled(row.cells.slice(end))),
  };
}

export function asksSomething(line: Line): boolean {
  return line.prompts.length > 0 || Boolean(line.unit ?? line.standard);
}

/** Words of the site's own, rather than a number, a limit or a bare prompt such as "OK". */
export function isName(cell: string): boolean {
  return (
    valuesOf(cell).length === 0 && !isRowNumber(cell) && !isOnlyLimit(cell) && !isBarePrompt(cell)
  );
}
