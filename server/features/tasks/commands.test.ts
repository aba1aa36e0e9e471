import { randomUUID } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { afterEach, expect, test } from 'vitest';
import { revokeDevice } from '../../../shared/devices/api.ts';
import { canonicalJson } from '../../../shared/hash.ts';
import { commandSchema } from '../../../shared/tasks/command.ts';
import { LEASE_MS } from '../../../shared/tasks/task.ts';
import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { testServer } from '../../testing/server.ts';
import { changeOperator } from '../operators/operators.ts';
import { deliveredStory, holderOf, openStory, verdictOf, waitingStory } from './testing/story.ts';

const server = await testServer();
const plant = await server.plant();
const twenty = <T>(make: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: 20 }, (_, index) => make(index)));
afterEach(() => {
  server.clock.nowMs = undefined;
});

type Story = Awaited<ReturnType<typeof deliveredStory>>;
const withClaim = ({ tablet, taskId, holder }: Story, wrong: object) =>
  holderOf(tablet, taskId, plant.a.id, { ...holder.claim, ...wrong });

const WRONG: [string, string, (story: Story) => Promise<Story['holder'] | undefined>][] = [
  [
    'task',
    '404 not_found',
    async ({ tablet, holder }) => holderOf(tablet, randomUUID(), plant.a.id, holder.claim),
  ],
  [
    'tablet',
    '409 task_held',
    async ({ taskId, holder }) => holderOf(await plant.enrol(), taskId, plant.a.id, holder.claim),
  ],
  [
    'site',
    '404 not_found',
    async ({ taskId, holder }) =>
      holderOf(await (await server.plant()).enrol(), taskId, plant.a.id, holder.claim),
  ],
  ['execution', '409 task_held', async (story) => withClaim(story, { execution_id: randomUUID() })],
  ['generation', '409 claim_lapsed', async (story) => withClaim(story, { claim_generation: 2 })],
  ['token', '409 claim_lapsed', async (story) => withClaim(story, { claim_token: 'another' })],
  ['missing token', '400 invalid', async (story) => withClaim(story, { claim_token: '' })],
  [
    'lease',
    '409 claim_lapsed',
    async () => void Object.assign(server.clock, { nowMs: Date.now() + LEASE_MS }),
  ],
  [
    'cancellation',
    '409 task_cancelled',
    async ({ decide }) => void (await decide({ kind: 'cancel', note: 'Found one' })),
  ],
  [
    'operator on the same tablet',
    '409 task_held',
    async ({ decide, claim, tablet }) => {
      await decide({ kind: 'release', reauthorise: true });
      await claim(tablet, plant.b.id);
      return undefined;
    },
  ],
  [
    'revocation',
    '401 unknown_tablet',
    async ({ tablet: { deviceId } }) =>
      void (await plant.console.call(revokeDevice, { params: { deviceId } })),
  ],
];

test.each(WRONG)(
  'C2 C6 C9 a pull and an ACK are refused for their %s',
  async (_, refusal, spoil) => {
    const story = await deliveredStory(server, plant);
    const holder = (await spoil(story)) ?? story.holder;
    expect(await verdictOf(holder.pull())).toBe(refusal);
    expect(await verdictOf(holder.ack(story.command))).toBe(refusal);
    expect((await story.detail()).authorisations.at(-1)).toMatchObject({
      status: 'DELIVERED',
      deliveries: 1,
    });
  },
);

test('C2 they are refused for a disabled operator, a wrong state and a wrong device_id', async () => {
  const story = await deliveredStory(server);
  const { holder, command } = story;
  expect(await verdictOf(holder.pull(randomUUID()))).toBe('409 task_held');
  await writeSite(server.deps, story.plant.site.id, SYSTEM, (write) =>
    changeOperator(write, story.plant.a.id, { disabled: true }),
  );
  expect(await verdictOf(holder.pull())).toBe('409 operator_disabled');
  expect(await verdictOf(holder.ack(command))).toBe('409 operator_disabled');
  expect((await story.detail()).claim?.state).toBe('disabled');

  const choosing = await (await openStory(server, plant)).claim();
  expect(await verdictOf(choosing.pull())).toBe('409 task_moved_on');
  expect(await verdictOf(choosing.ack(command))).toBe('409 task_moved_on');
});

test('C3 C4 twenty pulls at once give one command, one hash and one delivered event', async () => {
  const { holder, authorise, detail, events, candidates, taskId } = await waitingStory(
    server,
    plant,
  );
  expect(await verdictOf(holder.pull())).toBe('204');
  await authorise();
  expect((await detail()).authorisations).toMatchObject([{ status: 'PENDING_DELIVERY' }]);

  const pulled = await twenty(holder.command);
  expect(new Set(pulled.map(canonicalJson)).size).toBe(1);
  const { command_sha256, authorization_status, ...content } = commandSchema.parse(pulled[0]);
  expect(command_sha256).toBe(sha256Sync(canonicalJson(content)));
  expect(authorization_status).toBe('DELIVERED');
  expect(content).toMatchObject({
    ...{ task_id: taskId, original_sku: 'B-42', quantity: 3, authorization_version: 1 },
    candidate: {
      candidate_key: candidates[1].key,
      observed_ordinal: 2,
      card_signature: sha256Sync('{"price":"¥38.00","title":"Cogged belt"}'),
      detail_signature: sha256Sync('{"price":"¥38.00","sku":"B-42","title":"Cogged belt"}'),
      detail_evidence_sha256: candidates[1].partPhoto,
      specification_evidence_sha256: candidates[1].labelPhoto,
    },
  });
  expect(await events('ORDER_AUTHORIZATION_DELIVERED')).toHaveLength(1);
  expect((await detail()).authorisations).toMatchObject([{ deliveries: 20 }]);
});

