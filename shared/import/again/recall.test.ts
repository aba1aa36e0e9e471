import fc from 'fast-check';
import { expect, test } from 'vitest';
import { guessBlock } from '../guess/block.ts';
import type { Block } from '../mapping/mapping.ts';
import type { Sheet } from '../sheet.ts';
import { readingBy, recalled, sheetOf } from '../testing/again.ts';
import { outline } from '../testing/drafts.ts';
import { savedMappingOf } from './keep.ts';
import type { Reading } from './next-import.ts';
import { recall } from './recall.ts';
import { type SavedMapping, savedMappingSchema } from './saved-mapping.ts';

type Pointing = Partial<Pick<Block, 'lines' | 'fields' | 'area'>>;

/** The guess, with its first block corrected. */
function pointed(sheets: Sheet[], { lines = {}, fields = {}, area }: Pointing = {}): Reading {
  const { mapping } = readingBy(sheets);
  const [first, ...others] = mapping.blocks as [Block];
  const indexes = {
    lines: Object.keys(lines).map(Number),
    fields: Object.keys(fields).map(Number),
  };
  const given = { area: area ?? first.area, runs: first.runs, lines, fields, pointed: indexes };
  return readingBy(sheets, {
    ...mapping,
    blocks: [guessBlock(sheets[0] as Sheet, given), ...others],
  });
}

const saved = (reading: Reading): SavedMapping =>
  savedMappingSchema.parse(JSON.parse(JSON.stringify(savedMappingOf(reading, () => false))));
const again = (mapping: SavedMapping, ...sheets: Sheet[]): string[] =>
  outline(recalled(sheets, mapping).draft);

const JANUARY = [
  'Boiler round, January 2027',
  'Check|Band|Reading',
  'Drum pressure|8-10 bar|',
  'Old gauge|1-2 bar|',
  'Flue gas (max 200 °C)||',
  'Door code: 4711 works||',
];
const january = saved(
  pointed([sheetOf(JANUARY, 'Round')], {
    lines: { 3: 'skip', 5: 'photo' },
    fields: { 1: 'standard' },
  }),
);

test('rows and columns are followed when they are inserted, moved, filled in or given another limit', () => {
  const february = [
    '',
    'Boiler round, February 2027',
    'No|Reading|Check|Band',
    '1|9.1|Feed flow|3-4 m³/h',
    '2|yes|Door code: 4712 works|',
    '3|9.5|Drum pressure|8-11 bar',
    '4|180|Flue gas (max 210 °C)|',
    '5|1.5|Old gauge|1-2 bar',
  ];
  expect(again(january, sheetOf(february, 'Boilers'))).toEqual([
    '# Boilers',
    'Feed flow: reading 3..4 m³/h',
    'Door code: • works: photo',
    'Drum pressure: reading 8..11 bar',
    'Flue gas (max 210 °C): reading ..210 °C',
    '? 5 password',
  ]);
});

test('a role is not given to the row that takes the place of its own', () => {
  const rows = JANUARY.with(3, 'Steam flow|1-2 t/h|');
  expect(again(january, sheetOf(rows, 'Round'))).toContain('Steam flow: reading 1..2 t/h');
  expect(recall([sheetOf(rows, 'Round')], january)).toMatchObject({ guessed: 1 });
});

test.each(['Old gauges', 'Old steam gauge'])(
  'a role follows its row when it is reworded as %s',
  (name) => {
    const rows = JANUARY.with(3, `${name}|1-2 bar|`);
    expect(again(january, sheetOf(rows, 'Round'))).toEqual(
      again(january, sheetOf(JANUARY, 'Round')),
    );
  },
);

test('a unit that was typed follows its row through a rewording, and other answers hold', () => {
  const rows = ['Check|Type', 'Filter (18psi)|reading', 'Air temp|reading', 'Belt|status'];
  const { sheets, mapping, draft } = readingBy([sheetOf(rows)]);
  const blocks = mapping.blocks.map((block) => ({ ...block, typed: { 2: { unit: 'K' } } }));
  const kept = saved(readingBy(sheets, { ...mapping, blocks }));
  const later = recalled([sheetOf(rows.with(2, 'Air temperature|reading'))], kept);
  expect(outline(later.draft)).toContain('Air temperature: reading K');
  expect(later.settlements).toEqual({ [draft.questions[0]?.id ?? '']: { name: 'leave' } });
});

test('a saved mapping holds none of the texts of its sheet', () => {
  expect(JSON.stringify(january)).not.toMatch(/4711|Drum|Boiler|Band/);
});

test('another form does not fit', () => {
  const rows = ['Check|Band|Reading', 'Chiller load|10-90 %|', 'Fan noise||', 'Leaks||', 'Belt||'];
  expect(recall([sheetOf(rows, 'Round')], january)).toEqual({ misfit: 'lines' });
});

test('a column is not taken for one that had its place and another header', () => {
  const rows = ['Check|Unit|Max', 'Drum|bar|10', 'Flue|°C|200', 'Feed|bar|12'];
  const mapping = saved(pointed([sheetOf(rows)]));
  expect(again(mapping, sheetOf(rows.with(0, 'Check|Unit|Min')))).toContain(
    'Drum: reading 10.. bar',
  );
});

