import { expect, test } from 'vitest';
import { excerptOf, runsOf } from './matches.ts';

test.each([
  ['La VÁLVULA 2 y la 20', 'valvula 2', 'La [VÁLVULA] [2] y la 20'],
  ['Pre\u0301sion ﬁlter', 'pre lter', '[Pre\u0301]sion ﬁ[lter]'],
  ['🔥已切换至２号锅炉', '2号', '🔥已切换至[２号]锅炉'],
  ['004473, 14473, 0.04473', '4473', '[004473], 14473, 0.04473'],
  ['01:01 boiler 01', '1', '01:01 boiler [01]'],
  ['No match', '', 'No match'],
])('“%s” is marked where “%s” is in it', (text, typed, expected) => {
  const shown = runsOf(text, typed).map((run) => (run.matched ? `[${run.text}]` : run.text));
  expect(shown.join('')).toBe(expected);
});

test('an excerpt holds a late match, and cuts no character in two', () => {
  const excerpt = excerptOf(`${'🔥'.repeat(301)}LEAK${'🔥'.repeat(301)}`, 'leak');
  expect(excerpt).toMatch(/^…(🔥){50}LEAK(🔥){146}…$/u);
});
