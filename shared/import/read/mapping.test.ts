import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { draftSchema } from '../draft/draft.ts';
import { settle } from '../draft/settle.ts';
import { guessBlock } from '../guess/block.ts';
import { usedArea } from '../mapping/areas.ts';
import { type Block, fieldRoleSchema, lineRoleSchema } from '../mapping/mapping.ts';
import { type Sheet, toSheet } from '../sheet.ts';
import { outline } from '../testing/drafts.ts';
import { gridOf } from '../testing/grids.ts';
import { readMapping } from './mapping.ts';

function read(sheet: Sheet, roles: Partial<Block>) {
  const block = {
    sheet: '',
    area: usedArea(sheet),
    runs: 'down' as const,
    lines: {},
    fields: {},
    ...roles,
  };
  const mapping = { blocks: [block], skippedSheets: [] };
  return draftSchema.parse(readMapping([sheet], mapping, { title: 'Sample', newId: randomUUID }));
}

const THAI = ['รายการ|หน่วย|ต่ำสุด|สูงสุด', 'หม้อไอน้ำ', 'แรงดัน|bar|6|8', 'ระดับน้ำ', 'วาล์ว', 'ผู้ตรวจ'];
const THAI_ROLES: Partial<Block> = {
  lines: { 0: 'header', 1: 'section', 3: 'reading', 5: 'skip' },
  fields: { 0: 'check', 1: 'unit', 2: 'min', 3: 'max' },
};
const THAI_CHECKS = ['# หม้อไอน้ำ', 'แรงดัน: reading 6..8 bar', 'ระดับน้ำ: reading', 'วาล์ว: status'];

test('a sheet in a language with no known words is read as its mapping says', () => {
  const draft = read(gridOf(THAI), THAI_ROLES);
  expect(outline(draft)).toEqual(THAI_CHECKS);
  expect(draft.rows.map(({ role }) => role).join(' ')).toBe(
    'header section check check check comment',
  );
});

test('the same sheet on its side gives the same checks', () => {
  const cells = THAI.map((row) => row.split('|'));
  const turned = [0, 1, 2, 3].map((column) => cells.map((row) => row[column] ?? ''));
  expect(outline(read(toSheet('', turned), { ...THAI_ROLES, runs: 'across' }))).toEqual(
    THAI_CHECKS,
  );
});

test('a mapping outranks the titles', () => {
  const sheet = gridOf(['Check|Min|Max', 'Oil|9|2']);
  const fields = { 0: 'check', 1: 'max', 2: 'min' } as const;
  expect(outline(read(sheet, { lines: { 0: 'header' }, fields }))).toEqual([
    '# Sample',
    'Oil: reading 2..9',
  ]);
});

test('a limit that is merged down several checks holds for each', () => {
  const sheet = gridOf(['Front|<70 °C', 'Rear|^', 'Guard']);
  expect(outline(read(sheet, { fields: { 0: 'check', 1: 'standard' } }))).toEqual([
    '# Sample',
    'Front: reading ..70 °C',
    'Rear: reading ..70 °C',
    'Guard: status',
  ]);
});

test('pointing at the names guesses the rest of the block again', () => {
  const sheet = gridOf(['Laite|Kohde', 'Pumppu|Tiiviste', '|Kytkin', 'Puhallin|Hihna']);
  const area = usedArea(sheet);
  expect(guessBlock(sheet, { area }).fields).toEqual({});
  const given = { area, runs: 'down', lines: { 0: 'header' }, fields: { 1: 'check' } } as const;
  const block = guessBlock(sheet, { ...given, pointed: { lines: [0], fields: [1] } });
  expect(outline(read(sheet, block))).toEqual([
    '# Pumppu',
    'Tiiviste: status',
    'Kytkin: status',
    '# Puhallin',
    'Hihna: status',
  ]);
});

