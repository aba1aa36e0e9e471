import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { saveMapping } from '../again/save-mapping.ts';
import { savedMappingSchema } from '../again/saved-mapping.ts';
import { guessBlocks } from '../guess/mapping.ts';
import { areaAt, areaName, columnName, contains, overlaps } from '../mapping/areas.ts';
import { recalled } from '../testing/again.ts';
import { outline } from '../testing/drafts.ts';
import { areaOf, Pointer, sheetOf } from '../testing/pointing.ts';
import type { Correction } from './correct.ts';

// Finnish, for which the guess has no words.
const PUMPS = ['Kohde|Laatu|Ala|Ylä', 'Pumppaamo', 'Imupaine|bar|1|2', 'Lämpö|°C|20|60', 'Vuodot'];
const NAMES: Correction = { type: 'fields', role: 'check' };

function pumps(): Pointer {
  return new Pointer(sheetOf('Day', PUMPS))
    .say('A1', { type: 'lines', role: 'header' })
    .say('A3', NAMES)
    .say('B3', { type: 'fields', role: 'unit' })
    .say('C3', { type: 'fields', role: 'min' })
    .say('D3', { type: 'fields', role: 'max' })
    .say('A2', { type: 'lines', role: 'section' })
    .say('A5', { type: 'lines', role: 'check' });
}

describe('saying what rows and columns are', () => {
  test('reads a sheet in a language that the guess does not know', () => {
    expect(pumps().outline).toEqual([
      '# Pumppaamo',
      'Imupaine: reading 1..2 bar',
      'Lämpö: reading 20..60 °C',
      'Vuodot: status',
    ]);
  });

  test('gives a kind to the checks in a stretch, and not to the headings among them', () => {
    expect(pumps().say('A1:D5', { type: 'lines', role: 'photo' }).mapping.blocks[0]?.lines).toEqual(
      {
        0: 'header',
        1: 'section',
        2: 'photo',
        3: 'photo',
        4: 'photo',
      },
    );
  });

  test('changes only the checks whose cells do not tell, with the usual kind', () => {
    expect(pumps().say('A1', { type: 'usual-kind', kind: 'reading' }).outline.at(-1)).toBe(
      'Vuodot: reading',
    );
  });

  test('leaves out rows that are apart, and a column, without asking about them', () => {
    const pointer = pumps()
      .say('A3,A5', { type: 'lines', role: 'skip' })
      .say('D1', { type: 'fields', role: 'skip' });
    expect(pointer.outline).toEqual(['# Pumppaamo', 'Lämpö: reading 20.. °C']);
  });

  test('takes one merged cell for its first column alone', () => {
    const sheet = sheetOf('Day', PUMPS, { merges: [areaOf('A2:D2')] });
    expect(new Pointer(sheet).say('A2:D2', NAMES).mapping.blocks[0]?.pointed?.fields).toEqual([0]);
  });

  test('takes a translation for one of the column before it, and takes that back', () => {
    const pointer = new Pointer(sheetOf('Day', ['Check|Muu', 'Oil level|油位', 'Belt|皮带']));
    expect(pointer.say('B2', { type: 'language', language: 'zh-CN' }).mapping.blocks).toMatchObject(
      [{ fields: { 0: 'check', 1: 'check' }, second: { language: 'zh-CN', fields: [1] } }],
    );
    pointer.say('B2', { type: 'language', language: undefined });
    expect(pointer.mapping.blocks[0]?.second).toBeUndefined();
  });

  test('turns a table whose names lie along a row', () => {
    const pointer = new Pointer(sheetOf('Log', ['Klo|Paine|Lämpö|Virta', '|bar|°C|A']))
      .say('A1:D1', { ...NAMES, runs: 'across' })
      .say('A2', { type: 'fields', role: 'unit' });
    expect(pointer.outline).toEqual([
      '# Log',
      'Paine: reading bar',
      'Lämpö: reading °C',
      'Virta: reading A',
    ]);
    expect(pointer.say('A1', { type: 'runs', runs: 'down' }).mapping.blocks).toMatchObject([
      { runs: 'down' },
    ]);
  });
});