test('a header in unknown words stays one when the column of names is renamed', () => {
  const rows = ['Alue|Kohde|Rajat', 'Kattila|Paine|8-10 bar', '|Vesi|1-2 m', '|Liekki|'];
  const fields = { 0: 'section', 1: 'check', 2: 'standard' } as const;
  const before = pointed([sheetOf(rows)], { lines: { 0: 'header' }, fields });
  const renamed = sheetOf(rows.with(0, 'Alue|Tarkastus|Rajat'));
  expect(again(saved(before), renamed)).toEqual(outline(before.draft));
});

test('new rows are taken in up to what was left out of the table', () => {
  const rows = ['Check|Unit', 'Drum|bar', 'Flue|°C', 'Spares list|pcs', 'Gaskets|pcs'];
  const area = { top: 0, left: 0, bottom: 2, right: 1 };
  const mapping = saved(pointed([sheetOf(rows)], { area }));
  expect(recall([sheetOf(rows.toSpliced(3, 0, 'Feed|bar'))], mapping)).toMatchObject({
    mapping: { blocks: [{ area: { ...area, bottom: 3 } }] },
  });
});

test('a log whose checks run across is followed too', () => {
  const log = ['Time|Drum (bar)|Spare (bar)|Flue (°C)', '08:00', '12:00', '16:00'];
  const mapping = saved(pointed([sheetOf(log)], { lines: { 2: 'skip' } }));
  const filledIn = [
    'Time|Feed (bar)|Drum (bar)|Flue (°C)|Spare (bar)',
    ...log.slice(1).map((time) => `${time}|3|9|180|0`),
  ];
  expect(again(mapping, sheetOf(filledIn))).toEqual([
    '# Sample',
    'Feed (bar): reading bar',
    'Drum (bar): reading bar',
    'Flue (°C): reading °C',
  ]);
});

test('of added worksheets, a new form is guessed, a copy is asked about, and a renamed one stays skipped', () => {
  const spares = ['Check|Unit', 'Gaskets|pcs', 'Filters|pcs'];
  const first = readingBy([sheetOf(JANUARY, 'Jan'), sheetOf(spares, 'Spares')]);
  const blocks = first.mapping.blocks.filter(({ sheet }) => sheet === 'Jan');
  const mapping = saved(readingBy(first.sheets, { blocks, skippedSheets: ['Spares'] }));
  const sheets = [
    sheetOf(JANUARY, 'Feb'),
    sheetOf(JANUARY, 'Jan'),
    sheetOf(spares, 'Stock'),
    sheetOf(['Check|Unit', 'Tower fan|A'], 'Tower'),
  ];
  expect(recall(sheets, mapping)).toMatchObject({
    mapping: { blocks: [{ sheet: 'Jan' }, { sheet: 'Tower' }], skippedSheets: ['Stock'] },
    copies: ['Feb'],
  });
  expect(again(mapping, ...sheets)).toContain('? 1 unread-sheet');
});

test('a role that is edited in a saved mapping counts, also for the column of names', () => {
  const rows = ['Check|Nombre|Unit', 'Drum|Domo|bar', 'Flue|Humos|°C'];
  const mapping = saved(pointed([sheetOf(rows)], { fields: { 0: 'check', 1: 'skip' } }));
  Object.assign(mapping.blocks[0] ?? {}, { columns: { A: 'skip', B: 'check', C: 'unit' } });
  Object.assign(mapping.blocks[0]?.rows ?? {}, { 3: 'skip' });
  expect(again(mapping, sheetOf(['', ...rows]))).toEqual(['# Sample', 'Domo: reading bar']);
});

test('among rows that read the same, a role stays with its own section however sections come, go and move', () => {
  const names = ['Pump 1', 'Pump 2', 'Pump 3', 'Pump 4'];
  const labels = ['Pressure', 'Current', 'Leaks'];
  const rowsOf = (some: string[], isColumn: boolean): string[] =>
    isColumn
      ? [
          'Section|Check|Unit',
          ...some.flatMap((name) => labels.map((label, at) => `${at ? '' : name}|${label}|bar`)),
        ]
      : ['Check|Unit', ...some.flatMap((name) => [name, ...labels.map((label) => `${label}|bar`)])];
  const later = fc.shuffledSubarray([...names, 'Pump 5'], { minLength: 4 });
  fc.assert(
    fc.property(later, fc.nat(3), fc.boolean(), (order, own, isColumn) => {
      const headings = names.map((_, at) => [1 + 4 * at, 'section']);
      const lines = isColumn
        ? { [2 + 3 * own]: 'photo' }
        : { ...Object.fromEntries(headings), [3 + 4 * own]: 'photo' };
      const mapping = saved(pointed([sheetOf(rowsOf(names, isColumn))], { lines }));
      const { sections } = recalled([sheetOf(rowsOf(order, isColumn))], mapping).draft;
      const photos = sections.flatMap(({ title, checks }) =>
        checks.filter(({ kind }) => kind === 'photo').map(({ label }) => `${title} ${label}`),
      );
      expect(photos).toEqual(
        order.filter((name) => name === names[own]).map((name) => `${name} Current`),
      );
    }),
    { seed: 18, numRuns: 40 },
  );
});
