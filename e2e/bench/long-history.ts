import { randomUUID } from 'node:crypto';
import { connected } from '../../server/hosting/backup/database.ts';
import { putSchedule } from '../../shared/schedules/api.ts';
import { HOUR_MS } from '../../shared/time.ts';
import { createBigPlant, type Rig, ROUND_CHECKS, startFreshServer } from './rig.ts';

const ROUND_EVERY_MS = 6 * HOUR_MS;
const WORKING_ROUNDS = 8;

/**
 * Copies the site's one round back in time, with its answers and their log events. Sending
 * millions would take longer than all the benchmarks. The copies' hashes do not chain.
 */
async function copyRound(url: string, siteId: string, copies: number) {
  const run = (statement: string) => connected(url, (sql) => sql.unsafe(statement));
  const site = `site_id = '${siteId}'`;
  await run(`
    create table copies as
      select gen_random_uuid() as id, n * ${ROUND_CHECKS}::bigint as later, (${copies} - n + 1) * ${ROUND_EVERY_MS}::bigint as earlier
      from generate_series(1, ${copies}) as n;
    create table events as select * from log where ${site} and outcome is not null;
    create table originals as select * from answers where ${site};
    drop index log_receipts`);
  await Promise.all([
    run(`
      insert into log
        select site_id, seq + later, at_ms - earlier, type, actor_kind, actor_id, actor_name, copies.id, data,
          gen_random_uuid(), request_sha256, request, outcome, hash
        from copies, lateral (select * from events offset 0) as event;
      set maintenance_work_mem = '1GB';
      create unique index log_receipts on log (site_id, request_id, request_sha256)`),
    run(`
      insert into answers
        select site_id, copies.id, check_id, seq + later, version, value, abnormal,
          jsonb_set(standing, '{0,atMs}', to_jsonb((standing->0->>'atMs')::bigint - earlier)), conflicts, replaced
        from copies, lateral (select * from originals offset 0) as answer;
      insert into rounds (site_id, id, seq, round, checklist_id, first_seq, at_ms, active_at_ms, archived)
        select site_id, copies.id, seq + later,
          jsonb_set(round || jsonb_build_object('id', copies.id), '{started,atMs}', to_jsonb(at_ms - earlier)),
          checklist_id, first_seq + later, at_ms - earlier, at_ms - earlier, true
        from copies, rounds where ${site}`),
  ]);
  await run(
    `update sites set head_seq = head_seq + ${copies * ROUND_CHECKS} where id = '${siteId}'; drop table copies, events, originals`,
  );
  await run('vacuum analyze');
}

async function build(rig: Rig, answers: number) {
  const server = await startFreshServer(rig);
  const plant = await createBigPlant(server.admin);
  const plan = {
    name: 'Four a day',
    repeat: { kind: 'hours', everyHours: 6, time: '02:00' },
    graceMinutes: 60,
  } as const;
  await plant.console.call(putSchedule, {
    params: { scheduleId: randomUUID() },
    body: { checklistId: plant.checklist.id, plan, basedOn: 0, status: 'active' },
  });
  const tablet = await plant.enrol();
  await tablet.sync(...plant.confirms(ROUND_CHECKS));
  await copyRound(server.databaseUrl, plant.site.id, answers / ROUND_CHECKS - WORKING_ROUNDS);
  tablet.cursor = null;
  for (let n = 1; n < WORKING_ROUNDS; n++) await tablet.sync(...plant.confirms(ROUND_CHECKS));
  await server.stop();
  return { answers, plant, databaseUrl: server.databaseUrl };
}

export type History = Awaited<ReturnType<typeof build>>;
let built: { short: History; long: History } | undefined;

/** Two databases, each of one site, made once for all the rows that need them. */
export async function histories(rig: Rig) {
  built ??= { short: await build(rig, 500_000), long: await build(rig, 5_000_000) };
  return built;
}
