import { expect, test } from 'vitest';
import { readTyped } from '../rounds/paper.ts';
import { createWords } from '../words/words.ts';
import { type ChecklistContent, type CheckOf, checksOf } from './checklist.ts';
import { diff } from './diff.ts';
import { withKind } from './edit.ts';
import { faultsOf } from './faults.ts';
import { localise } from './localise.ts';
import { missingSecondTexts, secondOptionsFor, withoutSecondLanguage } from './second-texts.ts';
import { judge, optionsOf } from './value.ts';
import { limitsOf, valueText } from './value-text.ts';

const t = createWords('en', {});
const mode: CheckOf<'choice'> = {
  id: 'mode',
  kind: 'choice',
  label: 'Mode',
  secondLabel: '模式',
  instructions: 'Look at the panel',
  options: ['Auto', 'Hand', 'Off'],
  secondOptions: ['自动', '手动', ''],
  expected: ['Auto'],
};
const withCheck = (check: CheckOf<'choice'>): ChecklistContent => ({
  title: 'Boilers',
  secondTitle: '锅炉',
  secondLanguage: 'zh-CN',
  sections: [{ id: 'house', title: 'Boiler house', checks: [check] }],
});
const content = withCheck(mode);

test('a reader of the second language gets its texts, and the first where one is missing', () => {
  const shown = localise(content, 'zh-CN');
  const [check = mode] = checksOf(shown);
  expect([shown.title, shown.sections[0]?.title]).toEqual(['锅炉', 'Boiler house']);
  expect([check.label, check.instructions]).toEqual(['模式', 'Look at the panel']);
  expect(optionsOf(check).map((value) => valueText(value, check, t))).toEqual([
    '自动',
    '手动',
    'Off',
  ]);
  expect(limitsOf(check)).toBe('自动');
});

test('its answers are those of the first language', () => {
  const [check = mode] = checksOf(localise(content, 'zh-CN'));
  expect(optionsOf(check)).toEqual(optionsOf(mode));
  expect(judge(check, { choice: 'Auto' })).toBeUndefined();
  expect(readTyped(mode, '手动')).toEqual({ value: { choice: 'Hand' } });
  expect(valueText({ choice: 'Hand' }, mode, t)).toBe('Hand');
});

test('a version is copied once, and not at all for other readers', () => {
  expect(localise(content, 'zh-CN')).toBe(localise(content, 'zh-CN'));
  expect(localise(content, 'en')).toBe(content);
});

test('missing texts are counted, and changed ones are listed', () => {
  expect(missingSecondTexts(mode)).toBe(2);
  const changed = diff(content, withoutSecondLanguage(content));
  expect(changed.map(({ fields }) => fields)).toEqual([
    ['secondLanguage', 'secondTitle'],
    ['secondLabel', 'secondOptions'],
  ]);
  expect(withKind(mode, 'text')).toEqual({
    ...{ id: 'mode', kind: 'text', label: 'Mode', secondLabel: '模式' },
    instructions: 'Look at the panel',
  });
});

test.each([
  ['Hand/Auto/Off', ['手动', '自动', '']],
  ['Automatic/Hand/Off', ['自动', '手动', '']],
  ['Hand/Off', ['手动', '']],
  ['Test/Auto/Hand/Off', ['', '自动', '手动', '']],
  ['On/Off', undefined],
])('second texts follow the options to %s', (options, texts) => {
  expect(secondOptionsFor(mode, options.split('/'))).toEqual(texts);
});

test.each([
  [undefined, content],
  ['second_option_count', withCheck({ ...mode, secondOptions: ['自动'] })],
  ['repeated_option', withCheck({ ...mode, secondOptions: ['Off', '手动', ''] })],
  ['no_second_language', { ...content, secondLanguage: undefined }],
])('publishing is stopped by: %s', (code, draft) => {
  expect(faultsOf(draft)[0]?.code).toBe(code);
});
