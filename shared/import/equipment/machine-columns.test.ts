import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { type ChecklistContent, checksOf } from '../../checklists/checklist.ts';
import { keepIds } from '../again/keep-ids.ts';
import { settle, settleAlike } from '../draft/settle.ts';
import { draftOf, outline } from '../testing/drafts.ts';
import { toTable } from '../to-table.ts';
import { machinesFor } from './machine-columns.ts';

const contentOf = (rows: string[]) => settle(draftOf(rows)).data as ChecklistContent;
const codesIn = (rows: string[]) => checksOf(draftOf(rows)).map((each) => each.equipmentCode ?? '');

test.each([
  'Section|Equipment code|Equipment name|Equipment type|Equipment place|Equipment tags|Check|Unit',
  'Area|Asset ID|Equipment|Asset type|Parent code|Barcode|Check|Unit',
  'Sección|Código de equipo|Equipo|Tipo de equipo|Lugar del equipo|Código de barras|Revisión|Unidad',
  '区域|设备编号|设备名称|设备类型|所在场所|设备标签|检查项目|单位',
])('a table gives checks their codes, and the register its machines: %s', (header) => {
  const draft = draftOf([
    header,
    'Pumps|P-1|Feed pump|Pump|Works > Boiler house|0012345678905|Pressure|bar',
    '|||||NFC-1; NFC-2|Current|A',
    '|007|Spare|||-|Pressure|bar',
  ]);
  expect(outline(draft)).toEqual([
    ...['# Pumps · Feed pump', 'Pressure: reading bar', 'Current: reading A'],
    ...['# Pumps · Spare', 'Pressure: reading bar'],
  ]);
  expect(checksOf(draft).map((check) => check.equipmentCode)).toEqual(['P-1', 'P-1', '007']);
  expect(draft.equipment).toEqual([
    {
      ...{ code: 'P-1', name: 'Feed pump', type: 'Pump', place: ['Works', 'Boiler house'] },
      tags: ['0012345678905', 'NFC-1', 'NFC-2'],
    },
    { code: '007', name: 'Spare' },
  ]);
});

test.each([
  ['means the one above', ['Pumps|P-1|Leaks', '||Noise'], ['P-1', 'P-1']],
  ['is none beside a section', ['Pumps|P-1|Leaks', 'Pumps||Floor dry'], ['P-1', '']],
  ['is none after a dash', ['Pumps|P-1|Leaks', '|-|Floor dry', '||Lights'], ['P-1', '', '']],
  ['is none in the next section', ['Pumps|P-1|Leaks', 'Yard', '||Gate shut'], ['P-1', '']],
  ["is its heading's", ['Pump|P-1', '||Leaks', 'Pump||Noise', 'Yard||Gate'], ['P-1', 'P-1', '']],
])('a blank code %s', (_name, rows, codes) => {
  expect(codesIn(['Section|Equipment code|Check', ...rows])).toEqual(codes);
});

test('with nothing else to go by, each code is a section', () => {
  const draft = draftOf(['Check|Equipment code', 'Leaks|P-1', 'Noise|', 'Leaks|P-2']);
  expect(draft.sections.map(({ title, checks }) => [title, checks.length])).toEqual([
    ['P-1', 2],
    ['P-2', 1],
  ]);
});

test('a matrix gives each machine its code and type', () => {
  const draft = draftOf([
    'Equipment code|Equipment|Equipment type|Filter pressure (Pa)|Supply temperature (°C)',
    'AHU-1|North|Air handler',
    '002||Air handler',
  ]);
  expect(draft.sections.map(({ title }) => title)).toEqual(['North', '002']);
  expect(checksOf(draft).map((each) => each.equipmentCode)).toEqual([
    'AHU-1',
    'AHU-1',
    '002',
    '002',
  ]);
  expect(draft.equipment?.map(({ type }) => type)).toEqual(['Air handler', 'Air handler']);
});

