import { type Unzipped, unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/node';
import { MAX_UNPACKED_MB, type Refusal, refusal } from '../../../shared/import/refusal.ts';
import { type Sheet, toSheet, withBanners } from '../../../shared/import/sheet.ts';
import { columnNumber, showCodes } from './shown-codes.ts';

const MINUTE_MS = 60_000;

export async function readWorkbook(
  bytes: Uint8Array,
  holdsCodes: (title: string) => boolean,
): Promise<Sheet[] | Refusal> {
  try {
    const files = unpack(bytes);
    if (!files) return refusal('too-large-unpacked');
    const tabs = tabsOf(files);
    for (const { path } of tabs) showErrors(files, path);
    const sheets = await readXlsxFile(bufferOf(zipSync(files, { level: 0 })));
    const styles = bufferOf(files['xl/styles.xml']).toString();
    return sheets.map(({ sheet: name, data }, at) => {
      const xml = bufferOf(files[tabs[at]?.path ?? '']).toString('latin1');
      showCodes(data, { sheet: xml, styles }, holdsCodes);
      const sheet = withBanners(toSheet(name, data, textOf), mergeEnds(xml));
      const hidden = hiddenRows(xml);
      const rows = sheet.rows.map((row) => ({ ...row, isHidden: hidden.has(row.source.row) }));
      return { ...sheet, rows, isHidden: tabs[at]?.isHidden };
    });
  } catch {
    return refusal('not-a-sheet');
  }
}

/**
 * The reader would inflate without bound, outside the worker's memory limit, so it is given the
 * XML already unpacked. fflate never writes past an entry's declared size.
 */
function unpack(bytes: Uint8Array): Unzipped | undefined {
  let leftBytes = MAX_UNPACKED_MB * 2 ** 20;
  const files = unzipSync(bytes, {
    filter: ({ name, size, originalSize }) => {
      if (!/\.(xml|rels)$/.test(name)) return false;
      leftBytes -= Math.max(size, originalSize);
      return leftBytes >= 0;
    },
  });
  return leftBytes >= 0 ? files : undefined;
}

function bufferOf(bytes: Uint8Array = new Uint8Array()): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The file of each sheet, in the order that the reader gives them. */
function tabsOf(files: Unzipped): { path: string; isHidden: boolean }[] {
  const links =
    bufferOf(files['xl/_rels/workbook.xml.rels'])
      .toString()
      .match(/<Relationship [^<>]*/g) ?? [];
  const ids = bufferOf(files['xl/workbook.xml'])
    .toString()
    .matchAll(/<(?:\w+:)?sheet [^<>]*?:id="([^"<>]*)"[^<>]*/g);
  return [...ids].map(([tab, id]) => {
    const link = links.find((tag) => tag.includes(` Id="${id}"`)) ?? '';
    return {
      path: `xl/${/Target="(?:\/xl\/)?([^"]*)"/.exec(link)?.[1]}`,
      isHidden: / state="(hidden|veryHidden)"/.test(tab),
    };
  });
}

/** Their numbers, from 1. The reader gives them like any other row. */
function hiddenRows(xml: string): Set<number> {
  const tags = xml.match(/<(?:\w+:)?row [^<>]*hidden="(?:1|true)"[^<>]*/g) ?? [];
  return new Set(tags.map((tag) => Number(/ r="(\d+)"/.exec(tag)?.[1])));
}

/** The reader reports no merged cells, and they are what tells a heading from a check. */
function mergeEnds(xml: string): Map<string, number> {
  const merges = xml.matchAll(/mergeCell ref="([A-Z]{1,2})(\d+):([A-Z]{1,3})/g);
  return new Map(
    [...merges].map(([, first, row, last]) => [
      `${row}:${columnNumber(first)}`,
      columnNumber(last),
    ]),
  );
}

/**
 * The reader gives a cell that shows #REF! as blank, which would lose a limit without a word.
 * Typed as a formula's text, it is read as shown.
 */
function showErrors(files: Unzipped, path: string): void {
  const xml = bufferOf(files[path]);
  if (!xml.includes(' t="e"')) return;
  files[path] = Buffer.from(
    xml.toString('latin1').replace(/ t="e"(?=[^<>]{0,99}>)/g, ' t="str"'),
    'latin1',
  );
}

function textOf(cell: unknown): string {
  // A spreadsheet shows 15 digits, and so hides the binary noise of its formulas.
  if (typeof cell === 'number') return String(Number(cell.toPrecision(15)));
  if (!(cell instanceof Date)) return String(cell);
  if (Number.isNaN(cell.getTime())) return '#DATE';
  const iso = new Date(Math.round(cell.getTime() / MINUTE_MS) * MINUTE_MS).toISOString();
  const [day, time] = [iso.slice(0, 10), iso.slice(11, 16)];
  // A time of day is stored as a date at the start of Excel's calendar, 1900 or 1904.
  if (cell.getUTCFullYear() <= 1904) return time;
  return time === '00:00' ? day : `${day} ${time}`;
}
