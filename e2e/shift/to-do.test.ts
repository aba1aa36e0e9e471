import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { found } from '../../server/core/api/route.ts';
import { waitingStory } from '../../server/features/tasks/testing/story.ts';
import { newRequest } from '../../server/testing/client.ts';
import { testServer } from '../../server/testing/server.ts';
import { findingAsSeen } from '../../shared/findings/finding.ts';
import { submitRequests } from '../../shared/protocol/api.ts';
import { putSchedule } from '../../shared/schedules/api.ts';
import { DAY_MS, HOUR_MS, wallClock } from '../../shared/time.ts';
import { markRepliesRead } from '../../web/tablet/findings/read-replies.ts';
import { shortList, toDoOf } from '../../web/tablet/home/to-do.ts';
import { groupWindows } from '../../web/tablet/windows/groups.ts';
import type { Mirror } from '../../web/view/mirror.ts';
import { shiftAt } from './shift.ts';

const server = await testServer();

function toDo(tablet: { screen(): Mirror }, operator: { id: string }, nowMs = Date.now()) {
  const mirror = tablet.screen();
  return toDoOf(mirror, operator.id, groupWindows(mirror, operator.id, nowMs), nowMs);
}
const reasons = (list: ReturnType<typeof toDo>) => list.map(({ need }) => need.reason);

async function withRoundDue() {
  const shift = await shiftAt(server);
  const { plant, ana } = shift;
  const repeat = { kind: 'daily', time: wallClock(Date.now() - HOUR_MS, 'UTC').time } as const;
  const plan = { name: 'Daily', repeat, graceMinutes: 0 };
  await plant.console.call(putSchedule, {
    params: { scheduleId: randomUUID() },
    body: { basedOn: 0, checklistId: plant.checklist.id, status: 'active', plan },
  });
  await ana.drain();
  return shift;
}

test('with no signal, the home screen has what needs its operator, worst first', async () => {
  const { ana, plant, give, takeOver } = await withRoundDue();
  await ana.type('Stack', 451);
  await ana.type('Level', 95);
  await give();
  // The Medium finding is left to a supervisor, and nobody acknowledges their own handover.
  const work = ['round_due', 'round_unfinished'];
  expect(reasons(toDo(ana, plant.a))).toEqual(['finding_new', ...work]);
  expect(reasons(toDo(ana, plant.b))).toEqual(['finding_new', 'handover_waiting', ...work]);
  await takeOver();
  expect(reasons(toDo(ana, plant.b))).toEqual(['finding_new', ...work]);
});

test('a finding leaves once a supervisor has seen it', async () => {
  const { ana, plant, findings } = await shiftAt(server);
  await ana.type('Level', 95);
  await ana.drain();
  expect(reasons(toDo(ana, plant.a))).toContain('finding_new');
  const requests = (await findings()).map((finding) =>
    newRequest(null, 'finding.acknowledge', findingAsSeen(finding)),
  );
  await plant.console.call(submitRequests, { body: { requests } });
  await ana.drain();
  expect(reasons(toDo(ana, plant.a))).toEqual(['round_unfinished']);
});

test('many findings do not push the due round off the short list', async () => {
  const { ana, asAna, plant } = await withRoundDue();
  for (const title of 'ABCDEF')
    await ana.record(asAna, [{ kind: 'finding.report', body: { title, severity: 'high' } }]);
  const all = toDo(ana, plant.a);
  expect(all).toHaveLength(7);
  expect(reasons(shortList(all))).toEqual(['finding_new', 'finding_new', 'round_due']);
});

test('a conflict is for the operators and the tablets that had a part in it', async () => {
  const { ana, ben, plant, round, id } = await shiftAt(server);
  const other = await plant.enrol();
  const body = { round, checkId: id('Steam'), value: { reading: 90 }, seen: [] };
  await other.sync(newRequest(plant.a.id, 'confirm', body));
  await ana.type('Steam', 100);
  await ana.drain();
  await ben.drain();
  const has = (...where: Parameters<typeof toDo>) => reasons(toDo(...where)).includes('conflict');
  expect([has(ana, plant.b), has(ben, plant.a), has(ben, plant.b)]).toEqual([true, true, false]);
});

test('an order is for whoever is on shift, and its cancelling for the one who asked', async () => {
  const { ben, plant } = await shiftAt(server);
  const story = await waitingStory(server, plant);
  await story.authorise();
  await ben.drain();
  expect(reasons(toDo(ben, plant.b))).toEqual(['task_undelivered']);
  await story.decide({ kind: 'cancel', note: 'In stores' });
  await ben.drain();
  expect([toDo(ben, plant.a), toDo(ben, plant.b)].map(reasons)).toEqual([['task_unread'], []]);
});

test('what comes back about a finding waits for each operator to read it', async () => {
  const { ana, asAna, plant, findings, sheet, give, takeOver } = await shiftAt(server);
  const current = async () => found((await findings())[0]);
  async function supervise(kind: string, note: string) {
    const requests = [newRequest(null, kind, { ...findingAsSeen(await current()), note })];
    await plant.console.call(submitRequests, { body: { requests } });
  }
  const replies = (aheadMs = 0) =>
    [plant.a, plant.b].map((operator) =>
      reasons(toDo(ana, operator, Date.now() + aheadMs).filter(({ kind }) => kind === 'reply')),
    );
  await ana.type('Steam', 148);
  await ana.drain();
  const old = findingAsSeen(await current());
  await supervise('finding.comment', 'Shut valve V12');
  await ana.record(asAna, [{ kind: 'finding.close', body: { ...old, note: 'Looks fine' } }]);
  await ana.drain();
  expect(replies()).toEqual([['finding_kept_open'], ['finding_answered']]);
  expect(replies(2 * DAY_MS)).toEqual([['finding_kept_open'], []]);
  expect(replies(4 * DAY_MS)).toEqual([[], []]);
  expect(sheet().findings.items).toMatchObject([{ word: { text: 'Shut valve V12' } }]);

  await markRepliesRead(ana.store, ana.screen(), plant.a.id, await current());
  await ana.drain();
  expect(replies()).toEqual([[], ['finding_answered']]);

  await supervise('finding.close', 'Valve changed');
  await ana.drain();
  expect(replies()).toEqual([['finding_done'], []]);
  expect(sheet().closed?.items).toMatchObject([{ title: 'Steam', text: 'Valve changed' }]);
  await ana.type('Steam', 150);
  expect(sheet().findings.items).toMatchObject([{ repeat: true }]);
  await give();
  await takeOver();
  await ana.drain();
  expect(sheet().closed).toBeUndefined();
});
