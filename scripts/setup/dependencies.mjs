import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, npm, ROOT, TO_STDERR } from './run.mjs';

export function ensureDependencies() {
  checkNodeVersion();
  // A linked node_modules belongs to another checkout, which `npm ci` would empty.
  const linked = lstatSync(join(ROOT, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink();
  if (linked || matchesLockfile()) return;
  console.error('Installing dependencies…');
  npm(['ci', '--include=dev', '--no-audit', '--no-fund'], { stdio: TO_STDERR });
}

/** No library is installed yet, so this reads only ranges like `^1.2.3 || >=4.5.6`. */
function checkNodeVersion() {
  const { node } = process.versions;
  const ranges = [...readJson('package.json').engines.node.matchAll(/(\^|>=)((\d+)[\d.]*)/g)];
  const fits = ([, sign, oldest, major]) =>
    node.localeCompare(oldest, 'en', { numeric: true }) >= 0 &&
    (sign === '>=' || node.startsWith(`${major}.`));
  if (ranges.some(fits)) return;
  const wanted = ranges.map(([, sign, oldest, major]) =>
    sign === '^' ? `${major} from ${oldest}` : `${oldest} or newer`,
  );
  fail(`ShiftCheck needs Node.js ${wanted.join(', or ')}. This is ${node}.`);
}

/** npm writes its record last, so an install that was cut short has none. */
function matchesLockfile() {
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(join(ROOT, record))) return false;
  const installed = readJson(record).packages;
  return Object.entries(readJson('package-lock.json').packages).every(([path, wanted]) =>
    installed[path]
      ? installed[path].version === wanted.version
      : path === '' || wanted.optional === true,
  );
}

/** @param {string} path */
function readJson(path) {
  return JSON.parse(readFileSync(join(ROOT, path), 'utf8'));
}
