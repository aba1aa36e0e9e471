import { isName, isNumber, mostly } from '../guess/shapes.ts';
import { upright } from '../mapping/areas.ts';
import { filledFields, type Line, linesOf, shownAt } from '../mapping/lines.ts';
import type { Block } from '../mapping/mapping.ts';
import { Fields, NAMING } from '../read/fields.ts';
import type { Sheet } from '../sheet.ts';
import { filled, joinNames } from '../texts.ts';

// What two lines are compared by.

export interface Table {
  sheet: Sheet;
  block: Block;
}

export interface NamedLine extends Line {
  /** Empty if it has only numbers. */
  name: string;
}

export function textKey({ cells }: Pick<Line, 'cells'>): string {
  return filled(cells).join('\n').toLowerCase().replaceAll(' ', '');
}

export function nameKey({ name }: NamedLine): string {
  return textKey({ cells: [name] });
}

/** A row of a log's past answers. */
export function isRecord({ runs, fields }: Block, field: number): boolean {
  return runs === 'across' && fields[field] === 'result';
}

/** Which of its cells are filled, and which are merged. */
export function shapeKey({ cells, spans }: Line, block: Block): string {
  const { left } = upright(block.area, block.runs);
  const merged = spans.map((span) => `${span.firstField - left}-${span.lastField - left}`);
  return `${Object.keys(cells).map((field) => Number(field) - left)} ${merged.sort()}`;
}

/** A table's lines, named without their past answers and running numbers, which differ in a twin. */
export function namedLines({ sheet, block }: Table): NamedLine[] {
  const lines = linesOf(sheet, block);
  const isNumbering = (field: number): boolean => {
    const cells = filled(lines.map((line) => line.cells[field]));
    return mostly(cells, isNumber) && new Set(cells).size > lines.length * 0.7;
  };
  const naming = new Fields(block).of(...NAMING).filter((field) => !isNumbering(field));
  return lines.map((line) => {
    const names = filled(naming.map((field) => shownAt(line, field)));
    const texts = names.length > 0 ? names : filledFields([line]).map((at) => shownAt(line, at));
    return { ...line, name: texts.some(isName) ? joinNames(texts) : '' };
  });
}
