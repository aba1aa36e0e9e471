import { expect, test } from 'vitest';
import { draftOf, outline } from '../testing/drafts.ts';
import { readLimit } from './limits.ts';
import { readTypedRow } from './read-table-row.ts';

const HEADER = 'Check|Unit|Standard';

test.each([
  ['Oil|bar|6 - 8', 'reading rpm'],
  ['Oil|bar|0.5 - 8,5', 'reading rpm'],
  ['2.1 Oil|bar|Rev 1.2, at 10.30 on 1.2.2027', 'reading rpm'],
  ['Oil|bar|6 - 8.5', 'reading 1.45..1.5 rpm'],
  ['Oil|bar|max 0.25', 'reading 1.45..1.5 rpm'],
])('beside %s, "1.450 - 1.500" gives a %s', (row, read) => {
  expect(outline(draftOf([HEADER, 'Fan|rpm|1.450 - 1.500', row]))).toContain(`Fan: ${read}`);
});

test.each([
  ['Inferior a 6.000', [{ max: 6000 }, { max: 6 }]],
  ['en fazla 3.000', [{ min: 3000 }, { max: 3000 }, { min: 3 }, { max: 3 }]],
  [
    'от 1.450 до 1.500',
    [
      { min: 1450, max: 1500 },
      { min: 1.45, max: 1.5 },
    ],
  ],
])('%s is asked about with both readings', (text, ranges) => {
  const { ways } = draftOf([HEADER, `Fan|rpm|${text}`]).questions[0] ?? {};
  expect(ways?.slice(0, -2)).toMatchObject(ranges.map((normal) => ({ normal })));
});

test('each of two limits is offered in its own unit', () => {
  expect(readLimit('0.5~0.7 MPa\n3~7 Bar', { isLimitCell: true })?.doubt?.ways).toMatchObject([
    { normal: { min: 0.5, max: 0.7 }, unit: 'MPa' },
    { normal: { min: 3, max: 7 }, unit: 'bar' },
    { name: 'own-limits' },
  ]);
});

test('a target is no limit until it has a tolerance', () => {
  expect(readLimit('Gap (19.1)')?.doubt?.ways).toContainEqual({
    name: 'own-target',
    target: 19.1,
    normal: {},
  });
});

test.each([
  [['Count||‹ 10³ UFC/l'], 'Count: reading ..1000 UFC/l'],
  [['Count||max 2,5×10^4'], 'Count: reading ..25000'],
  [['Offset||Should be less then 5'], 'Offset: reading ..5'],
  [['Jacket (⁰C)||'], 'Jacket (⁰C): reading °C'],
  [['Akü voltajı (V)||'], 'Akü voltajı (V): reading V'],
  [['Leaks|Y/N|No'], 'Leaks: Y/N = N'],
  [['Leaks|Yes/No|N'], 'Leaks: Yes/No = No'],
  [['Mode|L\\R|Remote'], 'Mode: L/R = R'],
  [['Filter||无破损/堵塞'], 'Filter: status'],
  [['In|bar|2-4', 'Mid|"|同上', 'Out|Idem|〃'], 'Out: reading 2..4 bar'],
])('%j ends in %s, with no question', (rows, last) => {
  expect(outline(draftOf([HEADER, ...rows])).at(-1)).toBe(last);
});

test('a past answer gives the options, and the standard the good one', () => {
  const rows = ['Check|Standard|Result', 'Leaks|No|N', 'Guard fitted|Yes|N'];
  expect(outline(draftOf(rows)).slice(1)).toEqual(['Leaks: Y/N = N', 'Guard fitted: Y/N = Y']);
});

test('the figure in the name of what is said to be a reading is asked about', () => {
  const [read] = readTypedRow({ kind: 'reading', check: 'इनलेट 90° C से कम होना चाहिए' }, []);
  expect(read).toMatchObject({ check: { unit: '°C' }, doubts: [{ code: 'lone-number' }] });
});

test('the standard of what is said to be a status stays as its instructions', () => {
  const [read] = readTypedRow({ kind: 'status', check: 'Unit', standard: 'YL1 O/T / DD-1' }, []);
  expect(read?.check.instructions).toBe('YL1 O/T / DD-1');
});
