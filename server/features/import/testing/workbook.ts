import writeXlsxFile, { type Cell } from 'write-excel-file/node';

export function across(value: string, columnSpan: number): Cell[] {
  return [{ value, columnSpan }, ...Array<Cell>(columnSpan - 1).fill(null)];
}

export function down(value: string, rowSpan: number): Cell {
  return { value, rowSpan };
}

/** A time of day, as Excel stores one. */
export function clock(hour: number): Cell {
  return { value: new Date(Date.UTC(1899, 11, 30, hour)), type: Date, format: 'h:mm' };
}

export function workbook(sheets: Record<string, Cell[][]>): Promise<Buffer> {
  return writeXlsxFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
}
