import { execFileSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

export type Account = { uid: number; gid: number };

const NOBODY: Account = { uid: 65534, gid: 65534 };

/**
 * PostgreSQL refuses to run as root. For root, this picks the account to run it as, and hands the
 * folder to that account unless it already belongs to one. Anyone else runs it as themselves.
 */
export function accountFor(dir: string): Account | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const { uid, gid } = statSync(dir);
  if (uid !== 0) return { uid, gid };
  const account = lookUp('postgres') ?? NOBODY;
  execFileSync('chown', ['-R', `${account.uid}:${account.gid}`, `${dir}/`]);
  return account;
}

function lookUp(name: string): Account | undefined {
  const { stdout } = spawnSync('id', [name], { encoding: 'utf8' });
  const ids = /uid=(\d+).*?gid=(\d+)/.exec(stdout ?? '');
  return ids ? { uid: Number(ids[1]), gid: Number(ids[2]) } : undefined;
}
