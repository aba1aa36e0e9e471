// Where the copy goes: by flag or variable, or else as it was answered at the first start.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { folderIn } from '../hosting/cluster/folder.ts';
import { makePrivateFolder } from '../hosting/cluster/owner-only.ts';
import type { DatabaseSettings } from '../hosting/database/open-database.ts';
import { explainingFileErrors, UserError } from '../platform/user-error.ts';

const ANSWER_FILE = 'copy-to.txt';
/** A terminal may have nobody at it. */
const PATIENCE_MS = 30_000;
const INTRODUCTION = `If this disk is lost, so is everything on it. ShiftCheck can keep a copy, up to
the last few seconds, in a folder on another disk or a share.`;

/** It only compares names, since looking at a share that hangs would hang the start. */
export function checkedPlace(typed: string, dataDir: string): string {
  if (typed.trim() === '') throw new UserError('--copy-to needs a folder.');
  const dir = resolve(typed);
  const fromData = relative(dataDir, dir);
  if (fromData.split(sep)[0] === '..' || isAbsolute(fromData)) return dir;
  throw new UserError(
    `A copy in ${dir} would be lost with the data folder. Give --copy-to a folder on another disk or a share.`,
  );
}

/** The terminal stops a background job that reads from it. */
function canAsk(): boolean {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const { status, stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(process.pid)], {
    encoding: 'utf8',
  });
  return status !== 0 || stdout.includes('+');
}

async function ask(dataDir: string): Promise<string | undefined> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const leaving = new AbortController();
  const patience = setTimeout(() => leaving.abort(), PATIENCE_MS);
  process.stdin.once('keypress', () => clearTimeout(patience));
  terminal.on('SIGINT', () => process.exit(130)).on('close', () => leaving.abort());
  console.error(INTRODUCTION);
  try {
    for (;;) {
      const answer = await terminal
        .question('Folder for the copy (Enter for none): ', leaving)
        .catch(() => '');
      // No shell has seen this, and a folder that is dragged onto a terminal comes in quotes.
      const typed = answer
        .trim()
        .replace(/^(["'])(.*)\1$/, '$2')
        .replace(/^~(?=$|[/\\])/, homedir);
      if (/^(no?|none|)$/i.test(typed)) return undefined;
      try {
        if (isAbsolute(typed)) return checkedPlace(typed, dataDir);
        console.error('Give its whole path, such as /mnt/backup/shiftcheck.');
      } catch (error) {
        console.error((error as Error).message);
      }
    }
  } finally {
    clearTimeout(patience);
    terminal.close();
  }
}

/** For a start that was given no place. Only the first start of a private database asks. */
export function answeredPlace({
  dataDir,
  databaseUrl,
}: DatabaseSettings): Promise<string | undefined> {
  const file = join(dataDir, ANSWER_FILE);
  return explainingFileErrors(`Cannot use the data folder ${dataDir}`, async () => {
    if (existsSync(file)) return readFileSync(file, 'utf8').trim() || undefined;
    if (databaseUrl || existsSync(folderIn(dataDir).clusterDir) || !canAsk()) return undefined;
    const dir = await ask(dataDir);
    if (dir === undefined) return undefined;
    makePrivateFolder(dataDir);
    writeFileSync(file, `${dir}\n`, { mode: 0o600 });
    console.error(`Later starts will use it too. It is noted in ${file}.`);
    return dir;
  });
}
