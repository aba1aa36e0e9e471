import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { shellWord } from './restore-command.ts';

test.each(['/mnt/copy', '/mnt/my copy', '/mnt/c$/it\'s "ours"', '/mnt/备份'])(
  'a shell reads %s back',
  (path) => {
    expect(execFileSync('sh', ['-c', `printf %s ${shellWord(path)}`]).toString()).toBe(path);
  },
);
