import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { UserError } from '../../platform/user-error.ts';

export const OLDEST_MAJOR = 15;

export type ProgramName =
  | 'postgres'
  | 'initdb'
  | 'pg_ctl'
  | 'pg_dump'
  | 'pg_restore'
  | 'psql'
  | 'pg_basebackup'
  | 'pg_receivewal';

/** A folder of PostgreSQL programs. */
export type Installation = { binDir: string; major: number };

export function programPath(binDir: string, name: ProgramName): string {
  return join(binDir, process.platform === 'win32' ? `${name}.exe` : name);
}

function everyInstallation(name: ProgramName): Installation[] {
  return [...new Set(candidateDirs())]
    .filter((binDir) => existsSync(programPath(binDir, name)))
    .map((binDir) => ({ binDir, major: majorOf(programPath(binDir, name)) }))
    .sort((a, b) => b.major - a.major);
}

/** The supported installations that have this program, newest first. */
export function findInstallations(name: ProgramName): Installation[] {
  return everyInstallation(name).filter(({ major }) => major >= OLDEST_MAJOR);
}

export function notInstalled(what: string): UserError {
  const setting = process.env.SHIFTCHECK_PG_BIN;
  const missing = setting
    ? `${what} was not found in ${setting}, the folder that SHIFTCHECK_PG_BIN names.`
    : `${what} was not found. Install it, or set SHIFTCHECK_PG_BIN to the folder of its programs.`;
  // Whoever has just installed their system's own package would otherwise install it again.
  const other = everyInstallation('pg_dump')[0]?.major;
  return new UserError(
    other && other < OLDEST_MAJOR
      ? `${missing} The PostgreSQL ${other} here is too old; https://www.postgresql.org/download/ has newer ones.`
      : missing,
  );
}

/** This process's environment, without the settings that would point a program elsewhere. */
export function programEnv(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !name.startsWith('PG'));
  return { ...Object.fromEntries(kept), LC_ALL: 'C' };
}

function candidateDirs(): string[] {
  const { SHIFTCHECK_PG_BIN, PATH = '', CONDA_PREFIX, ProgramFiles } = process.env;
  if (SHIFTCHECK_PG_BIN) return [resolve(SHIFTCHECK_PG_BIN)];
  const condaRoots = ['miniforge3', 'miniconda3', 'micromamba'].map((dir) => join(homedir(), dir));
  if (CONDA_PREFIX) condaRoots.unshift(CONDA_PREFIX);
  return [
    ...PATH.split(delimiter).filter(Boolean),
    ...binDirsUnder('/usr/lib/postgresql'),
    ...binDirsUnder('/usr', 'pgsql-'),
    ...binDirsUnder('/opt/homebrew/opt', 'postgresql'),
    ...binDirsUnder('/usr/local/opt', 'postgresql'),
    ...binDirsUnder('/home/linuxbrew/.linuxbrew/opt', 'postgresql'),
    ...binDirsUnder('/Applications/Postgres.app/Contents/Versions'),
    ...(ProgramFiles ? binDirsUnder(join(ProgramFiles, 'PostgreSQL')) : []),
    ...condaRoots.flatMap((root) => [join(root, 'bin'), join(root, 'Library', 'bin')]),
  ].map((dir) => resolve(dir));
}

function binDirsUnder(parent: string, prefix = ''): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((name) => name.startsWith(prefix))
    .map((name) => join(parent, name, 'bin'));
}

function majorOf(path: string): number {
  const { stdout } = spawnSync(path, ['--version'], { encoding: 'utf8', env: programEnv() });
  return Number(/\(PostgreSQL\) (\d+)/.exec(stdout ?? '')?.[1] ?? 0);
}
