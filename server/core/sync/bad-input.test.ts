import { randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import {
  listRejected,
  MAX_BATCH_BYTES,
  MAX_BATCH_REQUESTS,
  submitRequests,
} from '../../../shared/protocol/api.ts';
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
  ['an unknown kind', { ...good(), kind: 'teleport' }, 'unknown_kind'],
  ['a kind that every object has', { ...good(), kind: 'constructor' }, 'unknown_kind'],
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
  ["another site's operator", { ...good(), operatorId: other.a.id }, 'unknown_operator'],
  ["another site's checklist", good({}, newRound(other.checklist)), 'unknown_checklist'],
  ["another site's check", good({ checkId: other.checkIds[0] }), 'unknown_check'],
  [
    'a version that was published again',
    good({}, { ...newRound(plant.checklist), checklistDigest: 'lost' }),
    'unknown_checklist',
  ],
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
