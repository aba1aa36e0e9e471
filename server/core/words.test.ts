import { expect, test } from 'vitest';
import { matchLanguage } from '../../shared/words/languages.ts';
import { wordsIn } from './words.ts';

const [en, zh] = [wordsIn('en'), wordsIn('zh-CN')];

test('plurals, numbers and lists follow the language', () => {
  const checks = [0, 1, 2, 1500].map((count) => en('count.checks', { count }));
  expect(checks).toEqual(['0 checks', '1 check', '2 checks', '1,500 checks']);
  expect(zh('count.conflicts', { count: 1 })).toBe('1 个冲突');
  expect([en.list(['A', 'B', 3]), zh.list(['A', 'B', 3])]).toEqual(['A, B, 3', 'A、B、3']);
});

test.each(['C:\\x41\\u0041\\', "{count} # it's '{'", '$& <b>'])('%s stays as typed', (name) => {
  expect(en('findings.assignedTo', { name })).toBe(`Assigned to ${name}`);
  expect(en('sign.own', { name, count: 2 })).toBe(`${name}, you sign for your 2 answers.`);
});

test('an id built from data may have no message', () => {
  expect(en.ifAny('event.round.missed')).toBe('Round missed');
  expect(en.ifAny('event.pump.oiled')).toBeUndefined();
});

test('a reader gets the first of their languages that there is, whatever its region', () => {
  expect(matchLanguage(['tlh', 'zh-TW', 'en'])).toBe('zh-CN');
  expect(matchLanguage([null, 'zh_CN.UTF-8'])).toBe('zh-CN');
  expect(matchLanguage(['en-GB', 'zh-CN'])).toBe('en');
  expect(matchLanguage(['C', '', undefined])).toBe('en');
});
