import { randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { listOperators } from '../../../shared/operators/api.ts';
import {
  listRejected,
  MAX_BATCH_BYTES,
  MAX_BATCH_REQUESTS,
  submitRequests,
  sync,
} from '../../../shared/protocol/api.ts';
import { SEALED_TYPES } from '../../../shared/protocol/given-back.ts';
import { PROTOCOL } from '../../../shared/protocol/protocol.ts';
import { listNeeds } from '../../../shared/restores/api.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();
const [plant, other] = [await server.plant(), await server.plant()];
const tablet = await plant.enrol();
const [check] = plant.checkIds;

const good = (more = {}, round = newRound(plant.checklist)) =>
  newConfirm(plant.a.id, round, check, { value: { status: 'ok' }, ...more });

function post(body: string | Uint8Array<ArrayBuffer>, headers = {}) {
  return server.fetch('/api/v1/sync', {
    method: 'POST',
    body,
    headers: { ...tablet.headers, ...headers },
  });
}

test.each<[string, unknown, string]>([
  ['no object', 42, 'malformed'],
  ['null', null, 'malformed'],
  ['no id', { ...good(), requestId: undefined }, 'malformed'],
  ['a schema from the future', { ...good(), schema: 2 }, 'malformed'],
  ['a NUL in a note', good({ note: 'leak\0' }), 'malformed'],
  ['a NUL in an unknown field', { ...good(), extra: '\0' }, 'malformed'],
  ['half an emoji', good({ note: '\ud83d' }), 'malformed'],
  ['a request over its size limit', { ...good(), padding: 'x'.repeat(100_000) }, 'malformed'],
  [
    'a version beyond any integer column',
    good({}, { ...newRound(plant.checklist), checklistVersion: 2 ** 40 }),
    'malformed',
  ],
  ['a value of no known shape', good({ value: { status: 'meh' } }), 'malformed'],
  ['a reading for a status check', good({ value: { reading: 5 } }), 'wrong_value'],
  ['no operator', { ...good(), operatorId: null }, 'unknown_operator'],
  ["another site's check", good({ checkId: other.checkIds[0] }), 'unknown_check'],
  [
    'a window that is not its round',
    good({}, { ...newRound(plant.checklist), window: { scheduleId: randomUUID(), opensAtMs: 5 } }),
    'wrong_round',
  ],
  [
    "a supervisor's sign-off",
    newRequest(plant.a.id, 'review', { round: newRound(plant.checklist), throughSeq: 1 }),
    'not_allowed',
  ],
])('S3 %s is rejected once, kept whole, and harms no other request', async (_, bad, reason) => {
  const { receipts } = await tablet.sync(good(), bad, good());
  expect(receipts).toMatchObject([
    { outcome: 'accepted' },
    { outcome: 'rejected', reason, detail: expect.stringMatching(/\w/) },
    { outcome: 'accepted' },
  ]);
  expect((await tablet.sync(bad)).receipts).toEqual([receipts[1]]);

  const [kept] = (await plant.console.call(listRejected)).items;
  expect(JSON.parse(kept?.request ?? '')).toEqual(bad);
});

test.each<[string, unknown, string]>([
  ['an unknown kind', { ...good(), kind: 'teleport' }, 'kind/teleport'],
  ['a kind that every object has', { ...good(), kind: 'constructor' }, 'kind/constructor'],
  ["another site's operator", { ...good(), operatorId: other.a.id }, `operator/${other.a.id}`],
  [
    "another site's checklist",
    good({}, newRound(other.checklist)),
    `checklistVersion/${other.checklist.id}/#1`,
  ],
  [
    'a version whose number another has',
    good({}, { ...newRound(plant.checklist), checklistDigest: 'lost' }),
    `checklistVersion/${plant.checklist.id}/lost`,
  ],
])('R4 %s gets no receipt, is listed, and holds up no other request', async (_, early, need) => {
  expect(await tablet.sync(good(), early, good())).toMatchObject({
    receipts: [{ outcome: 'accepted' }, { outcome: 'accepted' }],
    waitsFor: [need],
  });
  expect((await plant.console.call(listNeeds)).map(({ key }) => key)).toContain(need);
});

test('R4 a request for a checklist that is not there yet is judged once it is', async () => {
  const id = randomUUID();
  const early = good({}, newRound({ id, version: 1 }));
  const { waitsFor } = await tablet.sync(early);
  const ask = () => tablet.call(sync, { body: { cursor: null, requests: [], waitsFor } });
  expect((await ask()).waitsFor).toEqual(waitsFor);

  await plant.publish(plant.checklist, id);
  expect((await ask()).waitsFor).toBeUndefined();
  expect((await tablet.sync(early)).receipts).toMatchObject([{ outcome: 'accepted' }]);
  expect(JSON.stringify(await plant.console.call(listNeeds))).not.toContain(id);
});

test("R4 what a newer tablet sends and this server cannot read is not rejected, but the console's is", async () => {
  const requests = [{ ...good(), schema: 2 }];
  const body = { protocol: PROTOCOL + 1, cursor: null, requests };
  expect((await tablet.call(sync, { body })).receipts).toEqual([]);
  const fromConsole = [{ ...good(), operatorId: null, kind: 'teleport' }];
  expect(
    await plant.console.call(submitRequests, { body: { requests: fromConsole } }),
  ).toMatchObject({
    receipts: [{ reason: 'unknown_kind' }],
  });
});

test('R1 rows that are damaged or made up fail no call, and change nothing', async () => {
  const before = await plant.console.call(listOperators);
  const operator = { id: plant.a.id, name: 'Changed', disabled: true };
  const rows = [
    ...SEALED_TYPES.flatMap((type) => [null, 7, {}, []].map((row) => ({ type, row, seal: '1.x' }))),
    { type: 'constructor', row: {} },
    { type: 'operator', row: operator, seal: `${Date.now()}.made-up` },
    { type: 'operator', row: { ...operator, id: randomUUID(), name: 'a\0b' } },
    { type: 'operator', row: { ...operator, pin: null, extra: '\ud83d' } },
    { type: 'checklistVersion', row: { ...plant.checklist, digest: 'x', version: 2 ** 40 } },
  ];
  const body = { cursor: null, requests: [good()], givenBack: { rows } };
  expect((await tablet.call(sync, { body })).receipts).toMatchObject([{ outcome: 'accepted' }]);
  expect(await plant.console.call(listOperators)).toEqual(before);
});

test('a note that only spells out a NUL, or looks like SQL or HTML, is kept as typed', async () => {
  const note = String.raw`C:\u0000 '); drop table log; -- <b>😀</b>`;
  const { changes } = await tablet.sync(good({ note }));
  expect(changes.findLast(({ type }) => type === 'answer')?.row).toMatchObject({
    standing: [{ note }],
  });
});

test("the console cannot answer in an operator's name", async () => {
  const { receipts } = await plant.console.call(submitRequests, { body: { requests: [good()] } });
  expect(receipts).toMatchObject([{ outcome: 'rejected', reason: 'not_allowed' }]);
});

test('a gzipped body is read like a plain one', async () => {
  const response = await post(gzipSync(JSON.stringify({ cursor: null, requests: [good()] })), {
    'content-encoding': 'gzip',
  });
  expect((await response.json()).receipts).toMatchObject([{ outcome: 'accepted' }]);
});

const GZIP = { 'content-encoding': 'gzip' };
test.each<[string, string | Uint8Array<ArrayBuffer>, object, number, RegExp]>([
  ['cut-off JSON', '{"cursor":null,"requests":[', {}, 400, /not JSON/],
  ['no body', '', {}, 400, /not JSON/],
  ['bytes that are not UTF-8', Uint8Array.of(0x22, 0xff, 0x22), {}, 400, /UTF-8/],
  ['no list of requests', '{"cursor":null}', {}, 400, /requests/],
  ['broken gzip', 'not gzip', GZIP, 400, /gzip/],
  [
    'deep nesting',
    `{"cursor":null,"requests":${'['.repeat(50_000)}${']'.repeat(50_000)}}`,
    {},
    400,
    /nested/,
  ],
  [
    'too many requests',
    JSON.stringify({ cursor: null, requests: Array(MAX_BATCH_REQUESTS + 1).fill(0) }),
    {},
    400,
    /1000/,
  ],
  ['too many bytes', ' '.repeat(MAX_BATCH_BYTES + 1), {}, 413, /limit/],
  [
    'too many bytes once unzipped',
    gzipSync(Buffer.alloc(10 * MAX_BATCH_BYTES, ' ')),
    GZIP,
    413,
    /limit/,
  ],
])(
  'a body with %s is refused as a problem that says why',
  async (_, body, headers, status, detail) => {
    const response = await post(body, headers);
    expect(response.headers.get('content-type')).toBe('application/problem+json');
    expect(await response.json()).toMatchObject({ status, detail: expect.stringMatching(detail) });
    expect(response.status).toBe(status);
  },
);
