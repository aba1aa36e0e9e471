import { expect, test } from 'vitest';
import { checksOf } from '../../checklists/checklist.ts';
import { draftOf, outline } from '../testing/drafts.ts';

const questionsOf = (rows: string[]) =>
  draftOf(rows).questions.map(({ code, params }) => `${code} ${params.text}`);

test('a table gives each text in both languages, and carries section names down', () => {
  const draft = draftOf([
    'Section|Section (中文)|Check|Check (中文)|Options|Options (中文)|Expected|Instructions|Instructions (中文)',
    'Boiler|锅炉|Burner|燃烧器|Auto/Hand|自动/手动|Auto|Look at the panel|查看面板',
    '||Flue',
    'Yard||Gate',
    '|院子|Fence|围栏',
  ]);
  expect(draft.secondLanguage).toBe('zh-CN');
  expect(outline(draft)).toEqual([
    ...['# Boiler', 'Burner: Auto/Hand = Auto', 'Flue: status'],
    ...['# Yard', 'Gate: status', 'Fence: status'],
  ]);
  expect(draft.sections.map(({ secondTitle }) => secondTitle)).toEqual(['锅炉', '院子']);
  const checks = checksOf(draft);
  expect(checks.map(({ secondLabel }) => secondLabel)).toEqual([
    '燃烧器',
    undefined,
    undefined,
    '围栏',
  ]);
  expect(checks[0]).toMatchObject({
    secondOptions: ['自动', '手动'],
    secondInstructions: '查看面板',
  });
});

test.each([
  ['Check|Check (简体中文)', 'zh-CN'],
  ['Check|check_zh', 'zh-CN'],
  ['Check (English)|Check [Chinese]', 'zh-CN'],
  ['Description|Description - zh-CN', 'zh-CN'],
  ['检查项目|检查项目（英文）', 'en'],
])('the header "%s" names %s as the second language', (header, language) => {
  const draft = draftOf([`${header}|Type`, 'First|Second|status']);
  expect(draft).toMatchObject({ secondLanguage: language, questions: [] });
  expect(checksOf(draft)).toMatchObject([{ label: 'First', secondLabel: 'Second' }]);
});

test('the second column may come first, and one with nothing to translate is the first language', () => {
  expect(checksOf(draftOf(['Check (中文)|Check|Type', '泵|Pump|status']))).toMatchObject([
    { label: 'Pump', secondLabel: '泵' },
  ]);
  const alone = draftOf(['Check (中文)|Type', '泵|status']);
  expect([alone.secondLanguage, checksOf(alone)[0]?.label]).toEqual([undefined, '泵']);
});

test('a heading on a row of its own is a section in both languages', () => {
  const draft = draftOf(['Check|Check (中文)|Type', 'BOILER ROOM|锅炉房', 'Flue|烟道|status']);
  expect(draft.sections).toMatchObject([{ title: 'BOILER ROOM', secondTitle: '锅炉房' }]);
});

test('instructions keep what was not translated', () => {
  const [check] = checksOf(
    draftOf([
      'Check|Type|Instructions|Instructions (中文)|Remarks',
      'Flue|status|Look up|向上看|Wear a mask',
    ]),
  );
  expect(check?.secondInstructions).toBe('向上看\nWear a mask');
});

test('second texts that cannot be placed are asked about', () => {
  const header = 'Check|Check (中文)|Options|Options (中文)|Expected';
  expect(questionsOf([header, 'Mode|模式|Auto/Hand/Off|自动/手动|Auto', '|阀门'])).toEqual([
    'second-options 自动/手动',
    'unread-cell 阀门',
  ]);
  expect(questionsOf(['Check|Check (中文)|Check (en)|Type', 'Bomba|泵|Pump|status'])).toEqual([
    'unread-column Check (en)',
  ]);
});

test('a password is struck out of a second text too', () => {
  const draft = draftOf(['Check|Check (en)|Type', '登录|Log in, password: Hunter22|status']);
  expect(checksOf(draft)[0]?.secondLabel).not.toContain('Hunter22');
  expect(draft.questions.map(({ code }) => code)).toEqual(['password']);
});
