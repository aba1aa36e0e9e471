import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { scheduledRoundId } from '../../../shared/answers/round-ref.ts';
import { getInbox } from '../../../shared/inbox/api.ts';
import { seeing, toSign, worstRoundsFirst } from '../../../shared/inbox/sign-off.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { getRound } from '../../../shared/rounds/api.ts';
import { putSchedule } from '../../../shared/schedules/api.ts';
import { HOUR_MS } from '../../../shared/time.ts';
import type { WindowState } from '../../../shared/windows/window.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { missedRoundsWork } from '../windows/missed.ts';

const server = await testServer();
const OK = { status: 'ok' } as const;
const opensAtMs = Date.parse('2026-06-01T00:00Z');

async function lateRound() {
  server.clock.nowMs = opensAtMs;
  const { console, checklist, checkIds, enrol, a } = await server.plant();
  const tablet = await enrol();
  const scheduleId = randomUUID();
  const repeat = { kind: 'hours', everyHours: 4, time: '00:00' } as const;
  const plan = { name: 'Four-hourly', repeat, dueMinutes: 120, graceMinutes: 60 };
  await console.call(putSchedule, {
    params: { scheduleId },
    body: { basedOn: 0, checklistId: checklist.id, plan, status: 'active' },
  });
  const window = { scheduleId, opensAtMs };
  const round = { ...newRound(checklist), id: scheduledRoundId(window), window };
  const sectionId = checklist.sections[0]?.id;
  server.clock.nowMs = opensAtMs + 3 * HOUR_MS;
  const requests = [
    ...checkIds.map((id, at) =>
      newConfirm(a.id, round, id, { value: OK, note: at ? undefined : 'Smell' }),
    ),
    newRequest(a.id, 'comment', { round, sectionId, text: 'Noisy' }),
    newRequest(a.id, 'sign', { round, finishes: true, note: 'Lift was out' }),
  ];
  await tablet.sync(...requests.map((each) => ({ ...each, createdAtMs: server.clock.nowMs })));

  return {
    comment: (text: string) => tablet.sync(newRequest(a.id, 'comment', { round, sectionId, text })),
    async inboxAt(hours: number) {
      server.clock.nowMs = opensAtMs + hours * HOUR_MS;
      await missedRoundsWork.run(server.deps, new AbortController().signal);
      const { items } = await console.call(getInbox, { query: {} });
      return items.map((item) => ('notice' in item ? item.notice.text : item.reason)).sort();
    },
    /** Opens the dialog, and gives its button. */
    async read() {
      const shown = toSign(await console.call(getRound, { params: { roundId: round.id } }), 'late');
      const review = { kind: 'review', body: { round, throughSeq: shown.oversight.changedSeq } };
      const requests = [review, ...seeing(shown)].map(({ kind, body }) =>
        newRequest(null, kind, body),
      );
      return () => console.call(submitRequests, { body: { requests } });
    },
  };
}

test('a sign-off takes what it showed out of the inbox, and leaves what came meanwhile', async () => {
  const { inboxAt, read, comment } = await lateRound();
  expect(await inboxAt(5.5)).toEqual(['Lift was out', 'Noisy', 'Smell', 'round_late']);
  const sign = await read();
  await comment('Smoke');
  await sign();
  expect(await inboxAt(5.5)).toEqual(['Smoke', 'round_amended']);
});

test('a late round that is signed off within its window does not reach the inbox afterwards', async () => {
  const { inboxAt, read } = await lateRound();
  await (await read())();
  expect(await inboxAt(5.5)).toEqual([]);
});

test('rounds to sign are worst first, and a check that could not be read is among what is seen', async () => {
  const { console, publish, enrol, a } = await server.plant();
  const check = {
    id: randomUUID(),
    kind: 'reading',
    label: 'Gas',
    normal: { max: 10 },
    critical: { max: 20 },
  } as const;
  const sections = [{ id: randomUUID(), title: 'Boiler', checks: [check] }];
  const [checklist, tablet] = [await publish({ title: 'Boilers', sections }), await enrol()];
  async function walked(reading: number, state: WindowState) {
    const round = newRound(checklist);
    await tablet.sync(newConfirm(a.id, round, check.id, { value: { reading } }));
    return toSign(await console.call(getRound, { params: { roundId: round.id } }), state);
  }
  const rounds = [
    await walked(5, 'done'),
    await walked(5, 'late'),
    await walked(11, 'done'),
    await walked(21, 'late'),
  ];
  expect(worstRoundsFirst(rounds).map(({ concerns }) => concerns)).toEqual([
    ['critical', 'late'],
    ['abnormal'],
    ['late'],
    [],
  ]);

  const round = newRound(checklist);
  const unread = newConfirm(a.id, round, check.id, { value: { unavailable: 'cannot_read' } });
  await tablet.sync(unread);
  const shown = toSign(await console.call(getRound, { params: { roundId: round.id } }));
  expect(shown.concerns).toEqual(['unread']);
  expect(seeing(shown)).toMatchObject([{ body: { noticeId: unread.requestId } }]);
});
