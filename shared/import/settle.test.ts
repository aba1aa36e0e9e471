import { expect, test } from 'vitest';
import { checksOf } from '../checklists/checklist.ts';
import type { Draft, Settlements, Way } from './draft.ts';
import { withoutPasswords } from './passwords.ts';
import { settle, settleAlike } from './settle.ts';
import { draftOf } from './testing/drafts.ts';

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
  const settlements = inTurn(
    read('Duty', 'Standby'),
    { name: 'expect', option: 'Yes' },
    { name: 'expect', option: 'No' },
  );
  expect(checksAfter(settlements, read('Standby', 'Spare', 'Duty'))).toMatchObject(
    [['No'], [], ['Yes']].map((expected) => ({ expected })),
  );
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
