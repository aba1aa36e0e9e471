import { utils, write } from '@e965/xlsx';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import type { Cell } from 'write-excel-file/node';
import { valuesOf } from '../../../shared/checks/numbers.ts';
import { draftIn, outline } from '../../../shared/import/testing/drafts.ts';
import { readFile } from './read-file.ts';
import { cellsIn, gridOrRefusal, sheetsIn } from './testing/grids.ts';
import { across, compoundFile, edited, ods, workbook } from './testing/workbook.ts';

const SHEET = 'xl/worksheets/sheet1.xml';
const MAY_10 = 46_517;
const number = (value: number, format: string): Cell => ({ value, type: Number, format });

async function withSheetXml(xml: string): Promise<Uint8Array> {
  return edited(await workbook({ Round: [['x']] }), SHEET, () => `<worksheet>${xml}</worksheet>`);
}

function xls(rows: unknown[][], formats: string[] = []): Buffer {
  const sheet = utils.aoa_to_sheet(rows);
  for (const [at, format] of formats.entries()) sheet[`A${at + 1}`].z = format;
  return write(utils.book_new(sheet, 'Round'), { type: 'buffer', bookType: 'xls' });
}

const table = (rows: string, attributes = 'table:name="Round"'): string =>
  `<table:table ${attributes}>${rows}</table:table>`;
const row = (cells: string, attributes = ''): string =>
  `<table:table-row ${attributes}>${cells}</table:table-row>`;
const cell = (text: string, attributes = 'office:value-type="string"', more = ''): string =>
  `<table:table-cell ${attributes}><text:p>${text}</text:p>${more}</table:table-cell>`;

