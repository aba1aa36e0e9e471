import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline/promises';
import { fail, run, TO_STDERR } from './run.mjs';

/**
 * @typedef {object} Need
 * @property {string} name
 * @property {() => boolean} isPresent
 * @property {Record<string, string>} packages its package under each package manager
 */

const MANAGERS = [
  { name: 'apt-get', refresh: 'update', install: 'install -y --no-install-recommends' },
  { name: 'dnf', install: 'install -y' },
  { name: 'apk', install: 'add' },
  { name: 'pacman', install: '-S --needed --noconfirm' },
  { name: 'brew', install: 'install', asUser: true },
  { name: 'winget', install: 'install --exact --id', asUser: true },
];

/** The list of packages is fetched once, however many are missing. */
let isRefreshed = false;

const FROM_PGDG = `Add PostgreSQL's own repository, and then start again:
  sudo apt-get install postgresql-common ca-certificates
  sudo /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh`;

/**
 * Asks the server's own code what it can find, so that there is one search.
 * @param {typeof import('../../server/hosting/cluster/programs.ts')} programs built, or from source
 */
export async function ensurePostgres({ findInstallations, notInstalled, OLDEST_MAJOR }) {
  const need = {
    name: `PostgreSQL ${OLDEST_MAJOR} or newer`,
    isPresent: () => findInstallations('postgres').length > 0,
    packages: {
      'apt-get': 'postgresql',
      dnf: 'postgresql-server',
      apk: 'postgresql',
      pacman: 'postgresql',
      brew: 'postgresql@17',
      winget: 'PostgreSQL.PostgreSQL.17',
    },
  };
  if (need.isPresent()) return;
  const { message } = notInstalled(need.name);
  // The setting confines the search to one folder, so installing elsewhere would not help.
  if (process.env.SHIFTCHECK_PG_BIN) fail(message);
  const offered = majorOfferedByApt();
  if (offered < OLDEST_MAJOR) {
    fail(
      `ShiftCheck needs ${need.name}, and this system's own package is ${offered}. ${FROM_PGDG}`,
    );
  }
  if (!(await provide(need))) fail(message);
}

/** NaN where there is no apt, or it has no list of packages yet. */
function majorOfferedByApt() {
  const options = { encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } };
  const { stdout } = spawnSync('apt-cache', ['policy', 'postgresql'], options);
  return Number(/Candidate: (\d+)/.exec(stdout ?? '')?.[1]);
}

/**
 * Installs what is missing, asking first on a terminal. If it cannot, it names the command.
 * @param {Need} need
 * @returns {Promise<boolean>} whether it is there now
 */
export async function provide({ name, isPresent, packages }) {
  if (isPresent()) return true;
  const manager = MANAGERS.find(
    (each) => packages[each.name] && run([each.name, '--version'], { stdio: 'ignore' }),
  );
  if (!manager) return false;

  const sudo = manager.asUser || process.getuid?.() === 0 ? [] : ['sudo'];
  const install = [manager.name, ...manager.install.split(' '), packages[manager.name]];
  const shown = [...sudo, ...install].join(' ');
  const onTerminal = process.stdin.isTTY && process.stderr.isTTY;
  if (!onTerminal || (await confirm(`${name} is needed. Run "${shown}"? [Y/n] `))) {
    console.error(`Installing ${name}…`);
    // With nobody there, neither sudo nor the package may wait for an answer.
    const prefix = sudo.length > 0 && !onTerminal ? [...sudo, '-n'] : sudo;
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    const options = { stdio: TO_STDERR, env };
    if (manager.refresh && !isRefreshed) {
      isRefreshed = run([...prefix, manager.name, manager.refresh], options);
    }
    if (run([...prefix, ...install], options)) return isPresent();
  }
  console.error(`To install ${name}, run: ${shown}`);
  return false;
}

/** @param {string} question */
async function confirm(question) {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on('SIGINT', () => process.exit(130));
  const answer = await terminal.question(question).catch(() => 'no');
  terminal.close();
  return /^(y|yes|)$/i.test(answer.trim());
}
