import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { checksOf } from '../../checklists/checklist.ts';
import { measureOf } from '../../checklists/value.ts';
import { columnOf } from '../columns.ts';
import type { Draft } from '../draft.ts';
import { KNOWN_HEADERS } from '../known-headers.ts';
import { offeredRepeat, offerIn, offerQuery } from '../schedules/offer.ts';
import { draftOf, outline } from '../testing/drafts.ts';

const asked = ({ questions }: Draft): string[] =>
  questions.map(({ code, params }) => `${code} ${params.text}`);

test.each([
  'Danger low|Danger high',
  'Low alarm|High alarm',
  'Trip (low)|Trip (high)',
  'LL|HH',
  'Low-low alarm|Hi-Hi limit',
  'Lower action limit (bar)|Upper action limit (bar)',
  'Shutdown below|Shutdown above',
  'Alarma baja|Límite de disparo alto',
  'Mínimo de peligro|Muy alto',
  '低报警值|跳闸上限',
  '低低报警|高高联锁值',
])('%s are the critical limits', (titles) => {
  const draft = draftOf([`Check|Min|Max|${titles}`, 'Oil|3|5|2|6']);
  expect(checksOf(draft)).toMatchObject([
    { normal: { min: 3, max: 5 }, critical: { min: 2, max: 6 } },
  ]);
  expect(asked(draft)).toEqual([]);
});

test.each([
  ['High alarm|High trip', '6|7', 7, 'High alarm'],
  ['HH|Critical max', '6|7', 7, 'HH'],
  ['Alarm', '6', undefined, 'Alarm'],
  ['High alarm', 'tested', undefined, 'High alarm'],
  ['Calc', 'yes', undefined, 'Calc'],
  ['Belt OK|Done?', '', undefined, 'Belt OK'],
])('of %s with %j, the limit is %s and %s is asked about', (titles, cells, max, left) => {
  const draft = draftOf([`Check|Max|${titles}`, `Oil|5|${cells}`]);
  expect(measureOf(checksOf(draft)[0])?.critical?.max).toBe(max);
  expect(asked(draft)).toEqual([`unread-column ${left}`]);
});

test("a plant's own headers give what the documented ones do", () => {
  const rows = [
    'Chiller|CH-1|Chiller|Water in|°C|18||Stop it|555 0100',
    '|||Water out|°C',
    '|||Drop|K||Water in - Water out',
    'Tower|CT-1|Tower|Fan',
  ];
  const read = (header: string) => {
    const draft = draftOf([header, ...rows]);
    expect(asked(draft)).toEqual([]);
    return JSON.stringify([draft.sections, draft.equipment]).replace(/[\da-f-]{36}/g, '');
  };
  const documented = read(
    'Equipment|Equipment code|Equipment type|Check|Unit|Critical max|Formula|Critical instruction|Number to call',
  );
  for (const header of [
    'Plant|Tag No.|Equipment type|Item|Units|Danger high|Calc|If dangerous|Emergency number',
    'Equipo|Código|Tipo de equipo|Punto|Unidad|Alarma alta|Cálculo|En caso de peligro|Teléfono',
    '设备|编码|设备类型|项目|单位|高报警|计算|应急措施|应急电话',
  ])
    expect(read(header)).toBe(documented);
});

test("a code for each check is not a machine's, and a Tag is still a location", () => {
  const draft = draftOf(['Equipment|Code|Tag|Check', 'Fan|C1|T1|Belt', '|C2|T2|Guard']);
  expect(asked(draft)).toEqual(['unread-column Code']);
  expect(checksOf(draft).map((check) => check.equipmentCode ?? check.location)).toEqual([
    'T1',
    'T2',
  ]);
});

test("a matrix takes the register's own headers, and an alarm in it is a check", () => {
  const draft = draftOf([
    'Equipment|Code|Type|Pressure (max 4 bar)|High alarm',
    'Tank 1|T-1|Tank',
    'Gas 1|G-1|Meter',
  ]);
  const checks = ['Pressure (max 4 bar): reading ..4 bar', 'High alarm: status'];
  expect(outline(draft)).toEqual(['# Tank 1', ...checks, '# Gas 1', ...checks]);
  expect(draft.equipment).toEqual([
    { code: 'T-1', name: 'Tank 1', type: 'Tank' },
    { code: 'G-1', name: 'Gas 1', type: 'Meter' },
  ]);
});

test('where machines are taken for the checks, a column that names a reading is asked about', () => {
  const draft = draftOf(['Equipment|Unit|Oil temp|Belt|Guard', 'Fan 1', 'Fan 2']);
  expect(asked(draft)).toEqual(['unread-column Oil temp']);
});

test('When and Who make a schedule where the checks agree, and are asked about otherwise', () => {
  const read = (second: string) => draftOf(['Check|When|Who', 'Lifts|yearly|Fitters', second]);
  const agreed = read('Seats|Yearly|Fitters');
  expect([agreed.schedules, asked(agreed)]).toEqual([[{ repeats: 'yearly', crew: 'Fitters' }], []]);
  expect(asked(read('Seats|yearly|Ann'))).toEqual(['unread-column Who']);
  expect(asked(read('Seats|at start-up|Fitters'))).toEqual(['unread-column When | Who']);
});

test.each([
  ['Daily', { kind: 'daily' }],
  ['每4小时', { kind: 'hours', everyHours: 4 }],
])('a Frequency of %s on every row is offered, and is no instruction', (cell, repeat) => {
  const draft = draftOf(['Check|Frequency', `Belt|${cell}`, `Guard|${cell}`]);
  expect(checksOf(draft).filter((check) => check.instructions)).toEqual([]);
  expect(draft.schedules).toBeUndefined();
  const offer = offerIn(new URLSearchParams(offerQuery(draft)));
  expect(offeredRepeat(offer, Temporal.PlainDate.from('2027-05-12'))).toMatchObject(repeat);
});

test('frequencies that differ stay with their checks', () => {
  const draft = draftOf(['Check|Frequency', 'Belt|Daily', 'Guard|Weekly']);
  expect(checksOf(draft).map((check) => check.instructions)).toEqual(['Daily', 'Weekly']);
  expect(draft.frequency).toBeUndefined();
});

test("the headers that a question suggests are a table's own", () => {
  const ofChecks = KNOWN_HEADERS.slice(0, KNOWN_HEADERS.indexOf('Schedule'));
  expect(ofChecks).toContain('Critical max');
  expect(new Set(ofChecks.flatMap((title) => columnOf(title) ?? [])).size).toBe(ofChecks.length);
});
