import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync } from 'node:fs';

const SYSTEM_SID = 'S-1-5-18';

/** Closes a folder to other users. Windows ignores modes, so there its access list is replaced. */
export function closeToOthers(dir: string): void {
  if (process.platform !== 'win32') {
    chmodSync(dir, 0o700);
    return;
  }
  const user = execFileSync('whoami.exe', ['/user', '/fo', 'csv', '/nh'], { encoding: 'utf8' });
  const sids = [/S-1-[\d-]+(?="\s*$)/.exec(user)?.[0], SYSTEM_SID];
  const grants = sids.map((sid) => `*${sid}:(OI)(CI)F`);
  execFileSync('icacls.exe', [dir, '/inheritance:r', '/grant:r', ...grants]);
}

/** Makes a folder that only its owner can read. One that exists is left as it is. */
export function makePrivateFolder(dir: string): void {
  if (mkdirSync(dir, { recursive: true, mode: 0o700 })) closeToOthers(dir);
}
