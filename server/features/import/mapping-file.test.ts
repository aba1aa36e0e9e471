import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { MAX_MAPPING_BYTES } from '../../../shared/import/again/saved-mapping.ts';
import { readingBy, readingOf, sheetOf } from '../../../shared/import/testing/again.ts';
import { outline } from '../../../shared/import/testing/drafts.ts';
import { mappingFileOf, parseMappingFile, readByFile } from './mapping-file.ts';
import { toPublish } from './print-again.ts';

const fixture = (name: string) => readFile(new URL(`testing/${name}`, import.meta.url), 'utf8');
const rows = (await fixture('kierros.csv')).trim().replaceAll(',', '|').split('\n');
const byHand = await fixture('kierros.mapping.json');
const read = (file: string | Buffer, reading = readingOf(rows)) =>
  readByFile(reading, parseMappingFile(Buffer.from(file)))[0];
const withBlock = (block: object) => JSON.stringify({ shiftcheckMapping: 1, blocks: [block] });
const written = mappingFileOf(read(byHand));
const answered = (answer: unknown) => written.replace('null', JSON.stringify(answer));

test('a mapping that was written by hand reads a sheet in a language that we have no words for', () => {
  expect(outline(read(`\ufeff${byHand}`).draft)).toEqual([
    '# Kattila',
    'Lieriön paine: reading 8..10 bar',
    'Savukaasu: reading °C',
    '# Pumput',
    'Tiiviste kuiva: status',
    '? 4 lone-number',
  ]);
});

test('a file that was saved in format 1 finds its rows and its answer in a changed sheet', async () => {
  const moved = ['', ...rows.toSpliced(3, 0, '|Vesi|1-2 m')].map((row) => `|${row}`);
  const reading = read(await fixture('kierros.saved-1.json'), readingOf(moved));
  expect(outline(toPublish(reading).draft)).toEqual([
    '# Kattila',
    'Lieriön paine: reading 8..10 bar',
    'Vesi: reading 1..2 m',
    'Savukaasu: reading ..180 °C',
    '# Pumput',
    'Tiiviste kuiva: status',
  ]);
});

test.each([
  ['as-max', 'Savukaasu: reading ..180 °C'],
  [{ name: 'own-limits', normal: { min: 120, max: 190 } }, 'Savukaasu: reading 120..190 °C'],
])('a question can be answered in a saved file with %j', (answer, line) => {
  const lines = outline(toPublish(read(answered(answer), readingOf(['', ...rows]))).draft);
  expect(lines).toContain(line);
  expect(lines.join()).not.toContain('?');
});

test.each(
  [
    ['{\n"blocks": [],\n}', 'in line 3'],
    ['[]', '"shiftcheckMapping": 1'],
    ['{"shiftcheckMapping": 2}', 'needs a newer ShiftCheck'],
    [Buffer.from(byHand, 'utf16le').fill(0xff, 0, 1), 'UTF-8'],
    [' '.repeat(MAX_MAPPING_BYTES + 1), 'over 4 MB'],
    [withBlock({ colums: {} }), 'colums'],
    [withBlock({ range: 'D9:A1' }), 'blocks.0.range: write it like A1:F40'],
    [withBlock({ columns: { 2: 'check' } }), 'blocks.0.columns.2: write columns like C or C-F'],
    [withBlock({ rows: { 2: 'heading' } }), /blocks.0.rows.2: "heading" is no role .* section/],
    [answered('as-maximum'), /use one of .*as-max/],
    [answered({ name: 'own-limits', normal: { maximum: 5 } }), '"min" and "max"'],
  ].map(([file, cause]) => ({ file: file as string, cause: cause as string })),
)('a faulty file is refused: $cause', ({ file, cause }) => {
  expect(() => read(file)).toThrow(cause);
});

test('a mapping that does not fit is refused, and nothing is guessed in its place', () => {
  const other = readingBy([sheetOf(['Check|Unit', 'Drum|bar'], 'Boilers')]);
  expect(() => read(written, other)).toThrow('fewer than half');
  expect(() => read(withBlock({ sheet: 'Pumps' }), other)).toThrow('It has: Boilers');
});
