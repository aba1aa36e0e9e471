import { expect, test } from 'vitest';
import { draftOf } from '../testing/drafts.ts';
import { readDocuments } from './document-cells.ts';

test.for<[string, string[] | undefined]>([
  ['Valves.pdf, Pump.PNG，阀门.jpg', ['Valves.pdf', 'Pump.PNG', '阀门.jpg']],
  ['Pump, feed: P&ID 1/2 ;\r\n Seal  kit；Seal kit;', ['Pump, feed: P&ID 1/2', 'Seal kit']],
  ['"S:\\Drawings\\V-12.pdf", "b.pdf"', ['S:\\Drawings\\V-12.pdf', 'b.pdf']],
  ['1042', ['1042']],
  ['-', []],
  ['x'.repeat(201), undefined],
])('the Documents cell %j', ([cell, names]) => {
  expect(readDocuments(cell)).toEqual(names);
});

test('a typed table names documents on its checks and their machines, and asks about any others', () => {
  const draft = draftOf([
    'Section|Check|Type|Documents|Equipment code|Equipment documents',
    '|Boilers|checklist|Site plan',
    'Boiler 1|Flame||flame.jpg|B-1|Valves',
    'Boiler 1|Gauge glass|||B-1|valves.pdf; Manual',
  ]);
  expect(draft.sections[0]?.checks.map(({ documents }) => documents)).toEqual([
    ['flame.jpg'],
    undefined,
  ]);
  expect(draft.equipment).toMatchObject([{ code: 'B-1', documents: ['Valves', 'Manual'] }]);
  expect(draft.questions).toMatchObject([{ source: { row: 2 }, code: 'unread-cell' }]);
});
