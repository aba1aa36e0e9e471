import { CFB, utils } from '@e965/xlsx';

// A few bytes of a workbook can declare a range of a billion cells, and the library visits each cell
// of some kinds of range. These count them first, so that such a file is refused at once.

/** Cells that have to be made. A real workbook declares all 16,384 columns of many sheets. */
export const MAX_DECLARED_CELLS = 1_000_000;
const SHEET_WIDTH = 16_384;

/** The cells under a worksheet's links, and its columns beyond those that a sheet can have. */
export function declaredInXlsx(xml: string): number {
  let [cells, columns] = [0, 0];
  for (const [, ref = ''] of xml.matchAll(/[<:]hyperlink\s[^<>]*?\bref=["']([^"'<>]*)/g)) {
    const { s, e } = utils.decode_range(ref);
    cells += Math.abs((e.r - s.r + 1) * (e.c - s.c + 1)) || 0;
  }
  for (const [tag] of xml.matchAll(/[<:]col\s[^<>]*/g)) {
    const [min, max] = [/\smin=.(-?\d+)/, /\smax=.(\d+)/].map((end) => Number(end.exec(tag)?.[1]));
    columns += Math.max(Number(max) - Number(min) + 1, 0) || 0;
  }
  return cells + Math.max(columns - SHEET_WIDTH, 0);
}

const [COLUMNS_RECORD, LINK_RECORD, TOOLTIP_RECORD] = [0x007d, 0x01b8, 0x0800];

/** The cells under an .xls file's links, and its columns. Nothing if it holds no workbook. */
export function declaredInXls(bytes: Buffer): number | undefined {
  const container = CFB.read(bytes, { type: 'buffer' });
  const stream = CFB.find(container, '/Workbook') ?? CFB.find(container, '/Book');
  if (!stream) return undefined;
  const records = Buffer.from(stream.content);
  const lengthAt = (at: number): number =>
    Math.abs(records.readUInt16LE(at + 2) - records.readUInt16LE(at)) + 1;
  let cells = 0;
  // A record is its type, its length and its data.
  for (let at = 0; at + 14 <= records.length; at += 4 + records.readUInt16LE(at + 2)) {
    const type = records.readUInt16LE(at);
    if (type === COLUMNS_RECORD) cells += lengthAt(at + 4);
    if (type === LINK_RECORD) cells += lengthAt(at + 4) * lengthAt(at + 8);
    if (type === TOOLTIP_RECORD) cells += lengthAt(at + 6) * lengthAt(at + 10);
  }
  return cells;
}
