// `npm run bench [-- NAME...]`: see docs/performance.md.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from '../../server/testing/postgres.ts';
import { disk } from './disk.ts';
import { drain1k, drain10k } from './drain.ts';
import { fleet } from './fleet.ts';
import { giveBack } from './give-back.ts';
import { exportCsv, history } from './history.ts';
import { ingest } from './ingest.ts';
import { linkFail, linkFlicker, linkPhoto } from './link.ts';
import type { Result } from './measure.ts';
import type { Rig } from './rig.ts';
import { coldStart, tap } from './screens.ts';

const ROWS: Record<string, (rig: Rig) => Promise<Result[]>> = {
  'drain-1k': drain1k,
  'drain-10k': drain10k,
  'give-back': giveBack,
  'link-fail': linkFail,
  'link-flicker': linkFlicker,
  'link-photo': linkPhoto,
  ingest,
  tap,
  'cold-start': coldStart,
  history,
  fleet,
  export: exportCsv,
  disk,
};

async function runRow(row: (rig: Rig) => Promise<Result[]>) {
  const dir = await mkdtemp(join(tmpdir(), 'shiftcheck-bench-'));
  const stops: (() => unknown)[] = [() => rm(dir, { recursive: true, force: true })];
  try {
    return await row({ dir, defer: (stop) => stops.unshift(stop) });
  } catch (error) {
    // The other rows are still worth having.
    console.error(error);
    process.exitCode = 1;
    return [];
  } finally {
    for (const stop of stops) await stop();
  }
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROWS);
const rows = names.map((name) => {
  const row = ROWS[name];
  if (row) return { name, row };
  console.error(`There is no row "${name}". Choose from: ${Object.keys(ROWS).join(', ')}.`);
  return process.exit(2);
});

const stopPostgres = await startPostgres();
const results: Result[] = [];
try {
  for (const { name, row } of rows) {
    console.error(name);
    results.push(...(await runRow(row)));
    await writeFile('bench-results.json', `${JSON.stringify(results, null, 2)}\n`);
  }
} finally {
  console.table(results);
  await stopPostgres();
}
