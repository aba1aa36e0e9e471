import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 60_000 });

// The real scripts run in a tiny project whose build only copies its server.
const PROJECT = {
  'package.json': JSON.stringify({
    type: 'module',
    engines: { node: '^20.19.0 || >=22.12.0' },
    scripts: { start: 'node scripts/start.mjs', build: 'mkdir -p dist && cp -R server dist' },
  }),
  'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages: { '': {} } }),
  'node_modules/.package-lock.json': JSON.stringify({ packages: {} }),
  'server/cli/main.js': `
    if (process.argv.includes('--stay')) {
      const timer = setTimeout(() => {}, 60_000);
      const stop = () => { console.log('stopped'); clearTimeout(timer); };
      process.on('SIGINT', stop).on('SIGTERM', stop);
    }
    console.log(JSON.stringify(process.argv.slice(2)));`,
  'server/hosting/cluster/programs.js': `
    import { existsSync } from 'node:fs';
    export const OLDEST_MAJOR = 15;
    export const findInstallations = () => (existsSync('postgres-is-here') ? [{}] : []);
    export const notInstalled = (what) => new Error(what + ' was not found.');`,
};
const env = { ...process.env, DATABASE_URL: 'postgres://unused', SHIFTCHECK_PG_BIN: '' };
let root = '';

function write(path, text) {
  fs.mkdirSync(dirname(join(root, path)), { recursive: true });
  fs.writeFileSync(join(root, path), text, { mode: 0o755 });
}

function start(settings = {}, ...args) {
  const options = { cwd: root, encoding: 'utf8', env: { ...env, ...settings } };
  return spawnSync(process.execPath, ['scripts/start.mjs', ...args], options);
}

/** Settings under which `program` is the given shell script. */
function faking(program, script) {
  write(`bin/${program}`, `#!/bin/sh\n${script}`);
  return { PATH: `${join(root, 'bin')}:${process.env.PATH}` };
}

beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), 'shiftcheck start-'));
  fs.cpSync(import.meta.dirname, join(root, 'scripts'), { recursive: true });
  for (const [path, text] of Object.entries(PROJECT)) write(path, text);
});
afterEach(() => fs.rmSync(root, { recursive: true }));

test('passes its flags on, and builds only when a source has changed', () => {
  const first = start({}, '--data', 'my data');
  expect(first.stdout).toBe('["start","--data","my data"]\n');
  expect(first.stderr).toContain('Building');
  expect(start()).toMatchObject({ status: 0, stderr: '' });
  write('server/cli/main.js', 'console.log("changed")');
  expect(start().stdout).toBe('changed\n');
});

test('installs when the lockfile has changed, but never through a link', () => {
  write('package-lock.json', JSON.stringify({ packages: { 'node_modules/a': { version: '2' } } }));
  const settings = faking('npm', 'exit 1');
  expect(start(settings).stderr).toMatch(/"npm ci --include=dev.*" failed/);
  fs.renameSync(join(root, 'node_modules'), join(root, 'elsewhere'));
  fs.symlinkSync('elsewhere', join(root, 'node_modules'));
  expect(start(settings).stderr).toMatch(/^Building/);
});

test('installs PostgreSQL when there is none, or else names the command', () => {
  faking('sudo', 'shift; exec "$@"');
  faking('apt-cache', 'echo "  Candidate: 15+248"');
  const settings = { DATABASE_URL: '', ...faking('apt-get', '[ "$1" != install ]') };
  expect(start(settings)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/run: (sudo )?apt-get install .* postgresql\n/),
  });
  faking('apt-get', '[ "$1" != install ] || touch postgres-is-here');
  expect(start(settings)).toMatchObject({ status: 0, stdout: '["start"]\n' });
});

test("where the system's own PostgreSQL is too old, it installs none and names a newer source", () => {
  faking('apt-get', 'touch installed');
  const settings = { DATABASE_URL: '', ...faking('apt-cache', 'echo "  Candidate: 14+238"') };
  expect(start(settings)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/own package is 14\..*apt\.postgresql\.org\.sh/s),
  });
  expect(fs.existsSync(join(root, 'installed'))).toBe(false);
});

test('it refuses the versions of Node that a dependency does not run on', () => {
  fs.copyFileSync('package.json', join(root, 'package.json'));
  const isRefused = (node) => {
    write('pose.cjs', `Object.defineProperty(process.versions, 'node', { value: '${node}' });`);
    const script = `import('./scripts/setup/dependencies.mjs').then((m) => m.ensureDependencies())`;
    return spawnSync(process.execPath, ['-r', './pose.cjs', '-e', script], { cwd: root })
      .stderr.toString()
      .includes(`needs Node.js 20 from 20.19.0, or 22.12.0 or newer. This is ${node}.`);
  };
  const versions = ['20.18.3', '20.19.0', '21.7.3', '22.2.0', '22.11.0', '22.12.0', '24.0.0'];
  expect(versions.filter(isRefused)).toEqual(['20.18.3', '21.7.3', '22.2.0', '22.11.0']);
});

test.each([
  ['Ctrl-C', (pid) => process.kill(-pid, 'SIGINT')],
  ['SIGTERM to npm', (pid) => process.kill(pid, 'SIGTERM')],
  ['SIGKILL to npm', (pid) => process.kill(pid, 'SIGKILL')],
])('%s stops the server gracefully', async (_, end) => {
  const npm = spawn('npm', ['start', '--silent', '--', '--stay'], {
    cwd: root,
    env,
    detached: true,
  });
  const lines = createInterface(npm.stdout);
  await once(lines, 'line');
  const said = [];
  lines.on('line', (line) => said.push(line));
  end(npm.pid);
  // The pipe closes only when every process that holds it has ended.
  await once(lines, 'close');
  expect(said).toContain('stopped');
});
