import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { changeRole } from '../../../shared/members/api.ts';
import { updateOperator } from '../../../shared/operators/api.ts';
import { listTrail } from '../../../shared/records/api.ts';
import { HOUR_MS } from '../../../shared/time.ts';
import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { noteFault } from '../../features/tasks/delivery.ts';
import { deliveredStory } from '../../features/tasks/testing/story.ts';
import { newConfirm, newRound } from '../../testing/client.ts';
import { faultsIn } from '../../testing/faults.ts';
import { addMember } from '../../testing/members.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();
const { db } = server.deps;
// As the database's owner could.
await db.execute('alter table log disable trigger append_only');

/** Four confirms in a row, among them a correction and a conflict. */
async function walkedSite() {
  const { a, b, site, checklist, checkIds, enrol } = await server.plant();
  const round = newRound(checklist);
  const first = newConfirm(a.id, round, checkIds[0], { value: null, note: 'Later' });
  const { receipts } = await (await enrol()).sync(
    first,
    newConfirm(a.id, round, checkIds[0], { value: { status: 'ok' }, seen: [first.requestId] }),
    newConfirm(b.id, round, checkIds[0], { value: null }),
    newConfirm(a.id, round, checkIds[1], { value: { status: 'ok' } }),
  );
  const seq = receipts[0]?.seq ?? 0;
  return {
    seq,
    answer: `answers/${round.id}/${checkIds[0]}`,
    /** Runs a statement on the rows of some events, counted from the first confirm. */
    async tamper(statement: string, ...offsets: number[]) {
      const seqs = offsets.map((offset) => seq + offset);
      await db.execute(sql`${sql.raw(statement)} where site_id = ${site.id} and seq in ${seqs}`);
      return faultsIn(db, site.id);
    },
  };
}

test('S10 each altered event is named, and its neighbours are not', async () => {
  const { seq, tamper } = await walkedSite();
  await tamper("update log set actor_name = 'Someone else'", 0);
  expect(await tamper("update log set hash = 'x'", 2)).toEqual([
    `log/${seq} has been altered`,
    `log/${seq + 2} has been altered`,
  ]);
});

test('S10 deleted events are named as a run, and so is the answer that they gave', async () => {
  const { seq, answer, tamper } = await walkedSite();
  expect(await tamper('delete from log', 1, 2)).toEqual([
    `log/${seq + 1} is missing, as are all up to ${seq + 2}`,
    `${answer} was altered after event ${seq} wrote it`,
  ]);
});

test('S10 a hidden conflict is named', async () => {
  const { seq, answer, tamper } = await walkedSite();
  expect(await tamper("update answers set conflicts = '[]'", 2)).toEqual([
    `${answer} was altered after event ${seq + 2} wrote it`,
  ]);
});

test('S10 a request that cannot be read is a fault, and no crash', async () => {
  const { seq, tamper } = await walkedSite();
  expect(await tamper("update log set request = '{'", 0)).toEqual([
    `log/${seq} holds a request that has been altered`,
    expect.stringMatching(/^answers could not all be checked/),
  ]);
});

test('S10 an event that is slipped in before the first is named', async () => {
  const { site } = await server.plant();
  await db.execute(sql`
    insert into log (site_id, seq, at_ms, type, actor_kind, actor_id, actor_name, data, hash)
    values (${site.id}, 0, 0, 'site.baselined', 'system', '', '', '{}', '')`);
  expect(await faultsIn(db, site.id)).toEqual(['log/0 lies before the start of the log']);
});

test('S10 a digest that is changed to suit a forged row breaks the chain', async () => {
  const { site } = await server.plant();
  await db.execute(sql`
    update log set data = regexp_replace(data, '[0-9a-f]{32}', repeat('0', 32))
    where site_id = ${site.id} and seq = 3`);
  expect(await faultsIn(db, site.id)).toContain('log/3 has been altered');
});

test('S10 an honest change does not cover up a forgery in the same row', async () => {
  const { site, console, a } = await server.plant();
  await db.execute(sql`update operators set name = 'Forged' where id = ${a.id}`);
  await console.call(updateOperator, { params: { operatorId: a.id }, body: { pin: '4321' } });
  expect(await faultsIn(db, site.id)).toEqual([
    `operators/${a.id} had been tampered with when event 5 wrote over it`,
  ]);
});

test("S10 the server's clock may go back, and its note of that may not be lost", async () => {
  const { site, console, a } = await server.plant();
  server.clock.nowMs = Date.now() - HOUR_MS;
  await console.call(updateOperator, { params: { operatorId: a.id }, body: { pin: '4321' } });
  server.clock.nowMs = undefined;
  expect(await faultsIn(db, site.id)).toEqual([]);

  await db.execute(sql`update sites set set_back_seqs = '[]' where id = ${site.id}`);
  expect(await faultsIn(db, site.id)).toEqual([
    `sites/${site.id} disagrees with the log in set_back_seqs`,
  ]);
});

test("S10 C9 a repeated acknowledgement that clears a command's fault is logged, once", async () => {
  const { plant, holder, command, taskId, events, detail } = await deliveredStory(server);
  await holder.ack(command);
  await writeSite(server.deps, plant.site.id, SYSTEM, (write) => noteFault(write, taskId, 'hash'));
  await holder.ack(command);
  await holder.ack(command);
  expect((await detail()).authorisations).toMatchObject([{ fault: null }]);
  expect(await events('task.verification_passed')).toHaveLength(1);
  expect(await faultsIn(db, plant.site.id)).toEqual([]);
});

test("S10 the audit trail takes a former member's name from the log", async () => {
  const { console } = await server.plant();
  const { id } = await addMember(console, 'viewer');
  await console.call(changeRole, { params: { userId: id }, body: { role: null } });
  await db.execute(sql`update users set name = 'Forged' where id = ${id}`);
  const { items } = await console.call(listTrail, { query: { subject: id } });
  expect(items.map(({ type }) => type)).toContain('member.password_link_issued');
  expect(new Set(items.map(({ subjectName }) => subjectName))).toEqual(new Set(['Test viewer']));
});
