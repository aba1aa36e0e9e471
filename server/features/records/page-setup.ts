import type { Blob } from 'node:buffer';
import type { Stream } from 'node:stream';
import type { Feature } from 'write-excel-file/node';
import { getCellAddress, sanitizeTextContent } from 'write-excel-file/utility';

/** What decides how a sheet prints. */
export interface Layout {
  name: string;
  /** In characters. */
  widths: number[];
  /** How many rows and columns stay in view, and are repeated on each page. */
  frozen: [rows: number, columns: number];
}

const MARGINS =
  '<pageMargins left="0.4" right="0.4" top="0.5" bottom="0.6" header="0.3" footer="0.3"/>';
/** The sheet's name, and the page's number out of how many. */
const FOOTER =
  '<headerFooter><oddFooter>&amp;L&amp;A&amp;R&amp;P / &amp;N</oddFooter></headerFooter>';
/** A column's width is counted in this font's digits. */
export const FONT = { fontFamily: 'Calibri', fontSize: 11 };
/** Digits that fit between the margins at full size. */
const PAGE_WIDTH = 140;
/** Text is then about 7 points high. A sheet that would need less runs on to more pages. */
const SMALLEST_SCALE_PERCENT = 65;

function withPageSetup(xml: string, widths: number[]): string {
  const width = widths.reduce((sum, each) => sum + each, 0);
  const fits = (width * SMALLEST_SCALE_PERCENT) / 100 <= PAGE_WIDTH;
  const size = fits ? 'fitToWidth="1" fitToHeight="0"' : `scale="${SMALLEST_SCALE_PERCENT}"`;
  const properties = fits ? '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>' : '';
  const page = `<pageSetup paperSize="9" orientation="landscape" ${size}/>`;
  // A sheet's elements have a fixed order, in which these are the first and the last.
  return xml
    .replace(/<worksheet[^>]*>/, (root) => root + properties)
    .replace('</worksheet>', `${MARGINS}${page}${FOOTER}</worksheet>`);
}

function printTitles({ name, frozen: [rows, columns] }: Layout, index: number): string {
  const sheet = `'${name.replaceAll("'", "''")}'`;
  const lastColumn = columns > 0 && getCellAddress(0, columns - 1).replace(/1$/, '');
  const ranges = [lastColumn && `${sheet}!$A:$${lastColumn}`, `${sheet}!$1:$${rows}`];
  const text = sanitizeTextContent(ranges.filter(Boolean).join());
  return `<definedName name="_xlnm.Print_Titles" localSheetId="${index}">${text}</definedName>`;
}

/** Prints each sheet in landscape, a page wide where that is legible, with headings on every page. */
export function pageSetup(sheets: Layout[]): Feature<Stream | Buffer | Blob> {
  const names = `<definedNames>${sheets.map(printTitles).join('')}</definedNames>`;
  return {
    files: {
      transform: {
        'xl/workbook.xml': { transform: (xml) => xml.replace('<definedNames/>', () => names) },
        'xl/worksheets/sheet{id}.xml': {
          transform: (xml, _, { sheetIndex }) =>
            withPageSetup(xml, sheets[sheetIndex]?.widths ?? []),
        },
      },
    },
  };
}