describe('a kind for a stretch', () => {
  const ROWS = ['Check|Unit', 'PUMPS', 'Oil level|', 'Belt|', 'Guard|'];

  test('takes in a guessed heading only if it would change nothing else', () => {
    const after = (role: 'status' | 'reading') =>
      new Pointer(sheetOf('Day', ROWS)).say('A2:A5', { type: 'lines', role }).outline;
    expect(after('reading').slice(0, 2)).toEqual(['# PUMPS', 'Oil level: reading']);
    expect(after('status')).toContain('PUMPS: status');
  });

  test('keeps a check in each cell, and changes no other row', () => {
    const pointer = new Pointer(sheetOf('Day', ['Check|Unit', 'Belt|', 'Zone 1|Zone 2']))
      .say('A2', { type: 'lines', role: 'check' })
      .say('A3', { type: 'lines', role: 'list' })
      .say('A3', { type: 'lines', role: 'reading' });
    expect(pointer.outline.slice(1)).toEqual([
      'Belt: status',
      'Zone 1: reading',
      'Zone 2: reading',
    ]);
    expect(pointer.say('A3', { type: 'lines', role: 'status' }).outline).toContain(
      'Zone 2: status',
    );
  });
});

describe('a typed unit and limits', () => {
  const typed = () =>
    pumps()
      .say('A2:A5', { type: 'typed', typed: { limits: 'max 5' } })
      .say('A5', { type: 'typed', typed: { unit: 'ml' } });

  test('win over the cells, add up, and end with another role', () => {
    expect(typed().outline).toEqual([
      '# Pumppaamo',
      'Imupaine: reading ..5 bar',
      'Lämpö: reading ..5 °C',
      'Vuodot: reading ..5 ml',
    ]);
    expect(typed().say('A3', { type: 'lines', role: 'check' }).outline).toContain(
      'Imupaine: reading 1..2 bar',
    );
  });

  test('follow their rows into a table that is cut out, and into a later file', () => {
    const pointer = typed().say('A5:D5', { type: 'new-table' });
    expect(pointer.mapping.blocks.map((block) => Object.keys(block.typed ?? {}))).toEqual([
      ['2', '3'],
      ['4'],
    ]);
    const saved = saveMapping([sheetOf('Day', PUMPS)], typed().mapping, {});
    const later = sheetOf('Day', PUMPS.toSpliced(3, 0, 'Virta|A|3|4'));
    expect(outline(recalled([later], savedMappingSchema.parse(saved)).draft).slice(2)).toEqual([
      'Virta: reading 3..4 A',
      'Lämpö: reading ..5 °C',
      'Vuodot: reading ..5 ml',
    ]);
  });
});

describe('a second column of names', () => {
  test('starts another table if there are answers before it', () => {
    const rows = ['Vasen|Laatu|Oikea|Yksikkö', 'Paine|bar|Virta|A', 'Lämpö|°C|Teho|kW'];
    const pointer = new Pointer(sheetOf('Day', rows))
      .say('A1:D3', { type: 'new-table' })
      .say('A1', { type: 'lines', role: 'header' })
      .say('A2', NAMES)
      .say('C2', NAMES);
    expect(pointer.tables).toEqual(['Day A1:B3', 'Day C1:D3']);
    expect(pointer.outline).toEqual(
      expect.arrayContaining(['Paine: reading bar', 'Teho: reading kW']),
    );
  });

  test('is found in a table that is made of two pairs', () => {
    const rows = [1, 2, 3].map((n) => `Cell ${n}|___|Cell ${n + 3}|___`);
    const pointer = new Pointer(sheetOf('Day', rows)).say('A1:D3', { type: 'new-table' });
    expect(pointer.tables).toEqual(['Day A1:B3', 'Day C1:D3']);
    expect(pointer.outline.filter((line) => line.startsWith('Cell'))).toHaveLength(6);
  });

  test('is not seen in the signatures under a table', () => {
    const rows = ['Check|Day|Note|Night', 'Oil', 'Belt', 'Guard', 'Fan', '|Signed:||Checked:'];
    const pointer = new Pointer(sheetOf('Day', rows)).say('A1:D6', { type: 'new-table' });
    expect(pointer.tables).toEqual(['Day A1:D6']);
  });

  test('is joined to the first if it has only codes', () => {
    const rows = ['Description|kks|Unit', 'Oil pressure|MB21CP5|bar', 'Oil level|MB25CL1|%'];
    const pointer = new Pointer(sheetOf('Day', rows)).say('B2', NAMES);
    expect(pointer.outline).toContain('Oil pressure · MB21CP5: reading bar');
  });
});