describe("a cell's text", () => {
  const SHOWN: [number, string, string][] = [
    [0.75, '0%', '75%'],
    [0.755, '0%', '75.5%'],
    [0.07, '0.00%', '7%'],
    [75, '0"%"', '75%'],
    [2.5, '0.0 "bar"', '2.5 bar'],
    [2.25, '0.0"℃"', '2.25℃'],
    [70, '"≤"0"m3/h"', '≤70m3/h'],
    [3.5, 'General" m"', '3.5 m'],
    [4, '0 mm', '4 mm'],
    [0.125, '0.00', '0.125'],
    [0.1 + 0.2, '0.0', '0.3'],
    [1500, '#,##0', '1500'],
    [1500, '0.0,"kW"', '1.5kW'],
    [7, '000', '007'],
    [-2.5, '0.0;(0.0)', '-2.5'],
    [-2.5, '0.0;[Red]0.0', '-2.5'],
    [0, '0;-0;"-"', '0'],
    [5, ';;;', '5'],
    [1, '"Yes";;"No"', 'Yes'],
    [0.5, '# ?/?', '0.5'],
    [5551234, '000-0000', '555-1234'],
    [MAY_10, 'd-mmm', '2027-05-10'],
    [MAY_10, '[$-804]aaaa', '2027-05-10'],
    [MAY_10 + 0.75, 'm/d/yy h:mm', '2027-05-10 18:00'],
    [1 / 3, 'h:mm AM/PM', '08:00'],
    [1.5, '[h]:mm', '36:00'],
    [5, 'd', '5'],
  ];

  test.each([
    ['.xlsx', () => workbook({ Round: SHOWN.map(([value, format]) => [number(value, format)]) })],
    [
      '.xls',
      () =>
        xls(
          SHOWN.map(([value]) => [value]),
          SHOWN.map(([, format]) => format),
        ),
    ],
  ])('in %s has the words of its format, and every digit', async (_kind, file) => {
    expect(await cellsIn(await file())).toEqual(SHOWN.map(([, , text]) => [text]));
  });

  test('in .ods has the words that were shown, and every digit', async () => {
    const shown: [string, number, string][] = [
      ['76 %', 0.755, '75.5 %'],
      ['75%', 75, '75%'],
      ['2,3 bar', 2.25, '2.25 bar'],
      ['1.500', 1500, '1500'],
      ['1.500', 1.5, '1.5'],
      ['(2.5)', -2.5, '-2.5'],
      ['-', 0, '0'],
      ['007', 7, '007'],
      ['1/2', 0.5, '0.5'],
      ['1.5kW', 1500, '1.5kW'],
    ];
    const rows = shown.map(([text, value]) =>
      row(cell(text, `office:value-type="float" office:value="${value}"`)),
    );
    expect(await cellsIn(ods(table(rows.join(''))))).toEqual(shown.map(([, , text]) => [text]));
  });

  test('is one number, also where a typed point may group', async () => {
    const [sheet] = await sheetsIn(await workbook({ Round: [['1.200', 1.125, 0.5]] }));
    expect(sheet?.pointMayGroup).toBe(true);
    expect(valuesOf(sheet?.rows[0]?.cells[1] ?? '', true)).toEqual([1.125]);
  });

  test('is a date in a format that only East Asian Excels have built in', async () => {
    const file = await workbook({ Round: [[number(MAY_10, '0.0'), number(MAY_10, '0.0')]] });
    const builtIn = edited(file, 'xl/styles.xml', (xml) =>
      xml.replace(/(<xf [^>]*numFmtId=")[1-9]\d*/, '$158'),
    );
    expect(await cellsIn(builtIn)).toEqual([['2027-05-10', '2027-05-10']]);
  });

  test('is a date by the calendar of old Macs, if the workbook says so', async () => {
    const file = await workbook({ Round: [[number(MAY_10 - 1462, 'd-mmm')]] });
    const ofMac = edited(file, 'xl/workbook.xml', (xml) =>
      xml.replace(/<workbookPr[^>]*>/, '').replace('<sheets', '<workbookPr date1904="1"/><sheets'),
    );
    expect(await cellsIn(ofMac)).toEqual([['2027-05-10']]);
  });
});

test('a range that became a date is asked about, in a workbook and in a paste', async () => {
  const file = await workbook({
    Round: [
      ['Check', 'Standard'],
      ['Flow', number(MAY_10, 'd-mmm')],
    ],
  });
  const paste = Buffer.from('Check\tStandard\nFlow\t10-May');
  for (const [bytes, code] of [
    [file, 'unclear-limit'],
    [paste, 'lone-number'],
  ] as const) {
    const draft = draftIn(await readFile(bytes, { fileName: 'Round' }));
    expect(outline(draft)).toEqual(['# Round', 'Flow: reading', `? 2 ${code}`]);
  }
});

describe('a formula', () => {
  const FORMULAS = `<sheetData><row r="1">
    <c r="A1"><f>E1*2</f></c><c r="B1"><f>E1*3</f><v>6</v></c><c r="C1"><f>E1-2</f><v>0</v></c>
    <c r="D1" t="e"><f>1/0</f><v>#DIV/0!</v></c></row></sheetData>`;

  test('with no value shows itself, and is marked', async () => {
    const [sheet] = await sheetsIn(await withSheetXml(FORMULAS));
    expect(sheet?.rows).toMatchObject([
      { cells: ['=E1*2', '6', '0', '#DIV/0!'], uncalculated: [0] },
    ]);
  });

  test('has no value if it has a zero, in a workbook that asks to be calculated', async () => {
    const file = edited(await withSheetXml(FORMULAS), 'xl/workbook.xml', (xml) =>
      xml
        .replace(/<calcPr[^>]*>/, '')
        .replace('</sheets>', '</sheets><calcPr fullCalcOnLoad="1"/>'),
    );
    expect((await sheetsIn(file))[0]?.rows[0]?.uncalculated).toEqual([0, 2]);
  });

  test('with no value is marked in .ods too', async () => {
    const file = ods(table(row(`${cell('Max')}<table:table-cell table:formula="of:=[.C1]*2"/>`)));
    expect((await sheetsIn(file))[0]?.rows).toMatchObject([
      { cells: ['Max', '=C1*2'], uncalculated: [1] },
    ]);
  });
});

describe('the grid', () => {
  test('has the merges that hold text, within what is read, and nothing from under them', async () => {
    const text = (at: string): string => `<c r="${at}" t="str"><v>${at}</v></c>`;
    const merges = ['A1:XFD1', 'A2:B2', 'C2:C1048576', 'B3:D3'];
    const file = await withSheetXml(`<dimension ref="A1:XFD1048576"/>
      <cols><col min="2" max="2" hidden="1"/></cols><sheetData>
      <row r="1">${text('A1')}${text('B1')}</row><row r="2">${text('C2')}${text('XFD2')}</row>
      <row r="3" hidden="1">${text('B3')}</row></sheetData>
      <mergeCells>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells>`);
    expect(await sheetsIn(file)).toMatchObject([
      {
        rows: [
          { cells: ['A1'] },
          { cells: ['', '', 'C2'], overflow: 'XFD2' },
          { cells: ['', 'B3'], isHidden: true },
        ],
        merges: [
          { top: 0, left: 0, bottom: 0, right: 255 },
          { top: 1, left: 2, bottom: 2, right: 2 },
        ],
        hiddenColumns: [1],
      },
    ]);
  });

  test('of an .ods file has its merges and what is hidden, but no pictures or text boxes', async () => {
    const picture = '<draw:frame><draw:image><text:p/></draw:image></draw:frame><draw:line/>';
    const box = '<draw:custom-shape><text:p>Draft</text:p></draw:custom-shape>';
    const rows = [
      '<table:table-column/><table:table-column table:visibility="collapse"/>',
      row(cell('Pumps', 'table:number-columns-spanned="2"', picture)),
      row('<table:table-cell/>', 'table:number-rows-repeated="1000"'),
      row(cell('Old'), 'table:visibility="collapse" table:number-rows-repeated="2"'),
      row(cell('Leaks', undefined, box)),
      row(
        '<table:table-cell table:number-columns-repeated="16384"/>',
        'table:number-rows-repeated="1047000"',
      ),
    ];
    const hidden = table(row(cell('x')), 'table:name="P&amp;ID" table:style-name="hidden"');
    const [first, second] = await sheetsIn(ods(table(rows.join('')) + hidden));
    expect(first?.rows.map((at) => [at.source.row, at.isHidden, ...at.cells])).toEqual([
      [1, undefined, 'Pumps'],
      [1002, true, 'Old'],
      [1003, true, 'Old'],
      [1004, undefined, 'Leaks'],
    ]);
    expect(first).toMatchObject({ merges: [{ right: 1 }], hiddenColumns: [1], isHidden: false });
    expect(second).toMatchObject({ name: 'P&ID', isHidden: true });
  });

  test('is read from a zip with text after its end', async () => {
    const file = await workbook({ Round: [across('Pumps', 2)] });
    expect(await cellsIn(Buffer.concat([file, Buffer.from('</html>')]))).toEqual([['Pumps']]);
  });
});

describe('a refusal', () => {
  /** Records of an .xls file, each as its type and its data in two-byte numbers. */
  const records = (...all: number[][]): Buffer => {
    const words = all.flatMap(([type = 0, ...data]) => [type, data.length * 2, ...data]);
    return compoundFile('Workbook', Buffer.from(Uint16Array.from(words).buffer));
  };
  const START = [0x0809, 0x0600, 5, 0, 0, 0, 0, 0, 0];
  const understated = (): Buffer => {
    const zip = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(2 ** 20) }));
    zip.writeUInt32LE(100, zip.lastIndexOf('PK\x01\x02') + 24);
    return zip;
  };
  const sharing = (text: string, rows: number): Promise<Buffer> =>
    workbook({ Round: Array(rows).fill(Array(10).fill(text)) });

  test.each<[string, string, () => Uint8Array | Promise<Uint8Array>]>([
    [
      'too-complex',
      'a link over a whole sheet',
      () => withSheetXml('<hyperlink ref="A1:XFD1048576"/>'),
    ],
    ['too-complex', 'a billion columns', () => withSheetXml('<col min="1" max="+1000000000"/>')],
    [
      'too-complex',
      'a link over a whole .xls sheet',
      () => records(START, [0x01b8, 0, 65535, 0, 65535, 0]),
    ],
    [
      'too-complex',
      'a cell repeated in a billion rows',
      () => ods(table(row(cell('x'), 'table:number-rows-repeated="1000000000"'))),
    ],
    [
      'too-complex',
      'a billion spaces',
      () => ods(table(row(cell('<text:s text:c="1000000000"/>')))),
    ],
    ['too-much-text', 'one long text in every cell', () => sharing('x'.repeat(8000), 140)],
    ['too-much-text', 'text that is longer in bytes', () => sharing('泵'.repeat(8000), 50)],
    ['damaged', 'a zip that understates its size', understated],
    [
      'damaged',
      'a row beyond the last',
      () => withSheetXml('<sheetData><row><c r="A4000000000"><v>1</v></c></row></sheetData>'),
    ],
    [
      'damaged',
      'a sheet with a text that is missing',
      () => withSheetXml('<sheetData><row><c t="s"><v>9</v></c></row></sheetData>'),
    ],
    ['password-protected', 'an .xls file', () => records(START, [0x002f, 0, 1, 1])],
    ['password-protected', 'an .ods file', () => ods('', '<manifest:encryption-data/>')],
    ['document', 'a .doc file', () => compoundFile('WordDocument', Buffer.alloc(10))],
  ])('is %s for %s', async (code, _name, file) => {
    expect(await gridOrRefusal(await file())).toMatchObject({ code });
  });
});

test('an answer that the workbook works out from other checks is asked about, with its formula', async () => {
  const formula = (f: string, z = 'General'): object => ({ t: 'n', v: 1, f, z });
  const sheet = utils.aoa_to_sheet([
    ['Check', 'Unit', 'Max', 'Reading'],
    ['Feed', 'm³/h', 22],
    ['Permeate', 'm³/h', 16],
    ['Recovery', '%', 80, formula('D3/$D$2', '0%')],
    ['Brine', 'm³/h', 9, formula('IF(D2="","",D2-D3)')],
    ['Pressure', 'bar', 9, formula('Logger!D2')],
  ]);
  const file = write(utils.book_new(sheet, 'Round'), { type: 'buffer', bookType: 'xlsx' });
  const { questions } = draftIn(await readFile(file, { fileName: 'round.xlsx' }));
  expect(questions.map(({ source, code, ways }) => [source.row, code, ways[0]])).toMatchObject([
    [4, 'worked-out', { name: 'as-formula', text: '[Permeate] / [Feed] * 100' }],
    [5, 'worked-out', { name: 'remove' }],
  ]);
});
