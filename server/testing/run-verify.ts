import { execFile } from 'node:child_process';
import { join } from 'node:path';

const MAIN = join(import.meta.dirname, '../cli/main.ts');

/** Runs `shiftcheck verify` from the source, in a process of its own. */
export function runVerify(args: string[], env: NodeJS.ProcessEnv = {}) {
  return new Promise<{ ok: boolean; stdout: string }>((resolve) => {
    const command = ['--import', 'tsx', MAIN, 'verify', ...args];
    execFile(process.execPath, command, { env: { ...process.env, ...env } }, (error, stdout) =>
      resolve({ ok: !error, stdout }),
    );
  });
}
