import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { updateOperator } from '../../../shared/operators/api.ts';
import { sendPhoto } from '../../../shared/photos/api.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { verifySites } from './verify.ts';

const server = await testServer();
const { db } = server.deps;
// As the database's owner could.
await db.execute('alter table log disable trigger append_only');
await db.execute('alter table checklist_versions disable trigger append_only');

async function faultAt(siteId: string) {
  return (await verifySites(db)).find((verdict) => verdict.site.id === siteId)?.fault;
}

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
  return { siteId: site.id, firstSeq: receipts[0]?.seq ?? 0, fault: () => faultAt(site.id) };
}

test.each([
  ['an altered event', "update log set actor_name = 'Someone else'", 1, /altered/],
  [
    'an altered request',
    "update log set request = replace(request, 'Later', 'Never')",
    0,
    /request that has been altered/,
  ],
  ['a deleted event', 'delete from log', 1, /missing/],
  ['a deleted last event', 'delete from log', 3, /missing/],
  ['an altered answer', `update answers set value = '{"status":"fail"}'`, 3, /stored answer/],
  ['a hidden conflict', "update answers set conflicts = '[]'", 2, /stored answer/],
  ['a deleted answer', 'delete from answers', 3, /stored answer/],
])('S10 verify names the event behind %s', async (_, tampering, offset, what) => {
  const { siteId, firstSeq, fault } = await walkedSite();
  expect(await fault()).toBeUndefined();

  const seq = firstSeq + offset;
  await db.execute(sql`${sql.raw(tampering)} where site_id = ${siteId} and seq = ${seq}`);
  expect(await fault()).toEqual({ seq, what: expect.stringMatching(what) });
});

test('S10 verify notices an added answer', async () => {
  const { siteId, firstSeq, fault } = await walkedSite();
  await db.execute(sql`
    insert into answers
    select site_id, gen_random_uuid(), check_id, 1, version, value, abnormal, standing, conflicts, replaced
    from answers where site_id = ${siteId} and seq = ${firstSeq + 3}`);
  expect(await fault()).toEqual({ seq: 1, what: expect.stringMatching(/stored answer/) });
});

test('S10 a digest that is changed to suit a forged row breaks the chain', async () => {
  const { siteId, fault } = await walkedSite();
  await db.execute(sql`
    update log set data = regexp_replace(data, '[0-9a-f]{32}', repeat('0', 32))
    where site_id = ${siteId} and type = 'operator.added'`);
  expect(await fault()).toEqual({ seq: 3, what: 'has been altered' });
});

test('S10 an honest change does not cover up a forgery in the same row', async () => {
  const { site, console, a } = await server.plant();
  await db.execute(sql`update operators set name = 'Forged' where id = ${a.id}`);
  await console.call(updateOperator, { params: { operatorId: a.id }, body: { pin: '4321' } });
  expect(await faultAt(site.id)).toEqual({
    seq: 5,
    what: `wrote over row operators/${a.id}, which had been tampered with`,
  });
});

test('S10 verify notices a checklist that was changed after it was published', async () => {
  const { siteId, fault } = await walkedSite();
  await db.execute(
    sql`update checklist_versions set content = content || '{"allowBulk":true}' where site_id = ${siteId}`,
  );
  expect(await fault()).toEqual({ seq: 2, what: expect.stringContaining('checklist') });
});

test.each([
  [
    'an altered photo',
    "update photos set jpeg = jpeg || 'x'::bytea where true",
    3,
    /photo.*altered/,
  ],
  ['a deleted photo', 'delete from photos where true', 3, /photo.*missing/],
  [
    'an added photo',
    "insert into photos select site_id, 'other', jpeg from photos where true",
    3,
    /never stored photo other/,
  ],
  [
    'an altered comment',
    `update round_entries set entry = jsonb_set(entry, '{body,text}', '"Dry"') where entry->>'kind' = 'comment'`,
    2,
    /round_entries.*altered/,
  ],
  [
    'a signature moved to another round',
    "update round_entries set round_id = gen_random_uuid() where entry->>'kind' = 'sign'",
    2,
    /round_entries.*missing/,
  ],
  [
    'an added signature',
    "insert into round_entries select site_id, round_id, seq - 2, entry from round_entries where entry->>'kind' = 'sign'",
    3,
    /never wrote row round_entries/,
  ],
])('S10 verify notices %s', async (_, tampering, offset, what) => {
  const { a, site, checklist, checkIds, enrol } = await server.plant();
  const [tablet, round] = [await enrol(), newRound(checklist)];
  const { receipts } = await tablet.sync(
    newConfirm(a.id, round, checkIds[0], { value: { status: 'ok' } }),
    newRequest(a.id, 'comment', { round, sectionId: checklist.sections[0]?.id, text: 'Wet' }),
    newRequest(a.id, 'sign', { round, finishes: true, signature: 'M1 1L2 2' }),
  );
  const body = Buffer.of(0xff, 0xd8, 0xff);
  await tablet.call(sendPhoto, { params: { sha256: sha256Sync(body) }, body });
  expect(await faultAt(site.id)).toBeUndefined();

  await db.execute(sql`${sql.raw(tampering)} and site_id = ${site.id}`);
  const seq = (receipts[0]?.seq ?? 0) + offset;
  expect(await faultAt(site.id)).toEqual({ seq, what: expect.stringMatching(what) });
});