test('C3 C6 twenty ACKs at once give one result and one event, and the command can still be pulled', async () => {
  const { holder, command, events } = await deliveredStory(server, plant);
  const results = await twenty(async (index) =>
    (await holder.ack(command, `${command.id}/${index % 2}`)).text(),
  );
  expect(new Set(results).size).toBe(1);
  expect(JSON.parse(results[0] ?? '')).toMatchObject({ authorization_status: 'ACKNOWLEDGED' });
  expect(await events('ORDER_AUTHORIZATION_ACKNOWLEDGED')).toHaveLength(1);
  expect(await holder.command()).toEqual({ ...command, authorization_status: 'ACKNOWLEDGED' });
});

test('C3 two supervisors authorising at once give one command', async () => {
  const { authorise, detail, candidates, events, taskId } = await waitingStory(server, plant);
  const { revision } = (await detail()).task;
  const verdicts = await Promise.all(candidates.map(({ key }) => authorise(revision, key)));
  expect(verdicts.toSorted()).toEqual(['200', '409 stale']);
  expect(await authorise()).toBe('409 task_moved_on');
  expect((await detail()).authorisations).toHaveLength(1);
  expect((await events('task.authorised')).map(({ data }) => JSON.parse(data))).toMatchObject([
    {
      taskId,
      title: candidates[verdicts.indexOf('200')]?.title,
      sku: 'B-42',
      quantity: 3,
      price: '¥38.00',
      findingTitle: 'Fan belt is frayed',
    },
  ]);
});

test("C6 a wrong hash, an undelivered command and another command's key are each a 409", async () => {
  const first = await deliveredStory(server, plant);
  const wrongHash = { ...first.command, command_sha256: sha256Sync('other') };
  expect(await verdictOf(first.holder.ack(wrongHash))).toBe('409 wrong_command');
  expect(await verdictOf(first.holder.ack(first.command, 'one key'))).toBe('200');

  const second = await waitingStory(server, plant);
  await second.authorise();
  const id = (await second.detail()).authorisations[0]?.id ?? '';
  expect(await verdictOf(second.holder.ack({ ...wrongHash, id }))).toBe('409 wrong_command');
  const command = await second.holder.command();
  expect(await verdictOf(second.holder.ack(command, 'one key'))).toBe('409 key_reused');
  expect(await second.events('ORDER_AUTHORIZATION_ACKNOWLEDGED')).toEqual([]);
});

test('C6 an ACK replayed from its key alone: a new generation may repeat it, a withdrawn command may not', async () => {
  const { holder, command, claim, decide } = await deliveredStory(server, plant);
  const result = await (await holder.ack(command)).json();
  const resumed = await claim();
  expect(await (await resumed.ack(command)).json()).toEqual(result);
  await decide({ kind: 'release', reauthorise: true });
  expect(await verdictOf(resumed.ack(command))).toBe('409 task_held');
  expect(await verdictOf((await claim()).ack(command))).toBe('409 wrong_command');
});

test('no delete or downgrade drops a delivery, an ACK or their events', async () => {
  const { holder, command, detail } = await deliveredStory(server, plant);
  await holder.ack(command);
  const before = await detail();
  const changes = [
    ...['acknowledged_at_ms = null', 'delivered_at_ms = null', 'deliveries = 0', 'sha256 = null'],
    ...['execution_id = null', `snapshot = snapshot || '{"quantity": 9}'`],
  ];
  for (const statement of [
    ...changes.map((change) => `update commands set ${change} where id = '${command.id}'`),
    ...['commands', 'ack_keys', 'log'].flatMap((table) => [
      `delete from ${table}`,
      `truncate ${table}`,
    ]),
    "update ack_keys set key = key || '!'",
  ]) {
    const error = await server.deps.db.execute(sql.raw(statement)).catch((thrown) => thrown.cause);
    expect(error.message, statement).toMatch(/permanent record/);
  }
  expect(await detail()).toEqual(before);
});

test('the API description has the headers and the 204', async () => {
  const { paths } = await (await server.fetch('/api/v1/openapi.json')).json();
  const ack = paths['/api/v1/tasks/{task_id}/commands/{command_id}/ack'].post;
  expect(ack.parameters.filter((each: { in: string }) => each.in === 'header')).toMatchObject([
    { name: 'x-claim-token', required: true },
    { name: 'idempotency-key', required: true },
  ]);
  expect(paths['/api/v1/tasks/{task_id}/commands/next'].post.responses).toHaveProperty('204');
});
