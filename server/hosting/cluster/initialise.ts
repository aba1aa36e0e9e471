import { randomBytes } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../platform/user-error.ts';
import { flush } from './flush.ts';
import { type Folder, PASSWORD_FILE } from './folder.ts';
import { launch } from './launch.ts';
import type { Installation } from './programs.ts';

export const SUPERUSER = 'postgres';

/** Builds the cluster aside and renames it into place, so a crash never leaves half of one. */
export async function initialise(folder: Folder, installation: Installation): Promise<void> {
  const stagingDir = `${folder.clusterDir}.new`;
  const initdb = await launch(folder, installation, 'initdb', () => {
    rmSync(stagingDir, { recursive: true, force: true });
    mkdirSync(stagingDir, { mode: 0o700 });
    const password = randomBytes(24).toString('hex');
    writeFileSync(join(stagingDir, PASSWORD_FILE), password, { mode: 0o600 });
    return {
      dir: stagingDir,
      args: (dir) => [
        `--pgdata=${join(dir, 'cluster')}`,
        `--pwfile=${join(dir, PASSWORD_FILE)}`,
        `--username=${SUPERUSER}`,
        '--auth=scram-sha-256',
        '--encoding=UTF8',
        '--locale=C',
        '--data-checksums',
        '--no-instructions',
      ],
    };
  });
  if (!(await initdb.ended)) {
    throw new UserError(`PostgreSQL could not set up ${folder.clusterDir}:\n${initdb.output()}`);
  }

  const builtDir = join(stagingDir, 'cluster');
  renameSync(join(stagingDir, PASSWORD_FILE), join(builtDir, PASSWORD_FILE));
  await flush(join(builtDir, PASSWORD_FILE));
  await flush(builtDir);
  renameSync(builtDir, folder.clusterDir);
  await flush(folder.dataDir);
  rmSync(stagingDir, { recursive: true });
}
