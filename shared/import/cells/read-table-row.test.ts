import { expect, test } from 'vitest';
import { rangeText } from '../../checks/range.ts';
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
  [{ unit: 'Вкл/Выкл', standard: 'Вкл' }, 'choice Вкл/Выкл = Вкл'],
  [{ unit: 'Açık/Kapalı' }, 'choice Açık/Kapalı = ?no-expected'],
  [{ unit: 'LO/RE', standard: 'Remote' }, 'choice LO/RE = RE'],
  [{ unit: 'L/N/H', standard: 'Normal' }, 'choice L/N/H = N'],
  [{ unit: '1/2', standard: '1/2' }, 'choice 1/2 ='],
  [{ unit: 'Bien/Mal' }, 'status'],
  [{ unit: 'Sí/No', standard: 'Si' }, 'choice Sí/No = Sí'],
  [{ standard: 'Cerrada' }, 'choice Abierta/Cerrada = Cerrada'],
  [{ standard: 'DD/MM/YYYY' }, 'text'],
  [{ check: 'INC. 2 VOLT.', unit: 'V' }, 'reading V'],
  [{ unit: 'Visual' }, 'status'],
  [{ unit: 'об/мин' }, 'reading об/мин'],
  [{ unit: 'bottles' }, 'reading bottles ?unclear-kind'],
  [{ unit: 'ºc', standard: 'T<80' }, 'reading < 80 °C'],
  [{ unit: 'OK/NOT OK', standard: '>50%' }, 'status ?unclear-limit'],
  [{ unit: 'OK/NOT OK', standard: 'MAX>L>MIN' }, 'status'],
  [{ standard: 'Температура не более 65 градусов' }, 'status ?lone-number'],
  [{ standard: '1.无泄漏 2.无异响' }, 'status'],
  [{ min: '2', standard: 'maks 5' }, 'reading ≥ 2 ?second-limit'],
  [{ max: '5', standard: 'maks 5' }, 'reading ≤ 5'],
  [{ min: '6', standard: '≤5' }, 'reading ?unclear-limit'],
  [{ unit: '%', min: '0.5%', max: '1%' }, 'reading 0.5 – 1 %'],
  [{ unit: '%', min: '0.4', max: '0.6' }, 'reading % ?unclear-number'],
  [{ min: '2.5 bar', max: '4.0 bar', criticalMax: '5.0 bar' }, 'reading 2.5 – 4 bar'],
  [{ min: '32.0 cSt', max: '46.0 cSt' }, 'reading 32 – 46 cSt'],
  [{ unit: 'psi', max: '4.0 bar' }, 'reading psi ?unclear-limit'],
  [{ kind: 'input', min: '1', max: '4' }, 'reading 1 – 4'],
])('the cells %j give a %s', (cells, result) => {
  expect(read(cells)).toBe(result);
});

test.each([
  ['深度≥1200mm的沟槽是否设置爬梯？', 'status'],
  ['Are loads over 25 kg lifted by two people?', 'status'],
  ['Clean the cable box on the MV', 'status'],
  ['Loads over 25 kg are lifted by two', 'status'],
  ['深度≥1200mm的沟槽设置爬梯', 'status'],
  ['Inspect breaker 11kV', 'status'],
  ['Dust on the bus bar', 'status'],
  ['Chilled water 6-8 °C leaving', 'reading °C ?unclear-limit'],
  ['Viscosity (cSt)', 'reading cSt'],
  ['氮气（规格10-25L/MIN）', 'reading 10 – 25 L/min'],
  ['Fan (VFD)', 'status'],
  ['Presión de aceite', 'reading'],
  ['Presión de aceite correcta', 'status'],
  ['Pressure (bar)?', 'reading bar'],
  ['Probe signal mV', 'reading mV'],
  ['轴振动（µm）', 'reading µm'],
])('the label %s gives a %s', (check, result) => {
  expect(read({ check })).toBe(result);
});

test.each(['✓ X', '√×', 'OK / NOK'])('%s in an answer cell asks for a status', (text) => {
  expect(readPrompt(text)).toEqual({ kind: 'status' });
});
