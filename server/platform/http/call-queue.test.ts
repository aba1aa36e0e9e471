import { expect, test, vi } from 'vitest';
import { pathOf } from '../../../shared/api/endpoint.ts';
import { sync } from '../../../shared/protocol/api.ts';
import { getRound, listRounds } from '../../../shared/rounds/api.ts';
import { newConfirm, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { CALLS_IN_A_LANE } from './call-queue.ts';

const server = await testServer();

test("a site's tablets wait their turn, its console does not, and one that hung up costs nothing", async () => {
  const plant = await server.plant();
  const tablet = await plant.enrol();
  const round = newRound(plant.checklist);
  const [patient, impatient] = plant.checkIds.map((checkId) =>
    newConfirm(plant.a.id, round, checkId, { value: { status: 'ok' } }),
  );
  let release = () => {};
  const busy = new Promise<void>((resolve) => (release = resolve));
  for (let n = 0; n < CALLS_IN_A_LANE; n++)
    server.deps.queueCall(new AbortController().signal, () => busy, `tablets of ${plant.site.id}`);

  const queued = vi.spyOn(server.deps, 'queueCall');
  const connection = new AbortController();
  const calls = [
    tablet.sync(patient),
    tablet.fetch(pathOf(sync.path), {
      method: 'POST',
      headers: tablet.headers,
      body: JSON.stringify({ cursor: null, requests: [impatient] }),
      signal: connection.signal,
    }),
  ];
  await expect.poll(() => queued.mock.calls.length).toBe(2);
  expect((await plant.console.call(listRounds)).items).toEqual([]);

  connection.abort();
  release();
  await Promise.all(calls);
  const { answers } = await plant.console.call(getRound, { params: { roundId: round.id } });
  expect(answers.map(({ checkId }) => checkId)).toEqual([plant.checkIds[0]]);
});
