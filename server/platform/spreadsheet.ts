import { guardFormula } from '../../shared/text.ts';

/** Without it, Excel reads a CSV file in the system's own code page and garbles Chinese. */
export const BYTE_ORDER_MARK = '\ufeff';

type Field = string | number | null | undefined;

/** Quoted here, not by Papa Parse, so that millions of rows can share the fields they repeat. */
export function csvField(field: Field): string {
  if (typeof field === 'number') return String(field);
  if (!field) return '';
  const text = guardFormula(field.trim());
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function csvFields(fields: Field[]): string {
  return fields.map(csvField).join(',');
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
