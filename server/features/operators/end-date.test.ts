import { expect, test } from 'vitest';
import { updateOperator } from '../../../shared/operators/api.ts';
import { getRound } from '../../../shared/rounds/api.ts';
import { newConfirm, newRound } from '../../testing/client.ts';
import { createPlant } from '../../testing/plant.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();

test('S9: work after an end date is taken and flagged, by when it was made at the site', async () => {
  server.clock.nowMs = Date.parse('2026-06-29T00:00Z');
  const { console, a, checklist, checkIds, enrol } = await createPlant(
    server.admin,
    'Asia/Shanghai',
  );
  const tablet = await enrol();
  await console.call(updateOperator, {
    params: { operatorId: a.id },
    body: { endDate: '2026-06-30' },
  });

  server.clock.nowMs = Date.parse('2026-07-03T00:00Z');
  const round = newRound(checklist);
  const made = (checkId: string, time: string) => ({
    ...newConfirm(a.id, round, checkId, { value: { status: 'ok' } }),
    createdAtMs: Date.parse(time),
  });
  await tablet.sync(
    made(checkIds[0], '2026-06-30T23:59+08:00'),
    made(checkIds[1], '2026-07-01T00:00+08:00'),
  );
  const { answers } = await console.call(getRound, { params: { roundId: round.id } });
  const flagsOf = (id: string) =>
    answers.find(({ checkId }) => checkId === id)?.standing.map(({ flags }) => flags);
  expect([flagsOf(checkIds[0]), flagsOf(checkIds[1])]).toEqual([
    [undefined],
    [['disabled_operator']],
  ]);
});
