import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { settle } from '../../../shared/import/draft/settle.ts';
import { anyChecklist } from '../../../shared/import/testing/checklists.ts';
import { draftIn, draftOf } from '../../../shared/import/testing/drafts.ts';
import { toTable } from '../../../shared/import/to-table.ts';
import { toCsv, toXlsx } from './export.ts';
import { readFile } from './read-file.ts';

test.each([
  ['CSV', toCsv, 80],
  ['XLSX', toXlsx, 15],
])(
  'any checklist exported as %s imports back the same, with no question',
  async (_name, write, numRuns) => {
    const property = fc.asyncProperty(anyChecklist, async (content) => {
      const draft = draftIn(await readFile(await write(toTable(content)), { fileName: 'export' }));
      expect(draft.questions).toEqual([]);
      expect(settle(draft).data).toEqual(content);
    });
    await fc.assert(property, { seed: 7, numRuns });
  },
  60_000,
);

test('text never becomes a formula, and Excel is told that the CSV is UTF-8', async () => {
  const labels = ['=1+1', '+1+1', '-1+1', '@SUM(A1)', '机柜温控'];
  const { data: content } = settle(
    draftOf(['Check|Type', ...labels.map((label) => `${label}|status`)]),
  );
  if (!content) throw new Error('The sample did not settle');

  const csv = toCsv(toTable(content));
  expect([...csv.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  const rows = Papa.parse<string[]>(new TextDecoder().decode(csv).trim()).data;
  expect(rows.slice(3).map((row) => row[1])).toEqual([
    "'=1+1",
    "'+1+1",
    "'-1+1",
    "'@SUM(A1)",
    '机柜温控',
  ]);

  const sheet = strFromU8(
    unzipSync(await toXlsx(toTable(content)))['xl/worksheets/sheet1.xml'] ?? new Uint8Array(),
  );
  expect(sheet).toContain('t="s"');
  expect(sheet).not.toMatch(/<f[ >]/);
});