describe('tables', () => {
  const SIDE_BY_SIDE = ['Vasen|Laatu|Oikea|Laatu', 'Paine|bar|Virta|A', 'Lämpö|°C'];

  test('cuts one out beside another, which keeps its longer end', () => {
    const pointer = new Pointer(sheetOf('Day', SIDE_BY_SIDE))
      .say('A1:D3', { type: 'new-table' })
      .say('C1:D2', { type: 'new-table' });
    expect(pointer.tables).toEqual(['Day A1:B3', 'Day C1:D2']);
    expect(pointer.say('A1:D3', { type: 'new-table' }).tables).toEqual(['Day A1:D3']);
  });

  test('leaves the rows under a cut read by the header above it', () => {
    const pointer = pumps().say('A3:D3', { type: 'new-table' });
    expect(pointer.tables).toEqual(['Day A1:D2', 'Day A3:D3', 'Day A4:D5']);
    expect(pointer.outline).toContain('Lämpö: reading 20..60 °C');
  });

  test('keeps only one, and grows it to a row that is pointed at outside it', () => {
    const pointer = pumps().say('A1:D3', { type: 'new-table' }).say('A1', { type: 'only-table' });
    expect(pointer.tables).toEqual(['Day A1:D3']);
    pointer.say('A4', { type: 'lines', role: 'check' });
    expect(pointer.tables).toEqual(['Day A1:D4']);
  });

  test('leaves a sheet out with its last table, and uses it again when it is pointed at', () => {
    const pointer = pumps().say('A1', { type: 'remove-table' });
    expect(pointer.mapping).toEqual({ blocks: [], skippedSheets: ['Day'] });
    expect(pointer.outline).toEqual([]);
    expect(pointer.say('A3', NAMES).mapping.skippedSheets).toEqual([]);
    expect(pointer.tables).toEqual(['Day A1:D5']);
  });

  test('never overlap or lose a filled cell, however they are cut', () => {
    const rows = ['a|b||c|d', 'e|1||f|2', '', 'g|h|i|j|k', 'l|3|4', 'm||||5'];
    const sheet = sheetOf('Day', rows);
    const ends = (max: number) => fc.tuple(fc.nat(max), fc.nat(max)).map((pair) => pair.sort());
    const cut = fc
      .tuple(ends(5), ends(4))
      .map(([[top, bottom], [left, right]]) => areaName({ top, left, bottom, right }));
    fc.assert(
      fc.property(fc.array(cut, { maxLength: 4 }), fc.boolean(), (cuts, isTurned) => {
        const pointer = new Pointer(sheet).say('A1:E6', { type: 'new-table' });
        pointer.say('A1', { type: 'runs', runs: isTurned ? 'across' : 'down' });
        for (const where of cuts) pointer.say(where, { type: 'new-table' });
        const areas = pointer.mapping.blocks.map(({ area }) => area);
        for (const area of areas) expect(areas.filter((a) => overlaps(a, area))).toEqual([area]);
        const cells = sheet.rows.flatMap(({ source, cells }) =>
          cells.flatMap((text, column) => (text ? [areaAt(source.row - 1, column)] : [])),
        );
        expect(cells.filter((cell) => !areas.some((area) => contains(area, cell)))).toEqual([]);
      }),
      { seed: 18, numRuns: 50 },
    );
  });
});

describe('sheets', () => {
  const sheets = [
    sheetOf('Day', ['Check|Type', 'Oil|status']),
    sheetOf('Night', ['Check|Type', 'Lamp|status']),
    sheetOf('Old', ['Check|Type', 'Coal|status'], { isHidden: true }),
  ];

  test('uses a hidden one, and leaves one out with no question', () => {
    const pointer = new Pointer(...sheets)
      .say('A1', { type: 'use-sheet' }, 'Old')
      .say('A1', { type: 'skip-sheet' }, 'Day');
    expect(pointer.outline).toEqual(['# Night', 'Lamp: status', '# Old', 'Coal: status']);
  });

  test('uses only one, and puts another back in its place', () => {
    const pointer = new Pointer(...sheets).say('A1', { type: 'only-sheet' }, 'Night');
    expect(pointer.outline).toEqual(['# Night', 'Lamp: status']);
    expect(pointer.say('A1', { type: 'use-sheet' }).tables).toEqual(['Day A1:B2', 'Night A1:B2']);
  });

  test('reads an XLSForm as ordinary sheets', () => {
    const form = sheetOf('survey', ['type|name|label', 'integer|p|Pressure']);
    const { blocks, isXlsForm } = guessBlocks([form]);
    expect([blocks.map(({ sheet }) => sheet), isXlsForm]).toEqual([['survey'], undefined]);
  });
});

test('columns are named as in a spreadsheet', () => {
  expect([0, 25, 26, 51, 52, 255].map(columnName)).toEqual(['A', 'Z', 'AA', 'AZ', 'BA', 'IV']);
});
