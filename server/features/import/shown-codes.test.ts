import { expect, test } from 'vitest';
import type { Cell } from 'write-excel-file/node';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import { draftIn } from '../../../shared/import/testing/drafts.ts';
import { draftAsJson } from './print-draft.ts';
import { readFile } from './read-file.ts';
import { down, workbook } from './testing/workbook.ts';

async function draftWith(codes: Cell[]) {
  const rows = codes.map((code): Cell[] => ['Pumps', code, 'Leaks']);
  const file = await workbook({ Round: [[], ['Section', 'Equipment code', 'Check'], ...rows] });
  return draftIn(await readFile(file, { fileName: 'round.xlsx' }));
}

test("a workbook's codes come through as they are shown", async () => {
  const draft = await draftWith([
    ...['007', '1E5', 101, 5012345678900],
    { value: 8, type: Number, format: '000' },
    { value: 9, type: Number, format: '"P-"00' },
    ...[down('P-2', 2), null],
  ]);
  const codes = ['007', '1E5', '101', '5012345678900', '008', 'P-09', 'P-2', 'P-2'];
  const { sections, questions, equipment } = draftAsJson(draft);
  expect(sections[0]?.checks.map((check) => check.equipmentCode)).toEqual(codes);
  expect(equipment).toEqual([...new Set(codes)].map((code) => ({ code })));
  expect(questions).toEqual([]);
});

test('codes that a spreadsheet has spoiled are named, and none is used', async () => {
  const draft = await draftWith([
    { value: 1e5, type: Number, format: '0.00E+00' },
    123456789012345000,
    { value: new Date(Date.UTC(2027, 0, 2)), type: Date, format: 'd-mmm' },
  ]);
  expect(draft.questions.map(({ code, params }) => `${code} ${params.text}`)).toEqual(
    ['1.00E+05', '1.23457E+17', '2027-01-02'].map((text) => `spoiled-code ${text}`),
  );
  expect(checksOf(draft).filter((check) => check.equipmentCode)).toEqual([]);
});
