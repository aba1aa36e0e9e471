import { expect, test } from 'vitest';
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
