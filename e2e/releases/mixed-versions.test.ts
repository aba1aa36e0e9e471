import { createPublicKey, randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { issueSetupToken } from '../../server/app/setup.ts';
import { tryAllRejectedAgain } from '../../server/app/sync/try-again.ts';
import { readAccounts } from '../../server/features/access/identity.ts';
import { verifyFile } from '../../server/features/records/audit/verify-file.ts';
import { upgrade } from '../../server/hosting/upgrade/upgrade.ts';
import { connect } from '../../server/platform/database.ts';
import { ADMIN } from '../../server/testing/admin.ts';
import { appOn } from '../../server/testing/app.ts';
import { apiClient, newConfirm, newRequest, newRound } from '../../server/testing/client.ts';
import { faultsIn } from '../../server/testing/faults.ts';
import { addMember } from '../../server/testing/members.ts';
import { createPlant } from '../../server/testing/plant.ts';
import { freshDatabase } from '../../server/testing/postgres.ts';
import { runVerify } from '../../server/testing/run-verify.ts';
import { setUp } from '../../shared/access/api.ts';
import { contributionsOf, deedOf } from '../../shared/answers/contributions.ts';
import { createEnrolCode, enrolDevice, listDevices } from '../../shared/devices/api.ts';
import { listFindingEntries, listFindings } from '../../shared/findings/api.ts';
import * as members from '../../shared/members/api.ts';
import { listRejected, submitRequests } from '../../shared/protocol/api.ts';
import { PROTOCOL } from '../../shared/protocol/protocol.ts';
import { exportAudit, getAuditKey } from '../../shared/records/api.ts';
import { listNeeds } from '../../shared/restores/api.ts';
import { getRound } from '../../shared/rounds/api.ts';
import { putSchedule } from '../../shared/schedules/api.ts';
import { authorName } from '../../shared/sync/stamp.ts';
import { HOUR_MS } from '../../shared/time.ts';
import { call } from '../../web/api/call.ts';
import { saveEnrolment } from '../../web/store/start-afresh.ts';
import { photo } from '../../web/store/testing/stub-server.ts';
import { openTestTablet } from '../../web/store/testing/tablet.ts';
import { waitingWork } from '../../web/view/waiting.ts';
import { releasedSource } from './source.ts';

const released = await releasedSource('0.1.0');
afterAll(released.remove);
const old = {
  ...(await released.load('server/testing/app.ts')),
  ...(await released.load('server/platform/migrate.ts')),
  ...(await released.load('server/platform/database.ts')),
  ...(await released.load('shared/answers/api.ts')),
  ...(await released.load('web/store/testing/tablet.ts')),
  ...(await released.load('web/store/link.ts')),
  ...(await released.load('web/view/rounds.ts')),
};
const [OK, FAIL] = [{ status: 'ok' }, { status: 'fail' }];

/** A plant on a server that is 0.1.0 until `update` is called. */
async function plantOnOldServer() {
  const url = await freshDatabase({ empty: true });
  const [before, { db, close }] = [old.connect(url), connect(url)];
  onTestFinished(() => Promise.all([before.close(), close()]).then(() => {}));
  await old.migrate(before.db);
  let app = await old.appOn(before.db);
  const fetch = (path, init) => app.fetch(path, init);
  const admin = apiClient(fetch);
  const token = await issueSetupToken(app.deps);
  const site = { name: 'First site', timeZone: 'UTC' };
  await admin.call(setUp, { body: { ...ADMIN, token, site, sampleRounds: false } });
  const plant = await createPlant(admin);
  return {
    ...plant,
    db,
    fetch,
    async update() {
      await upgrade(db);
      app = await appOn(db);
      await tryAllRejectedAgain(app.deps);
    },
    async openTablet(version = { openTestTablet, saveEnrolment }) {
      const tablet = await version.openTestTablet(fetch);
      const { code } = await plant.console.call(createEnrolCode);
      const body = { code, name: 'Tablet' };
      await version.saveEnrolment(tablet.store, await call(enrolDevice, { body, fetch }));
      await tablet.drain();
      return tablet;
    },
  };
}

const confirm = (round, checkId, value, more = {}) => ({
  kind: 'confirm',
  body: { round, checkId, value, seen: [], ...more },
});
const deeds = (confirms) =>
  contributionsOf(confirms).map((each) => `${authorName(each.credit)} ${deedOf(each)}`);

test('V1 V2 a 0.1.0 tablet works on this server, and gets what was held back once it updates', async () => {
  const plant = await plantOnOldServer();
  const tablet = await plant.openTablet(old);
  await plant.update();
  const [round, skipped] = [newRound(plant.checklist), newRound(plant.checklist)];
  const evidence = await photo(1);
  const failed = confirm(round, plant.checkIds[0], FAIL, { photos: [evidence.sha256] });
  await tablet.record({ operatorId: plant.a.id }, [failed], [evidence]);
  const skip = newRequest(null, 'skip', { round: skipped, reason: 'No access' });
  const unskip = newRequest(null, 'unskip', { round: skipped, skips: [skip.requestId] });
  await plant.console.call(submitRequests, { body: { requests: [skip, unskip] } });

  expect(await tablet.drain()).toBe('sent');
  expect(tablet.screen().answer(round.id, plant.checkIds[0]).state).toBe('confirmed');
  expect(tablet.screen().photoState(evidence.sha256)).toBe('confirmed');
  const kindsOn = (each) =>
    each
      .screen()
      .rows('roundEntry')
      .map(({ kind }) => kind);
  expect(kindsOn(tablet)).not.toContain('unskip');
  // It would take a round whose skip was undone for one in progress.
  expect([...old.viewRounds(tablet.screen()).keys()]).toEqual([round.id]);
  expect(await plant.console.call(listDevices)).toMatchObject([{ protocol: 1 }]);

  await tablet.record({ operatorId: plant.b.id }, [confirm(round, plant.checkIds[1], OK)]);
  const updated = await openTestTablet(plant.fetch, undefined, tablet.name);
  expect(await updated.drain()).toBe('sent');
  expect(kindsOn(updated).sort()).toEqual(['skip', 'unskip']);
  expect(deeds(updated.screen().answer(round.id, plant.checkIds[1]).confirms)).toEqual([
    'Operator B answered',
  ]);
  expect(await plant.console.call(listDevices)).toMatchObject([{ protocol: PROTOCOL, unsent: 0 }]);
});

test('S10 answers that 0.1.0 worked out by its own rules pass after the upgrade, and after more work', async () => {
  const plant = await plantOnOldServer();
  const { a, b, checkIds, checklist, console } = plant;
  const tablet = await plant.enrol();
  const submit = (...requests) => console.call(submitRequests, { body: { requests } });
  const step = fc.record({
    by: fc.constantFrom(a.id, b.id, 'paper', 'console'),
    value: fc.constantFrom(OK, FAIL, null),
    note: fc.constantFrom(undefined, 'Warm', 'Warm and wet'),
    photos: fc.subarray(['a'.repeat(64), 'b'.repeat(64)]),
    sees: fc.subarray([0, 1, 2, 3, 4]),
    arrivesAt: fc.nat(3),
  });
  const stories = fc.sample(fc.array(step, { minLength: 3, maxLength: 6 }), {
    seed: 1,
    numRuns: 30,
  });
  const paper = { observedBy: 'P', observedAtMs: Date.now() - HOUR_MS };
  const arrivals = stories.flatMap((story) => {
    const round = newRound(checklist);
    const made = [];
    for (const { by, sees, arrivesAt, ...observation } of story) {
      const seen = sees.flatMap((index) => made[index]?.request.requestId ?? []);
      const request = newConfirm([a.id, b.id].includes(by) ? by : null, round, checkIds[0], {
        ...{ ...observation, seen },
        paper: by === 'paper' ? paper : undefined,
      });
      made.push({ request, arrivesAt });
    }
    return made;
  });
  async function deliver(...times: number[]) {
    for (const time of times) {
      const due = arrivals
        .filter(({ arrivesAt }) => arrivesAt === time)
        .map((each) => each.request);
      const { receipts } = await tablet.sync(...due.filter(({ operatorId }) => operatorId));
      receipts.push(...(await submit(...due.filter(({ operatorId }) => !operatorId))).receipts);
      expect(receipts.filter(({ outcome }) => outcome === 'rejected')).toEqual([]);
    }
  }
  await deliver(0, 1, 2);

  // An answer that a supervisor filed, as only 0.1.0 could, in a round that was then signed off.
  const round = newRound(checklist);
  const lost = newConfirm(a.id, { ...round, checklistVersion: 2 }, checkIds[0], { value: FAIL });
  await tablet.sync(lost);
  const filing = { checklistId: checklist.id, checkId: checkIds[0], reason: 'Restored' };
  const filed = await console.call(old.fileRejected, {
    body: { filings: [{ ...filing, requestId: lost.requestId }] },
  });
  const reviewed = await submit(newRequest(null, 'review', { round, throughSeq: 1e6 }));
  expect([...filed.receipts, ...reviewed.receipts]).toMatchObject([
    { outcome: 'accepted' },
    { outcome: 'accepted' },
  ]);

  await plant.update();
  expect(await faultsIn(plant.db)).toEqual([]);
  await deliver(3);
  expect(await faultsIn(plant.db)).toEqual([]);
});

test('S10 an audit download of 0.1.0 is checked and said to be unsigned, and no key vouches for it', async () => {
  const plant = await plantOnOldServer();
  const day = new Date().toISOString().slice(0, 10);
  const response = await plant.console.call(exportAudit, { query: { from: day, to: day } });
  const folder = await mkdtemp(join(tmpdir(), 'shiftcheck-audit-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, 'audit.zip');
  await writeFile(path, response.body);
  expect(await runVerify([path])).toEqual({
    ok: true,
    stdout: expect.stringMatching(/events verified.*It is NOT signed/s),
  });

  await plant.update();
  const key = createPublicKey((await plant.console.call(getAuditKey)).publicKey);
  expect((await verifyFile(path, key)).faults).toEqual([expect.stringContaining('not signed')]);
});

test('V3 this tablet works on a 0.1.0 server, and holds back what that would reject', async () => {
  const plant = await plantOnOldServer();
  const tablet = await plant.openTablet();
  const [author, evidence] = [{ operatorId: plant.a.id }, await photo(1)];
  const round = { ...newRound(plant.checklist), terms: { timeZone: 'UTC' } };
  const { entries } = await tablet.record(author, [
    { kind: 'skip', body: { round, reason: 'No access' } },
  ]);
  const unskip = { kind: 'unskip', body: { round, skips: [entries[0].request.requestId] } };
  const failed = confirm(round, plant.checkIds[0], FAIL, {
    photos: [evidence.sha256],
    decimals: 1,
  });
  await tablet.record(author, [unskip, failed], [evidence]);

  await tablet.drain();
  expect(tablet.screen().link.serverProtocol).toBe(1);
  expect(tablet.screen().answer(round.id, plant.checkIds[0]).state).toBe('confirmed');
  const waiting = waitingWork(tablet.screen());
  expect([waiting.requests.map(({ request }) => request.kind), waiting.photos]).toEqual([
    ['unskip'],
    [],
  ]);

  await plant.update();
  await tablet.drain();
  expect(waitingWork(tablet.screen()).count).toBe(0);
  const record = await plant.console.call(getRound, { params: { roundId: round.id } });
  expect(record.round.skipped).toBeUndefined();
  expect(await faultsIn(plant.db)).toEqual([]);
});

test('A1 rounds that 0.1.0 stored name their true authors after the upgrade', async () => {
  const plant = await plantOnOldServer();
  const { a, b, checkIds } = plant;
  const [wire, tablet] = [await plant.enrol(), await plant.openTablet(old)];
  const [round, typed] = [newRound(plant.checklist), newRound(plant.checklist)];
  const first = newConfirm(a.id, round, checkIds[0], { value: FAIL });
  const noted = newConfirm(b.id, round, checkIds[0], {
    value: FAIL,
    note: 'Warm',
    seen: [first.requestId],
  });
  await wire.sync(first, noted);
  const paper = { observedBy: 'P', observedAtMs: Date.now() - HOUR_MS };
  const requests = [
    newConfirm(null, typed, checkIds[1], { value: FAIL, paper }),
    newRequest(null, 'sign', { round: typed, finishes: true }),
  ].map((request) => ({ ...request, createdAtMs: paper.observedAtMs }));
  await plant.console.call(submitRequests, { body: { requests } });
  await tablet.drain();

  await plant.update();
  const read = ({ id }) => plant.console.call(getRound, { params: { roundId: id } });
  const story = ['Operator A answered', 'Operator B noted'];
  expect(deeds((await read(round)).answers[0].standing)).toEqual(story);
  const { round: onPaper, entries } = await read(typed);
  expect([onPaper.started, onPaper.finished, entries[0].stamp].map(authorName)).toEqual([
    'P',
    'P',
    'P',
  ]);

  const { items } = await plant.console.call(listFindings);
  expect(items.map(({ opened }) => authorName(opened))).toEqual(['P', 'Operator A']);
  const history = await plant.console.call(listFindingEntries, {
    params: { findingId: first.requestId },
  });
  const restated = history.items
    .map(({ entry }) => entry)
    .find(({ stamp }) => stamp.requestId === noted.requestId);
  expect(deeds([{ ...restated.stamp, ...restated }])).toEqual(story);
  expect(await faultsIn(plant.db)).toEqual([]);

  const updated = await openTestTablet(plant.fetch, undefined, tablet.name);
  await updated.drain();
  expect(deeds(updated.screen().answer(round.id, checkIds[0]).confirms)).toEqual(story);
});

test('the makers of password links from 0.1.0 still count after the upgrade', async () => {
  const { console, db, fetch, update } = await plantOnOldServer();
  const [maker, dismissed] = [await addMember(console, 'admin'), await addMember(console, 'admin')];
  const [held, other] = [await addMember(maker, 'viewer'), await addMember(console, 'viewer')];
  const links = [
    await maker.call(members.issuePasswordLink, { params: { userId: held.id } }),
    await dismissed.call(members.issuePasswordLink, { params: { userId: other.id } }),
  ];
  // A restore reads the passwords of the database that it replaces, whatever its version.
  expect(await readAccounts(db)).toContainEqual(
    expect.objectContaining({ userId: held.id, linkMakerIds: null }),
  );
  await update();

  const elsewhere = await addMember((await createPlant(console)).console, 'admin');
  const body = { name: 'Owner', email: held.email, role: 'viewer' } as const;
  await expect(elsewhere.call(members.addMember, { body })).rejects.toThrow('reset-password');

  await console.call(members.changeRole, {
    params: { userId: dismissed.id },
    body: { role: null },
  });
  const statuses = links.map(async ({ link }) => {
    const body = { token: link.split('#')[1], password: 'another long password' };
    return (await apiClient(fetch).send(members.redeemPasswordLink, { body })).status;
  });
  expect(await Promise.all(statuses)).toEqual([200, 400]);
});

test("R8 the upgrade applies 0.1.0's unfiled answers once, in their operators' names, and lists the rest", async () => {
  const plant = await plantOnOldServer();
  const { a, b, checkIds, checklist, console } = plant;
  const round = { ...newRound(checklist), checklistVersion: 2, checklistDigest: 'lost' };
  const answer = (operator, checkId, value, seen = []) => ({
    ...newConfirm(operator.id, round, checkId, { value, seen }),
    createdAtMs: Date.now() - 1000,
  });
  const [filed, unfiled] = [answer(a, checkIds[0], OK), answer(a, checkIds[1], FAIL)];
  const corrected = answer(b, checkIds[0], FAIL, [filed.requestId]);
  const left = [answer(a, randomUUID(), OK), answer({ id: randomUUID() }, checkIds[2], OK)];
  const signed = newRequest(b.id, 'sign', { round, finishes: true });
  await (await plant.enrol()).sync(filed, unfiled, corrected, ...left, signed);
  const filings = [
    {
      requestId: filed.requestId,
      checklistId: checklist.id,
      checkId: checkIds[0],
      reason: 'Filed',
    },
  ];
  const filing = await plant.fetch(`/api/v1/sites/${plant.site.id}/filings`, {
    ...{ method: 'POST', headers: console.headers, body: JSON.stringify({ filings }) },
  });
  expect(filing.status).toBe(200);

  await plant.update();
  await plant.update();
  const record = await console.call(getRound, { params: { roundId: round.id } });
  const answerTo = (checkId) => record.answers.find((each) => each.checkId === checkId);
  expect(answerTo(checkIds[0])).toMatchObject({
    ...{ version: 2, conflicts: [], standing: [{ value: FAIL, by: { name: b.name } }] },
  });
  expect(answerTo(checkIds[1])).toMatchObject({
    version: 1,
    standing: [{ by: { name: a.name }, atMs: unfiled.createdAtMs, flags: ['unproved'] }],
  });
  expect(record.round.finished?.by.name).toBe(b.name);
  const { items } = await console.call(listRejected);
  const unapplied = items.filter(({ applied }) => !applied).map(({ receipt }) => receipt.requestId);
  expect(unapplied.sort()).toEqual(left.map(({ requestId }) => requestId).sort());
  expect(await console.call(listNeeds)).toMatchObject([{ type: 'operator', offered: false }]);
  expect(await faultsIn(plant.db, plant.site.id)).toEqual([]);
});

test('V2 a 0.1.0 tablet is sent no schedule that it cannot work out, until it updates', async () => {
  const plant = await plantOnOldServer();
  const tablet = await plant.openTablet(old);
  await plant.update();
  const { windowsOf } = await released.load('shared/schedules/windows.ts');
  const scheduleId = randomUUID();
  let basedOn = 0;
  async function save(repeat) {
    const plan = { name: 'Test', repeat, graceMinutes: 0, crew: 'Boilers' };
    const body = { basedOn: basedOn++, checklistId: plant.checklist.id, status: 'active', plan };
    await plant.console.call(putSchedule, { params: { scheduleId }, body });
    expect(await tablet.drain()).toBe('sent');
    const rows = tablet.screen().rows('schedule');
    return rows.flatMap((row) => windowsOf(row, Date.now() + HOUR_MS, Date.now() + HOUR_MS + 1));
  }
  const daily = { kind: 'daily', time: '00:00' };
  const quarterly = { kind: 'months', every: 3, start: '2026-01-01', time: '00:00' };

  expect(await save(quarterly)).toEqual([]);
  expect(await save(daily)).toHaveLength(1);
  expect(await save(quarterly)).toEqual([]);
  const updated = await openTestTablet(plant.fetch, undefined, tablet.name);
  await updated.drain();
  expect(updated.screen().row('schedule', scheduleId).revisions).toHaveLength(3);
});
