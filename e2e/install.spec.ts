import { execFile } from 'node:child_process';
import { cp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { shiftcheck, test } from '../scripts/testing/command.ts';
import { PACKAGE_ROOT } from '../server/platform/package-root.ts';
import { newConfirm, newRound } from '../server/testing/client.ts';
import { createPlant } from '../server/testing/plant.ts';
import { setUpAdmin } from './support/admin.ts';

const NOT_SOURCE = /^(\.git|node_modules|test-results|shiftcheck-)/;
// Under `npm test`, these would tell the inner npm about the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|command|config_local_prefix)/.test(name),
  ),
);

function run(cwd: string, program: string, ...args: string[]) {
  return promisify(execFile)(program, args, { cwd, env });
}

/** npm builds and packs such a URL, so this tests the packed files too. */
async function gitUrlOf(copy: string) {
  await rm(join(copy, 'dist'), { recursive: true });
  await run(copy, 'git', 'init');
  await run(copy, 'git', 'add', '.');
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@plant.example'];
  await run(copy, 'git', ...author, 'commit', '--quiet', '--no-gpg-sign', '-m', 'Test');
  return `git+${pathToFileURL(copy)}`;
}

test('installed from a git URL, shiftcheck start serves the app and confirms an answer @long', async ({
  folder,
  serve,
}) => {
  test.slow();
  // A copy, so that no build touches the dist that other tests use.
  const copy = join(folder, 'copy');
  for (const name of await readdir(PACKAGE_ROOT)) {
    if (name === '.gitignore' || !NOT_SOURCE.test(name)) {
      await cp(join(PACKAGE_ROOT, name), join(copy, name), { recursive: true });
    }
  }
  const flags = ['--install-links', '--prefer-offline', '--no-audit', '--no-fund'];
  await run(
    folder,
    'npm',
    'install',
    '--global',
    '--prefix',
    folder,
    ...flags,
    await gitUrlOf(copy),
  );
  await rm(copy, { recursive: true });

  const bin = join(folder, 'bin/shiftcheck');
  const data = ['--data', join(folder, 'data')];
  const server = await serve(['start', ...data], {}, bin);
  const plant = await createPlant(await setUpAdmin(server));
  const confirm = newConfirm(plant.a.id, newRound(plant.checklist), plant.checkIds[0], {
    value: { status: 'ok' },
  });
  const { receipts } = await (await plant.enrol()).sync(confirm);
  expect(receipts).toMatchObject([{ outcome: 'accepted', version: 1 }]);

  const get = async (path: string) => (await fetch(server.url + path)).text();
  const script = /src="(\/assets\/[^"]+\.js)"/.exec(await get('/'))?.[1] ?? '';
  expect((await fetch(server.url + script)).headers.get('content-type')).toContain('javascript');
  expect(await get('/service-worker.js')).toContain(script.slice(1));
  expect(await get('/connect')).toContain('shiftcheck start --host');
  expect((await shiftcheck(['verify', ...data], {}, bin)).stdout).toContain('events verified');
});
