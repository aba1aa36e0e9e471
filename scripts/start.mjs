// `npm start`: sets up whatever a fresh clone lacks, then becomes `shiftcheck start`.
import { join } from 'node:path';
import { buildIfStale, MAIN } from './setup/build.mjs';
import { ensureDependencies } from './setup/dependencies.mjs';
import { followNpm } from './setup/follow-npm.mjs';
import { moduleUrl, ROOT } from './setup/run.mjs';
import { ensurePostgres } from './setup/system-packages.mjs';

const stopWithNpm = followNpm();
ensureDependencies();
buildIfStale();
if (!process.env.DATABASE_URL) {
  await ensurePostgres(await import(moduleUrl('dist/server/hosting/cluster/programs.js')));
}
stopWithNpm();

// The server runs in this very process, so no way of ending it can leave a child behind.
process.argv.splice(1, 1, join(ROOT, MAIN), 'start');
await import(moduleUrl(MAIN));
