import { expect, test } from 'vitest';
import type { Block } from '../../../../shared/import/mapping/mapping.ts';
import { readMapping } from '../../../../shared/import/read/mapping.ts';
import { toSheet } from '../../../../shared/import/sheet.ts';
import type { Words } from '../../../../shared/words/words.ts';
import { paintOf } from './paint.ts';

const sheet = toSheet('', [['Flame steady', 'Look']]);
const t = ((id: string) => id) as Words;

test.each<Block['fields']>([
  {},
  { 0: 'instructions' },
  { 0: 'check' },
  { 0: 'equipment' },
  { 0: 'section' },
])('with the columns %j, an edge says "Check" only if its row gives one', (fields) => {
  const area = { top: 0, left: 0, bottom: 0, right: 1 };
  const block: Block = { sheet: '', area, runs: 'down', lines: {}, fields };
  const mapping = { blocks: [block], skippedSheets: [] };
  const read = readMapping([sheet], mapping, { title: 'Round', newId: () => crypto.randomUUID() });
  const givesOne = 'sections' in read && read.sections.length > 0;
  const paint = paintOf(t, sheet, mapping);
  expect(paint.edge(block, 'row', 0)?.name).toBe(givesOne ? 'import.line.check' : 'import.noName');
  expect(paint.lacksNames(block)).toBe(!givesOne);
});
