import { expect, test } from 'vitest';
import { checksOf } from '../../checklists/checklist.ts';
import { faultsOf } from '../../checklists/faults.ts';
import { draftOf } from '../testing/drafts.ts';

const read = (header: string, row: string) => {
  const draft = draftOf([`Section|Check|${header}`, `Boiler|Water|${row}`]);
  return {
    draft,
    check: checksOf(draft)[0],
    asked: draft.questions.map(({ params }) => params.text),
  };
};

test.each([
  ['Min|Max|Critical min|Critical max', '10,5|12|9|12.5', { critical: { min: 9, max: 12.5 } }],
  ['Critical max', '95', { kind: 'reading', critical: { max: 95 } }],
  ['Unit|CRITICAL MAX (°C)|Critical min', '°C|95 °C|-', { critical: { max: 95 } }],
  ['Min|Min (critical)', '5|2', { normal: { min: 5 }, critical: { min: 2 } }],
  ['Máximo crítico|Gravedad', '95|Baja', { critical: { max: 95 }, severity: 'low' }],
  [
    'Severity|Number to call',
    'CRITICAL|+44 20 7946 0000',
    { kind: 'status', severity: 'critical', callNumber: '+44 20 7946 0000' },
  ],
  ['Multiplier|Rolls over at', 'x10|1,000,000', { meter: true, multiplier: 10, rollsOverAt: 1e6 }],
  ['Max|Max/day', '|300', { meter: true, perDay: { max: 300 } }],
  ['Type|Unit', 'Meter|h', { kind: 'reading', meter: true }],
])('%s: %s', (header, row, expected) => {
  const { check, asked } = read(header, row);
  expect(check).toMatchObject(expected);
  expect(asked).toEqual([]);
});

test.each([
  ['Critical max', '1,500'],
  ['Critical max', 'see manual'],
  ['Unit|Critical max', 'bar|95 °C'],
  ['Type|Critical max', 'Status|95'],
  ['Type|Severity', 'Photo|High'],
  ['Severity', 'A'],
  ['Multiplier', '0'],
])('under %s, %s is asked about and not guessed', (header, row) => {
  const { check, asked } = read(header, row);
  expect(asked).toEqual([row.split('|').at(-1)]);
  expect([check.critical, check.severity, check.multiplier]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('a critical limit inside the normal range is read as typed, and stops publishing', () => {
  const { draft } = read('Min|Max|Critical max', '4|8|7');
  expect(faultsOf(draft)).toMatchObject([{ code: 'critical_inside_normal', name: 'Water' }]);
});
