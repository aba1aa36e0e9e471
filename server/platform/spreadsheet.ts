import Papa from 'papaparse';
import { guardFormula } from '../../shared/text.ts';

/** Without it, Excel reads a CSV file in the system's own code page and garbles Chinese. */
const BYTE_ORDER_MARK = '\ufeff';

type Field = string | number | null | undefined;

/** In some countries Excel also splits at ";" or a tab, and what follows could be a formula. */
const QUOTING: Papa.UnparseConfig = { quotes: (field) => /[;\t]/.test(field) };

/** Lines of CSV, with every field as it is. */
export function csvText(rows: Field[][]): string {
  return Papa.unparse(rows, QUOTING);
}

/** Part of a line, in which no text can run as a formula. */
export function csvFields(fields: Field[]): string {
  const guarded = (field: Field): Field =>
    typeof field === 'string' ? guardFormula(field.trim()) : field;
  return csvText([fields.map(guarded)]);
}

export function csvField(text: string | undefined): string {
  return text ? csvFields([text]) : '';
}

export function csvRow(fields: Field[]): string {
  return `${csvFields(fields)}\r\n`;
}

export function csvHeader(names: string[]): string {
  return BYTE_ORDER_MARK + csvRow(names);
}

/** In a workbook's XML, "_x000D_" stands for a character unless its underscore is escaped. */
export function xlsxText(text: string): string {
  return text.replace(/_(?=x[0-9a-f]{4}_)/gi, '_x005F_');
}
