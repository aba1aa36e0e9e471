import { expect, test } from 'vitest';
import { rangeText } from '../checks/range.ts';
import { readPrompt } from './prompts.ts';
import { readTypedRow } from './read-table-row.ts';
import type { Cells } from './table-cells.ts';

/** The row's check in a few words, then its doubts. */
function read(cells: Cells): string {
  const words = readTypedRow({ check: 'Pump', ...cells }, []).flatMap(({ check, doubts }) => [
    check.kind,
    check.kind === 'choice' && `${check.options.join('/')} = ${check.expected}`.trim(),
    ...(check.kind === 'reading' ? [rangeText(check.normal), check.unit] : []),
    ...doubts.map(({ code }) => `?${code}`),
  ]);
  return words.filter(Boolean).join(' ');
}

test.each<[Cells, string]>([
  [{ unit: 'OK/NOT OK', standard: 'OK' }, 'status'],
  [{ unit: 'Open/Closed', standard: 'Open' }, 'choice Open/Closed = Open'],
  [{ unit: 'Main / Bypass', standard: 'Main' }, 'choice Main/Bypass = Main'],
  [{ unit: 'bar', standard: '128>P>112' }, 'reading > 112, < 128 bar'],
  [{ unit: 'kg/m3' }, 'reading kg/m3'],
  [{ kind: 'select', options: 'clear,fouled', standard: 'clear' }, 'choice clear/fouled = clear'],
  [{ standard: 'No knocking, max 65 °C' }, 'reading ≤ 65 °C'],
  [{ standard: 'Draws up to 9.2 A' }, 'reading ≤ 9.2 A'],
])('the cells %j give a %s', (cells, result) => {
  expect(read(cells)).toBe(result);
});

test.each([
  ['深度≥1200mm的沟槽是否设置爬梯？', 'status'],
  ['Are loads over 25 kg lifted by two people?', 'status'],
  ['Clean the cable box on the MV', 'status'],
  ['Probe signal mV', 'reading mV'],
  ['轴振动（µm）', 'reading µm'],
])('the label %s gives a %s', (check, result) => {
  expect(read({ check })).toBe(result);
});

test.each(['✓ X', '√×', 'OK / NOK'])('%s in an answer cell asks for a status', (text) => {
  expect(readPrompt(text)).toEqual({ kind: 'status' });
});
