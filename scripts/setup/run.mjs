// Everything in this folder runs before `npm ci`, so it may import only Node's built-in modules.
import { spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

// On Windows, npm is a batch file.
const OPTIONS = { cwd: ROOT, stdio: 'inherit', shell: process.platform === 'win32' };

/** @param {string} message */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {boolean} whether it succeeded
 */
export function run([program, ...args], options) {
  return spawnSync(program, args, { ...OPTIONS, ...options }).status === 0;
}

/** Set-up talks on standard error, which leaves standard output to the server. */
export const TO_STDERR = ['inherit', 2, 2];

/**
 * Runs npm, and ends this process if it fails.
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function npm(args, options) {
  if (!run(['npm', ...args], options)) fail(`"npm ${args.join(' ')}" failed.`);
}

/**
 * Starts npm, and gives the function that waits for it and ends this process if it failed.
 * @param {string[]} args
 */
export function startNpm(args) {
  const status = new Promise((ended) => {
    spawn('npm', args, OPTIONS).on('error', ended).on('exit', ended);
  });
  return async () => {
    if ((await status) !== 0) fail(`"npm ${args.join(' ')}" failed.`);
  };
}

/** @param {string} path from the project's root */
export function moduleUrl(path) {
  return pathToFileURL(join(ROOT, path)).href;
}
