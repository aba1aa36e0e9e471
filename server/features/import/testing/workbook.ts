import { CFB } from '@e965/xlsx';
import { strFromU8, unzipSync, zipSync } from 'fflate';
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

/** A workbook with one part rewritten, for what the writer cannot say. */
export function edited(file: Uint8Array, part: string, edit: (xml: string) => string): Uint8Array {
  const parts = unzipSync(file);
  return zipSync({
    ...parts,
    [part]: Buffer.from(edit(strFromU8(parts[part] ?? new Uint8Array()))),
  });
}

/** An .ods file of these `table:table` elements. A table with the style `hidden` is hidden. */
export function ods(tables: string, manifest = ''): Uint8Array {
  const type = 'application/vnd.oasis.opendocument.spreadsheet';
  const hidden = '<style:table-properties table:display="false"/>';
  return zipSync({
    mimetype: Buffer.from(type),
    'META-INF/manifest.xml': Buffer.from(
      `<manifest:manifest><manifest:file-entry manifest:full-path="/" manifest:media-type="${type}"/>${manifest}</manifest:manifest>`,
    ),
    'content.xml': Buffer.from(
      `<office:document-content><style:style style:name="hidden">${hidden}</style:style><office:spreadsheet>${tables}</office:spreadsheet></office:document-content>`,
    ),
  });
}

/** The container of .xls and .doc files, with one stream in it. */
export function compoundFile(stream: string, content: Buffer): Buffer {
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, stream, content);
  return CFB.write(container, { type: 'buffer' });
}
