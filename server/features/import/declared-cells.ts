import { CFB, utils } from '@e965/xlsx';

// A few bytes of a workbook can declare a range of a billion cells, and the library visits each cell
// of some kinds of range. These count them first, so that such a file is refused at once.

export const MAX_DECLARED_CELLS = 1_000_000;
const SHEET_WIDTH = 16_384;

/** A worksheet's rows and cells, the cells under its links, and columns beyond those it can have. */
export function declaredInXlsx(xml: string): number {
  let [cells, columns] = [0, 0];
  for (const [tag, name] of xml.matchAll(
    /<(?:\w{1,9}:)?(?:(hyperlink|col)\s[^<>]*|(?:c|row)[\s/>])/g,
  )) {
    const last = (attribute: string): string =>
      tag
        .split(new RegExp(`[\\s:]${attribute}=["']`))
        .at(-1)
        ?.split(/["']/)[0] ?? '';
    if (name === 'col')
      columns +=
        Math.abs(Number.parseInt(last('max'), 10) - Number.parseInt(last('min'), 10)) + 1 || 0;
    else if (name) {
      const { s, e } = utils.decode_range(last('ref'));
      cells += Math.abs((e.r - s.r + 1) * (e.c - s.c + 1)) || 0;
    } else cells += 1;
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
