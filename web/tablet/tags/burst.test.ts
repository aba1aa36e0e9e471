import { expect, test } from 'vitest';
import { burstText } from './burst.ts';

/** `⏎` is Enter. The gaps repeat. */
function run(keys: string, ...gapsMs: number[]) {
  let atMs = 0;
  return Array.from(keys, (key, index) => {
    atMs += gapsMs[index % gapsMs.length] ?? 0;
    return { text: key === '⏎' ? '' : key, atMs };
  });
}

test.each([
  ['a wired scanner', run('P1⏎', 4), 'P1'],
  ['a wireless one that stalls', run('4006381333931⏎', 30, 30, 30, 300), '4006381333931'],
  ['one that sends no Enter', run('AHU 12', 10), 'AHU 12'],
  ['a quick typist', run('4321⏎', 90), undefined],
  ['a typist whose keys overlap in pairs', run('4321⏎', 20, 130), undefined],
  ['a glove on three keys', run('456', 5), undefined],
  ['a digit and Enter together', run('4⏎', 5), undefined],
])('%s', (_, keys, text) => expect(burstText(keys)).toBe(text));
