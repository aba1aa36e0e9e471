import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { answeredPlace, checkedPlace } from './copy-place.ts';
import { parseTime } from './parse-time.ts';

let dataDir = '';
beforeEach(() => {
  dataDir = mkdtempSync(join(tmpdir(), 'shiftcheck ask-'));
});
afterEach(() => rmSync(dataDir, { recursive: true }));

/** Gives what the terminal showed. `script` is util-linux's. */
async function answerOnTerminal(answers: string[]) {
  const env = {
    ...process.env,
    DATA: dataDir,
    NODE: process.execPath,
    ASK: `import('./server/cli/copy-place.ts').then((m) => m.answeredPlace({ dataDir: process.env.DATA }))`,
  };
  const terminal = spawn('script', ['-qec', '"$NODE" --import tsx -e "$ASK"', '/dev/null'], {
    env,
  });
  let [shown, answered] = ['', 0];
  terminal.stdout.on('data', (chunk) => {
    shown += chunk;
    if (shown.split('Folder for the copy').length - 1 > answered) {
      terminal.stdin.write(`${answers[answered++] ?? ''}\r`);
    }
  });
  await once(terminal, 'close');
  return shown;
}

test('a first start on a terminal asks until it has a place, and later starts use it', async () => {
  const shown = await answerOnTerminal(['yes', join(dataDir, 'copy'), `'/mnt/plant backups' `]);
  expect(shown).toMatch(/Give its whole path.*would be lost with the data folder/s);
  expect(await answeredPlace({ dataDir })).toBe('/mnt/plant backups');
});

test('with no terminal it asks nothing and writes nothing', async () => {
  expect(await answeredPlace({ dataDir })).toBeUndefined();
  expect(readdirSync(dataDir)).toEqual([]);
});

test('a place may lie beside the data folder, and not in it', () => {
  expect(checkedPlace('/srv/data-copy', '/srv/data')).toBe('/srv/data-copy');
  for (const inside of ['/srv/data', '/srv/data/..copy', '/srv/x/../data/copy']) {
    expect(() => checkedPlace(inside, '/srv/data')).toThrow('would be lost');
  }
});

test.each([
  '2031-03-09T13:30Z',
  '2031-03-09T07:30:00.000-06:00',
  '2031-03-09 13:30:00 UTC',
  '2031-03-09 14:30 +01:00',
  '2031-03-09T14:30[Europe/Madrid]',
])('--at reads %s', (typed) => {
  expect(parseTime(typed)).toBe(Date.UTC(2031, 2, 9, 13, 30));
});

test.each(['2031-03-09T14:30', 'yesterday', '2031-10-26T02:30[Europe/Madrid]'])(
  '--at refuses %s, which is no one moment',
  (typed) => {
    expect(() => parseTime(typed)).toThrow('with its zone');
  },
);

test('--at names a zone that is misspelt', () => {
  expect(() => parseTime('2031-03-09T14:30[America/Chicgo]')).toThrow(
    'no time zone named "America/Chicgo"',
  );
});
