import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npm, ROOT, TO_STDERR } from './run.mjs';

export const MAIN = 'dist/server/cli/main.js';

const STAMP = join(ROOT, 'dist/.built-from');
const SOURCE_DIRS = ['shared', 'server', 'web', 'public'];
const ROOT_SOURCE = /^(package|tsconfig|vite\.|index\.html)/;

export function build() {
  const sources = hashSources();
  rmSync(STAMP, { force: true });
  npm(['run', 'build'], { stdio: TO_STDERR, env: { ...process.env, NODE_ENV: 'production' } });
  writeFileSync(STAMP, stampFor(sources));
}

export function buildIfStale() {
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === stampFor(hashSources())) return;
  console.error('Building ShiftCheck…');
  build();
}

/**
 * The output's time shows a build made since by other means, perhaps from other sources.
 * @param {string} sources
 */
function stampFor(sources) {
  return `${sources} ${statSync(join(ROOT, MAIN), { throwIfNoEntry: false })?.mtimeMs}`;
}

function hashSources() {
  const nested = SOURCE_DIRS.filter((dir) => existsSync(join(ROOT, dir))).flatMap((dir) =>
    readdirSync(join(ROOT, dir), { recursive: true }).map((name) => join(dir, name)),
  );
  const paths = [...readdirSync(ROOT).filter((name) => ROOT_SOURCE.test(name)), ...nested];
  const hash = createHash('sha256');
  for (const path of paths.sort()) {
    const file = join(ROOT, path);
    if (statSync(file, { throwIfNoEntry: false })?.isFile()) {
      hash.update(`\0${path}\0`).update(readFileSync(file));
    }
  }
  return hash.digest('hex');
}
