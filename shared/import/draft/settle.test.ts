import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { checksOf } from '../../checklists/checklist.ts';
import { measureOf } from '../../checklists/value.ts';
import { rangeText } from '../../checks/range.ts';
import { withoutPasswords } from '../cells/passwords.ts';
import { readSheets } from '../read-sheets.ts';
import { toSheet } from '../sheet.ts';
import { draftIn, draftOf, outline } from '../testing/drafts.ts';
import type { Draft, Question, Settlements, Way } from './draft.ts';
import { isOpen, settle, settleAlike } from './settle.ts';

const draft = draftOf([
  'Section|Check|Type|Options',
  'Plant|Filter (18psi)|reading',
  '|Strainer (5psi)|reading',
  '|Lamp lit|choice|Yes/No',
  '|Panel clear (PW is tiger42)|choice|yes/no',
  '|Gate, only on the 23:30 round|status',
  'Yard|Skip|fullness',
]);
const checksAfter = (settlements: Settlements, read = draft) =>
  checksOf(settle(read, settlements).data ?? { sections: [] });
const inTurn = ({ questions }: Draft, ...ways: Way[]): Settlements =>
  Object.fromEntries(ways.map((way, at) => [questions[at]?.id, way]));

test('unsettled questions leave no limit, expected answer, condition or password', () => {
  const published = JSON.stringify(checksAfter({}));
  expect(checksAfter({})).toHaveLength(6);
  expect(published).not.toMatch(/normal|appliesWhen|tiger42|source|"expected":\["/);
  expect(JSON.stringify(draft.questions.map(({ params }) => params))).not.toContain('tiger42');
});

test('questions of one code are settled together, each with its own values', () => {
  const { questions } = draft;
  expect(
    checksAfter({
      ...settleAlike(questions, 'lone-number', { name: 'as-max', normal: {} }),
      ...settleAlike(questions, 'no-expected', { name: 'expect', option: 'Yes' }),
      ...settleAlike(questions, 'only-sometimes', { name: 'only-then', appliesWhen: {} }),
      ...settleAlike(questions, 'password', { name: 'keep-password', field: 'label', text: '' }),
      ...settleAlike(questions, 'unclear-kind', { name: 'as-kind', kind: 'text' }),
    }),
  ).toMatchObject([
    { normal: { max: 18 } },
    { normal: { max: 5 } },
    { expected: ['Yes'] },
    { expected: ['yes'], label: 'Panel clear (PW is tiger42)' },
    { appliesWhen: { hours: [{ from: '23:30', to: '00:30' }] } },
    { kind: 'text' },
  ]);
});

test('own limits apply, and a way that was not offered does not', () => {
  const checks = checksAfter(
    inTurn(draft, { name: 'own-limits', normal: { min: 15, max: 20 } }, { name: 'remove' }),
  );
  expect(checks[0]).toMatchObject({ normal: { min: 15, max: 20 } });
  expect(checks).toHaveLength(6);
});

test.each([
  ['Filter (18psi)|reading||', 'own-limits', { normal: { max: 0 } }],
  ['Filter (18psi)|reading||', 'own-target', { normal: { min: 18, max: 18 } }],
  ['Skip|fullness||', 'own-limits', { unit: 'm³' }],
  ['Skip|fullness||', 'own-choice', { options: ['Empty', 'Full'] }],
  ['Mode||Auto/Hand/Off|', 'own-choice', { expected: ['Auto'] }],
])('%s stays open and unchanged until %s has a value', (row, name, typed) => {
  const read = draftOf(['Check|Type|Unit|Limits', row]);
  const question = read.questions[0] as Question;
  const blank = question.ways.find((way) => way.name === name) as Way;
  expect(isOpen(question, inTurn(read, blank))).toBe(true);
  expect(checksAfter(inTurn(read, blank), read)).toEqual(checksAfter({}, read));
  expect(isOpen(question, inTurn(read, { ...blank, ...typed } as Way))).toBe(false);
});

test('a mended file keeps the answers to the questions that are surely the same', () => {
  const rows = ['Filter (18psi)|psi', 'Strainer (5psi)|psi', 'Leaks?|Yes/No'];
  const settlements = inTurn(
    draftOf(rows),
    { name: 'as-max', normal: { max: 18 } },
    { name: 'as-min', normal: { min: 5 } },
    { name: 'expect', option: 'No' },
  );
  const mended = draftOf(['Leaks?|Yes/No', ...rows.with(1, 'Strainer (6psi)|psi')]);
  const checks = checksAfter(settlements, mended);
  expect(checks).toMatchObject([{ expected: [] }, { normal: { max: 18 } }, {}, { expected: [] }]);
  expect(JSON.stringify(checks[2])).not.toContain('normal');
});

test('questions that read the same keep their own answers when their sections move', () => {
  const read = (...names: string[]) =>
    draftOf(['Section|Check|Options', ...names.map((name) => `${name}|Running|Yes/No`)]);
  const before = read('Duty', 'Standby');
  const [duty = '', standby = ''] = before.questions[0]?.parts?.map(({ id }) => id) ?? [];
  const settlements = inTurn(before, {
    name: 'own-each',
    ways: {
      [duty]: { name: 'expect', option: 'Yes' },
      [standby]: { name: 'expect', option: 'No' },
    },
  });
  const stillOpen = ({ questions }: Draft) => questions.filter((each) => isOpen(each, settlements));
  expect(stillOpen(before)).toEqual([]);
  expect(stillOpen(read('Standby', 'Spare', 'Duty'))).toHaveLength(1);
  expect(checksAfter(settlements, read('Standby', 'Spare', 'Duty'))).toMatchObject(
    [['No'], [], ['Yes']].map((expected) => ({ expected })),
  );
});

test('one question stands for all that read the same, but a lone number only under one label', () => {
  const read = draftOf([
    'Section|Check|Unit|Limits',
    'A|Oil|bar|5',
    'A|Water|bar|5',
    'A|Air|bar|9-7',
    'B|Oil|bar|5',
    'B|Gas|bar|9-7',
  ]);
  expect(read.questions.map(({ checkIds }) => checkIds.length)).toEqual([2, 1, 2]);
  const first = (at: number) => read.questions[at]?.ways[0] as Way;
  const checks = checksAfter(inTurn(read, first(0), { name: 'leave' }, first(2)), read);
  expect(checks.map((check) => rangeText(measureOf(check)?.normal))).toEqual([
    '≥ 5',
    '',
    '7 – 9',
    '≥ 5',
    '7 – 9',
  ]);
});

test.each<[string, Way, object]>([
  [
    'Mode||Auto/Hand/Off|',
    { name: 'own-choice', options: [], expected: ['Auto', 'Off'] },
    { options: ['Auto', 'Hand', 'Off'], expected: ['Auto', 'Off'] },
  ],
  [
    'Skip|fullness||',
    { name: 'own-choice', options: ['Empty', 'Full'], expected: ['Empty'] },
    { kind: 'choice', options: ['Empty', 'Full'], expected: ['Empty'] },
  ],
  [
    'Duty pump|||1/2',
    { name: 'own-choice', options: ['1', '2'], expected: [] },
    { kind: 'choice', options: ['1', '2'] },
  ],
  ['Skip|fullness||', { name: 'as-kind', kind: 'photo' }, { kind: 'photo' }],
  [
    'Skip|fullness||',
    { name: 'own-limits', normal: { max: 9 }, unit: 'm³', isCritical: true },
    { kind: 'reading', unit: 'm³', critical: { max: 9 } },
  ],
  [
    'Vane|||50%',
    { name: 'own-target', target: 50, normal: { min: 45, max: 55 }, unit: '%' },
    { unit: '%', normal: { min: 45, max: 55 } },
  ],
  ['Oil|||Trips above 90 °C', { name: 'as-critical', critical: {} }, { critical: { max: 90 } }],
  [
    'Oil||psi|2-4 bar',
    { name: 'as-read', normal: {} },
    { unit: 'bar', normal: { min: 2, max: 4 } },
  ],
  [
    'Tank||OK/NOK|≥50%',
    { name: 'as-read', normal: {} },
    { kind: 'reading', unit: '%', normal: { min: 50 } },
  ],
  [
    'Guard|status|||see plate',
    { name: 'as-instructions', text: '' },
    { instructions: 'see plate' },
  ],
])('the question about %s is settled by %j', (row, way, check) => {
  const read = draftOf(['Check|Type|Unit|Limits|Max', row]);
  expect(checksAfter(inTurn(read, way), read)).toMatchObject([check]);
});

test('a limit whose formula has no stored value is asked about, and the other end is kept', () => {
  const sheet = toSheet('', [
    ['Check', 'Min', 'Max'],
    ['Oil', '2', '=B2*2'],
  ]);
  const rows = sheet.rows.map((row, at) => (at === 1 ? { ...row, uncalculated: [2] } : row));
  const read = draftIn(readSheets([{ ...sheet, rows }], { title: 'Sample', newId: randomUUID }));
  expect(outline(read).slice(1)).toEqual(['Oil: reading 2..', '? 2 no-value']);
  expect(read.questions[0]?.ways[0]).toEqual({ name: 'own-limits', normal: { min: 2 } });
});

test("an old answer gives only its choice, and the values are the sheet's", () => {
  const read = (password: string) => draftOf(['Check|Type', `Panel (PW is ${password})|status`]);
  const before = read('tiger42');
  const settlements = inTurn(before, before.questions[0]?.ways[0] as Way);
  expect(checksAfter(settlements, read('lion7'))[0]?.label).toBe('Panel (PW is lion7)');
});

test('removing the only check leaves no checklist', () => {
  const lone = draftOf(['Check|Type', 'Weekly lamp test|status']);
  expect(settle(lone, inTurn(lone, { name: 'remove' })).success).toBe(false);
});

test.each([
  ['BMS (password: s3cret)', 'BMS (password: •)'],
  ['Keypad PIN 4821', 'Keypad PIN •'],
  ['登录密码：abc123，查看告警', '登录密码：•，查看告警'],
  ['门禁密码8888', '门禁密码•'],
  ['HMI login: admin / hunter2', 'HMI login: •'],
  ['Password "open sesame"', 'Password •'],
  ['PW pump 2 running', 'PW pump 2 running'],
  ['Extinguisher pin is in place', 'Extinguisher pin is in place'],
  ['密码是否已更改', '密码是否已更改'],
])('%s is published as %s', (typed, published) => {
  expect(withoutPasswords(typed)).toBe(published);
});

test('a row that may be a check can be settled as the heading of those after it', () => {
  const draft = draftOf(['Round|06:00|18:00', 'Door|OK|OK', 'Roof', 'Fan|OK|OK', 'Lamp|OK|OK']);
  const settled = settle(
    draft,
    settleAlike(draft.questions, 'unclear-row', { name: 'as-heading' }),
  );
  expect(settled.data?.sections).toMatchObject([
    { title: 'Sample', checks: [{ label: 'Door' }] },
    { title: 'Roof', checks: [{ label: 'Fan' }, { label: 'Lamp' }] },
  ]);
});
