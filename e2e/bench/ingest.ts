import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { connected } from '../../server/hosting/backup/database.ts';
import { findInstallations } from '../../server/hosting/cluster/programs.ts';
import { freshDatabase } from '../../server/testing/postgres.ts';
import { type Backlog, backlogOf, send } from './backlog.ts';
import { interleaved, timeMs, timesMore } from './measure.ts';
import {
  type BenchServer,
  createBigPlant,
  expectArrived,
  type Rig,
  startFreshServer,
} from './rig.ts';

const [SITES, TABLETS_A_SITE, CONFIRMS_A_TABLET] = [4, 4, 2500];

const PGBENCH_TABLES = `
  create table receipts (request_id uuid primary key, sha256 text not null, outcome text not null);
  create table answers (id int primary key, version int not null, value jsonb not null);
  create table audit (seq bigserial primary key, at timestamptz not null, request text not null)`;
const PGBENCH_CONFIRM = `\\set id random(1, 10000000)
begin;
insert into receipts values (gen_random_uuid(), repeat('0', 64), 'accepted');
insert into answers values (:id, 1, '{"status":"ok"}') on conflict (id) do update set version = answers.version + 1;
insert into audit (at, request) values (now(), repeat('x', 400));
commit;
`;

async function ingestOurs(server: BenchServer) {
  const plants = await Promise.all(
    Array.from({ length: SITES }, () => createBigPlant(server.admin)),
  );
  const loads: Backlog[] = [];
  for (const plant of plants.flatMap((each) => Array<typeof each>(TABLETS_A_SITE).fill(each))) {
    const tablet = await plant.enrol();
    await tablet.sync();
    loads.push(backlogOf(tablet, plant.confirms(CONFIRMS_A_TABLET)));
  }
  const ms = await timeMs(() => Promise.all(loads.map(send)));
  for (const { site } of plants)
    await expectArrived(server.databaseUrl, site.id, TABLETS_A_SITE * CONFIRMS_A_TABLET);
  return (loads.length * CONFIRMS_A_TABLET * 1000) / ms;
}

export async function ingest(rig: Rig) {
  const server = await startFreshServer(rig);
  const [url, script] = [await freshDatabase({ empty: true }), join(rig.dir, 'confirm.sql')];
  await connected(url, (sql) => sql.unsafe(PGBENCH_TABLES));
  await writeFile(script, PGBENCH_CONFIRM);
  const programs = findInstallations('postgres').map(({ binDir }) => join(binDir, 'pgbench'));
  const program = programs.find(existsSync) ?? 'pgbench';

  const { ours, pgbench } = await interleaved({
    ours: () => ingestOurs(server),
    async pgbench() {
      const { stdout } = await promisify(execFile)(program, [
        '-n',
        '-c16',
        '-j2',
        '-T5',
        '-f',
        script,
        url,
      ]);
      return Number(/tps = ([\d.]+)/.exec(stdout)?.[1]);
    },
  });
  return [timesMore('ingest', 'confirms/s', ours, pgbench, 3)];
}
