import { execFileSync } from 'node:child_process';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { unzipSync } from 'fflate';

const ROOT = resolve(import.meta.dirname, '../..');
const ARCHIVE = 'source.zip';
/** The server, and the tablet without its screens. */
const KEPT = [
  'package.json',
  'drizzle',
  'server',
  'shared',
  'web/api',
  'web/store',
  'web/sync',
  'web/view',
];

export function archiveSource(commit: string, folder: string) {
  const paths = [...KEPT, ':!*.test.ts', ':!drizzle/meta/*_snapshot.json'];
  const output = `--output=${join(folder, ARCHIVE)}`;
  execFileSync('git', ['archive', '--format=zip', '-9', output, commit, '--', ...paths], {
    cwd: ROOT,
  });
}

/** Gives a way to import a release's own modules. */
export async function releasedSource(release: string) {
  // Inside the project, so that it finds the installed libraries.
  const folder = await mkdtemp(join(ROOT, '.released-'));
  const files = unzipSync(await readFile(join(import.meta.dirname, release, ARCHIVE)));
  for (const [name, bytes] of Object.entries(files)) {
    if (name.endsWith('/')) continue;
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), bytes);
  }
  return {
    load: (path: string) => import(join(folder, path)),
    remove: () => rm(folder, { recursive: true }),
  };
}