test('any mapping of any grid gives no checks or a valid checklist, and shows every filled row', () => {
  const cell = fc.constantFrom(
    ...'|||<|^|Pump|Oil temp|08:00|OK|Yes/No|psi|choice|section|1|5-7 bar|daily|-|[Pump] + 1'.split(
      '|',
    ),
  );
  const rows = fc.array(fc.array(cell, { maxLength: 5 }), {
    minLength: 1,
    maxLength: 6,
    size: 'max',
  });
  const roles = <Role>(role: fc.Arbitrary<Role>) =>
    fc.dictionary(fc.constantFrom(...'012345'), role, { noNullPrototype: true });
  const block = fc.record({
    runs: fc.constantFrom('down' as const, 'across' as const),
    lines: roles(fc.constantFrom(...lineRoleSchema.options)),
    fields: roles(
      fc.oneof(
        fc.constantFrom(...fieldRoleSchema.options),
        fc.constantFrom(...(['check', 'section', 'prompt', 'machine'] as const)),
      ),
    ),
  });
  fc.assert(
    fc.property(rows, block, (grid, given) => {
      const sheet = gridOf(grid.map((cells) => cells.join('|')));
      const pointed = {
        lines: Object.keys(given.lines).map(Number),
        fields: Object.keys(given.fields).map(Number),
      };
      for (const each of [given, guessBlock(sheet, { ...given, area: usedArea(sheet), pointed })]) {
        const draft = read(sheet, each);
        expect(settle(draft).success).toBe(draft.sections.length > 0);
        expect(draft.rows.map(({ row }) => row)).toEqual(
          sheet.rows.map(({ source }) => source.row),
        );
      }
    }),
    { seed: 5, numRuns: 300 },
  );
});

test('a name that goes on in the next row is one check', () => {
  const sheet = gridOf(['Wear of the shoes|<4 mm', 'and the lining', 'ライニン', 'グの磨耗']);
  const draft = read(sheet, {
    lines: { 1: 'continued', 3: 'continued' },
    fields: { 0: 'check', 1: 'standard' },
  });
  expect(outline(draft)).toEqual([
    '# Sample',
    'Wear of the shoes and the lining: reading ..4 mm',
    'ライニングの磨耗: status',
  ]);
});

test('a check in each cell needs no column of names, and is of the usual kind', () => {
  const sheet = gridOf(['Tread', 'Front left:|Front right:']);
  expect(
    outline(read(sheet, { lines: { 0: 'section', 1: 'list' }, usualKind: 'reading' })),
  ).toEqual(['# Tread', 'Front left: reading', 'Front right: reading']);
});

test('a heading at the foot of one table heads the next', () => {
  const sheet = gridOf(['Door', 'Roof', 'Fan']);
  const block = (top: number, bottom: number): Block => ({
    sheet: '',
    area: { top, left: 0, bottom, right: 0 },
    runs: 'down',
    lines: { 1: 'section' },
    fields: { 0: 'check' },
  });
  const draft = readMapping(
    [sheet],
    { blocks: [block(0, 1), block(2, 2)], skippedSheets: [] },
    { title: 'Sample', newId: randomUUID },
  );
  expect(outline(draftSchema.parse(draft))).toEqual([
    '# Sample',
    'Door: status',
    '# Roof',
    'Fan: status',
  ]);
});

test('pointing at a heading makes no checks of a table that had none', () => {
  const sheet = gridOf(['Dear all,', 'Car park', 'It is shut on Friday.']);
  const block = guessBlock(sheet, {
    area: usedArea(sheet),
    runs: 'down',
    lines: { 1: 'section' },
    pointed: { lines: [1], fields: [] },
  });
  expect(read(sheet, block).sections).toEqual([]);
});

test('a limit among the answers is never dropped without a word', () => {
  const sheet = gridOf(['Earth|Tight|<10 Ω']);
  const under = (role: 'prompt' | 'result') =>
    outline(read(sheet, { fields: { 0: 'check', 1: 'standard', 2: role } }));
  expect(under('prompt')).toEqual(['# Sample', 'Earth: reading Ω', '? 1 unclear-limit']);
  expect(under('result')).toEqual(['# Sample', 'Earth: status', '? 1 unread-cell']);
});
