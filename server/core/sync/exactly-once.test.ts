import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { eq, sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { getAnswerHistory, listConflicts } from '../../../shared/answers/api.ts';
import { addOperator, updateOperator } from '../../../shared/operators/api.ts';
import { loadRequests, submitRequests, sync } from '../../../shared/protocol/api.ts';
import { getRound } from '../../../shared/rounds/api.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { connected } from '../../hosting/backup/database.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { log } from '../log/tables.ts';

const server = await testServer();
const OK = { value: { status: 'ok' } } as const;
const FAIL = { value: { status: 'fail' } } as const;

async function walk() {
  const plant = await server.plant();
  const round = newRound(plant.checklist);
  const record = () => plant.console.call(getRound, { params: { roundId: round.id } });
  const answer = async (checkId: string) =>
    (await record()).answers.find((each) => each.checkId === checkId);
  return {
    ...plant,
    round,
    record,
    answer,
    tablet: await plant.enrol('Tablet 1'),
    power: plant.checkIds[2],
  };
}

describe('one request, one receipt', () => {
  test('S2 a receipt names the RFC 8785 hash of the request as sent, unknown fields and all', async () => {
    const { a, round, power, tablet } = await walk();
    const request = { zebra: 'é 机柜', ...newConfirm(a.id, round, power, OK) };
    const sha256 = createHash('sha256')
      .update(canonicalize(request) ?? '')
      .digest('hex');
    expect((await tablet.sync(request)).receipts).toEqual([
      {
        requestId: request.requestId,
        sha256,
        outcome: 'accepted',
        seq: expect.any(Number),
        version: 1,
      },
    ]);
  });

  test('S2 one request arriving 20 times at once, and twice in a batch, bumps the version once', async () => {
    const { a, round, power, tablet, answer, console } = await walk();
    const request = newConfirm(a.id, round, power, OK);
    const send = () => tablet.call(sync, { body: { cursor: null, requests: [request, request] } });
    const receipts = (await Promise.all(Array.from({ length: 20 }, send))).flatMap(
      (each) => each.receipts,
    );

    expect(receipts).toEqual(Array(40).fill(receipts[0]));
    expect((await answer(power))?.version).toBe(1);
    expect(
      await console.call(getAnswerHistory, { params: { roundId: round.id, checkId: power } }),
    ).toHaveLength(1);
  });

  test('S2 a known id with another body is rejected under its own hash, and the first stands', async () => {
    const { a, round, power, tablet, answer } = await walk();
    const first = newConfirm(a.id, round, power, OK);
    const impostor = { ...newConfirm(a.id, round, power, FAIL), requestId: first.requestId };
    const { receipts } = await tablet.sync(first, impostor);

    expect(receipts).toMatchObject([
      { outcome: 'accepted' },
      { outcome: 'rejected', reason: 'id_reused' },
    ]);
    expect((await tablet.sync(impostor, first)).receipts).toEqual(receipts.toReversed());
    expect(await answer(power)).toMatchObject({ ...OK, version: 1 });
  });

  test('T9 work loaded from a file is not applied again when its tablet sends it', async () => {
    const { a, round, power, tablet, answer, console } = await walk();
    const request = newConfirm(a.id, round, power, OK);
    const body = { tablet: { id: tablet.deviceId, name: tablet.name }, requests: [request] };
    const loaded = await console.call(loadRequests, { body });

    expect((await tablet.sync(request)).receipts).toEqual(loaded.receipts);
    expect(await answer(power)).toMatchObject({
      version: 1,
      standing: [{ by: { id: a.id }, flags: ['from_file'] }],
    });
  });
});

describe('two operators', () => {
  test('S6 whoever comes second is in conflict, for good, and their other checks go through', async () => {
    const { a, b, round, power, checkIds, tablet, enrol, answer, console } = await walk();
    const [theirs, mine] = [
      newConfirm(b.id, round, power, FAIL),
      newConfirm(a.id, round, power, OK),
    ];
    await (await enrol()).sync(theirs);
    const { receipts } = await tablet.sync(mine, newConfirm(a.id, round, checkIds[0], OK));

    expect(receipts).toMatchObject([{ outcome: 'conflict', version: 1 }, { outcome: 'accepted' }]);
    expect(await answer(power)).toMatchObject({ ...FAIL, version: 1 });
    expect((await console.call(listConflicts)).items).toMatchObject([{ check: { id: power } }]);

    const settling = newConfirm(null, round, power, {
      ...OK,
      seen: [theirs.requestId, mine.requestId],
    });
    await console.call(submitRequests, { body: { requests: [settling] } });
    expect(await answer(power)).toMatchObject({ ...OK, version: 2, conflicts: [] });
    expect((await console.call(listConflicts)).items).toEqual([]);
    expect((await tablet.sync(mine)).receipts).toEqual([receipts[0]]);
  });

  test('a finished round takes a late answer from a tablet, but from the console only with a reason', async () => {
    const { a, round, power, checkIds, tablet, console } = await walk();
    await tablet.sync(newRequest(a.id, 'sign', { round, finishes: true }));
    const requests = [
      newConfirm(null, round, power, OK),
      newConfirm(null, round, power, { ...OK, reason: 'Rechecked' }),
    ];

    expect((await tablet.sync(newConfirm(a.id, round, checkIds[0], OK))).receipts).toMatchObject([
      { outcome: 'accepted' },
    ]);
    expect((await console.call(submitRequests, { body: { requests } })).receipts).toMatchObject([
      { reason: 'reason_needed' },
      { outcome: 'accepted' },
    ]);
  });
});

describe('the record', () => {
  test('S8 a round begun on version 1 is judged by it after version 2 drops a check', async () => {
    const { a, round, power, tablet, checklist, publish, record } = await walk();
    const sections = checklist.sections.map((section) => ({
      ...section,
      checks: section.checks.slice(0, 1),
    }));
    await publish({ title: checklist.title, sections }, checklist.id, 1);

    expect((await tablet.sync(newConfirm(a.id, round, power, FAIL))).receipts).toMatchObject([
      { outcome: 'accepted' },
    ]);
    expect(await record()).toMatchObject({
      checklists: [{ version: 1 }],
      answers: [{ standing: [{ abnormal: 'failed' }] }],
    });
  });

  test('S9 a clock at 1970 or next year and a disabled operator are flagged, and order holds', async () => {
    const { a, round, power, tablet, console } = await walk();
    const first = {
      ...newConfirm(a.id, round, power, FAIL),
      createdAtMs: Date.now() + 365 * DAY_MS,
    };
    const second = {
      ...newConfirm(a.id, round, power, { ...OK, seen: [first.requestId] }),
      createdAtMs: 0,
    };
    await tablet.sync(first);
    await console.call(updateOperator, { params: { operatorId: a.id }, body: { disabled: true } });
    await tablet.sync(second);

    expect(
      await console.call(getAnswerHistory, { params: { roundId: round.id, checkId: power } }),
    ).toMatchObject([
      {
        confirm: { ...FAIL, flags: ['clock'], tablet: { name: 'Tablet 1' } },
        receipt: { version: 1 },
      },
      {
        confirm: { ...OK, flags: ['clock', 'disabled_operator'], atMs: 0 },
        receipt: { version: 2 },
      },
    ]);
  });

  test('S1 tablets and the console writing at once leave no gap in seq', async () => {
    const { a, checklist, power, tablet, console, site } = await walk();
    await Promise.all(
      Array.from({ length: 10 }, (_, n) => [
        tablet.sync(newConfirm(a.id, newRound(checklist), power, OK)),
        console.call(addOperator, { body: { name: `Operator ${n}`, pin: '1234' } }),
      ]).flat(),
    );
    const events = await server.deps.db
      .select()
      .from(log)
      .where(eq(log.siteId, site.id))
      .orderBy(log.seq);
    expect(events.length).toBeGreaterThan(20);
    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
  });

  test('S1 a connection cut between the version bump and the receipt leaves neither', async () => {
    const { a, round, power, tablet, record, answer } = await walk();
    const request = newConfirm(a.id, round, power, OK);
    await connected(server.url, (admin) =>
      admin.begin(async (holder) => {
        await holder`lock table log in share mode`;
        const sending = tablet.send(sync, { body: { cursor: null, requests: [request] } });
        const cut = sql`select pg_terminate_backend(pid) from pg_stat_activity
          where datname = current_database() and wait_event_type = 'Lock' and query like 'copy "log"%'`;
        await expect.poll(async () => (await server.deps.db.execute(cut)).length).toBe(1);
        expect((await sending).status).toBe(500);
      }),
    );

    await expect(record()).rejects.toMatchObject({ code: 'not_found' });
    expect((await tablet.sync(request)).receipts).toMatchObject([
      { outcome: 'accepted', version: 1 },
    ]);
    expect((await answer(power))?.standing).toHaveLength(1);
  });

  test.each(["update log set type = 'x'", 'delete from log', 'truncate log'])(
    'S10 the database refuses: %s',
    async (statement) => {
      await expect(connected(server.url, (admin) => admin.unsafe(statement))).rejects.toThrow(
        'permanent record',
      );
    },
  );
});