test.each([
  ['Block A/Plant room', ['Block A', 'Plant room']],
  ['Works / A/C plant', ['Works', 'A/C plant']],
  ['Level 1/2', ['Level 1/2']],
  ['厂区/锅炉房', ['厂区', '锅炉房']],
  ['["In > out"]', ['In > out']],
])('the place %s', (cell, place) => {
  const draft = draftOf(['Check|Equipment code|Equipment place', `Leaks|P-1|${cell}`]);
  expect(draft.equipment).toEqual([{ code: 'P-1', place }]);
});

test.each([
  '5.01235E+12',
  '1,00E+05',
  '5,012,345,678',
  '5012345678.0',
  '02-Jan',
  'Mar-01',
  '2027-01-02',
  '#REF!',
])('the code %s is left out, unless the supervisor says that it is right', (code) => {
  const draft = draftOf(['Section|Equipment code|Check', `Pumps|${code}|Leaks`]);
  expect(outline(draft)).toContain('? 2 spoiled-code');
  const kept = settleAlike(draft.questions, 'spoiled-code', { name: 'keep-code', code });
  const [left, right] = [{}, kept].map((ways) => settle(draft, ways).data as ChecklistContent);
  expect(left && [checksOf(left)[0]?.equipmentCode, machinesFor(left, draft.equipment)]).toEqual([
    undefined,
    [],
  ]);
  expect(right && machinesFor(right, draft.equipment)).toEqual([{ code }]);
});

test('what cannot go to the register is asked about', () => {
  const draft = draftOf([
    'Section|Equipment code|Equipment type|Equipment tags|Check',
    'Pumps|P-1|Pump||Leaks',
    'Pumps|p-1|Fan||Noise',
    'Pumps||Pump||Floor dry',
    `Pumps|${'P'.repeat(61)}|||Guard on`,
    'Pumps|P-2||5,01235E+12|Leaks',
  ]);
  expect(outline(draft).slice(6)).toEqual([
    ...['? 3 equipment-differs', '? 4 unread-cell', '? 5 too-much', '? 6 spoiled-code'],
  ]);
  expect(draft.equipment).toEqual([{ code: 'P-1', type: 'Pump' }, { code: 'P-2' }]);
});

test('an export carries its machines, and their names change no title', () => {
  const content = contentOf([
    'Section|Equipment code|Check',
    'Pumps|P-1|Leaks',
    '||Noise',
    '|-|Dry',
  ]);
  const machines = [
    { code: 'P-1', name: 'Feed', type: 'Pump', place: ['In/out > x'], tags: ['a,b', '1E+5'] },
  ];
  const draft = draftOf(toTable(content, machines).map((cells) => cells.join('|')));
  expect([settle(draft).data, draft.equipment, draft.questions]).toEqual([content, machines, []]);
});

function idsAfter(before: string[], after: string[]): number[] {
  const previous = contentOf(before);
  const ids = checksOf(previous).map(({ id }) => id);
  return checksOf(keepIds(previous, contentOf(after), randomUUID)).map(({ id }) => ids.indexOf(id));
}

test.each([
  ['codes', ['Section|Equipment code|Check', 'Pumps|P-1|Leaks', '|P-2|Leaks']],
  [
    'codes and names',
    ['Section|Equipment code|Equipment|Check', 'Pumps|P-1|A|Leaks', '|P-2|B|Leaks'],
  ],
])('checks keep their ids when %s are added', (_name, after) => {
  expect(idsAfter(['Section|Check', 'Pumps|Leaks', 'Pumps|Leaks'], after)).toEqual([0, 1]);
});

test('among equal labels, an id follows its code', () => {
  const [header, first, second] = ['Section|Equipment code|Check', 'A|P-1|Leaks', 'A|P-2|Leaks'];
  expect(idsAfter([header, first, second], [header, second, first])).toEqual([1, 0]);
  expect(idsAfter([header, first, second], [header, second])).toEqual([1]);
});
