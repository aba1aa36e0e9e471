// `npm test` and `npm run test:quick`: set up what a fresh clone lacks, then run checks until one fails.
import { existsSync } from 'node:fs';
import { build } from './setup/build.mjs';
import { ensureDependencies } from './setup/dependencies.mjs';
import { moduleUrl, npm, startNpm } from './setup/run.mjs';
import { ensurePostgres, provide } from './setup/system-packages.mjs';

/** Other programs that tests run, with their packages. */
const PACKAGES = {
  pgbouncer: { 'apt-get': 'pgbouncer', dnf: 'pgbouncer', brew: 'pgbouncer' },
  nginx: { 'apt-get': 'nginx-light', dnf: 'nginx', brew: 'nginx' },
  certutil: { 'apt-get': 'libnss3-tools', dnf: 'nss-tools', brew: 'nss' },
  pdftotext: { 'apt-get': 'poppler-utils', dnf: 'poppler-utils', brew: 'poppler' },
  openssl: { 'apt-get': 'openssl', dnf: 'openssl', brew: 'openssl' },
  unzip: { 'apt-get': 'unzip', dnf: 'unzip', brew: 'unzip' },
};
const CHROMIUM = { 'apt-get': 'chromium', dnf: 'chromium', apk: 'chromium', pacman: 'chromium' };

ensureDependencies();
const finishLint = startNpm(['run', 'lint']);
// Missing programs are installed meanwhile, except on a terminal, where that asks questions.
if (process.stdin.isTTY) await finishLint();

const { tsImport } = await import('tsx/esm/api');
const fromSource = (path) => tsImport(moduleUrl(path), import.meta.url);
const { chromiumPath, findProgram } = await fromSource('e2e/support/browser-path.ts');
await ensurePostgres(await fromSource('server/hosting/cluster/programs.ts'));

if (process.argv.includes('--quick')) {
  await ensurePrograms(['pdftotext', 'openssl', 'unzip']);
  await finishLint();
  npm(['run', 'test:unit', '--', '--project', 'quick']);
} else {
  await ensureChromium();
  await ensurePrograms(Object.keys(PACKAGES));
  await finishLint();
  build();
  npm(['run', 'test:unit']);
  npm(['run', 'test:e2e']);
}

async function ensureChromium() {
  const { chromium } = await import('@playwright/test');
  const isPresent = () => existsSync(chromiumPath() ?? chromium.executablePath());
  if (!(await provide({ name: 'Chromium', isPresent, packages: CHROMIUM }))) {
    npm(['exec', '--', 'playwright', 'install', 'chromium']);
  }
}

/** @param {string[]} names */
async function ensurePrograms(names) {
  for (const name of names) {
    const isPresent = () => findProgram(name) !== undefined;
    if (!(await provide({ name, isPresent, packages: PACKAGES[name] }))) {
      console.error(`${name} is missing, so the tests that run it will fail.`);
    }
  }
}
