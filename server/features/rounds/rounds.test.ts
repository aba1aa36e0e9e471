import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import { startOutage } from '../../../shared/outages/api.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import {
  getOversight,
  getRound,
  listRounds,
  listUnvouchedRounds,
} from '../../../shared/rounds/api.ts';
import { isUnanswered, linesOf } from '../../../shared/rounds/lines.ts';
import { reviewState } from '../../../shared/rounds/oversight.ts';
import { DAY_MS, MINUTE_MS } from '../../../shared/time.ts';
import { chillerPlantSample } from '../../app/sample/checklists.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();
const OK = { value: { status: 'ok' } } as const;

async function walk() {
  const plant = await server.plant();
  const round = newRound(plant.checklist);
  const supervise = (kind: string, body: object) =>
    plant.console.call(submitRequests, {
      body: { requests: [newRequest(null, kind, { round, ...body })] },
    });
  return { ...plant, round, supervise, tablet: await plant.enrol() };
}

test('work without a PIN is listed until it is vouched for, and again if more arrives', async () => {
  const { console, a, b, round, checkIds, checklist, tablet, supervise } = await walk();
  const withoutPin = (operatorId: string, checkId: string) => ({
    ...newConfirm(operatorId, round, checkId, OK),
    unverified: true,
  });
  const listed = async () =>
    (await console.call(listUnvouchedRounds)).items.map(({ oversight }) =>
      oversight.unvouched.map(({ name }) => name),
    );

  await tablet.sync(
    newConfirm(a.id, newRound(checklist), checkIds[0], OK),
    withoutPin(a.id, checkIds[0]),
    withoutPin(a.id, checkIds[1]),
    withoutPin(b.id, checkIds[1]),
  );
  expect(await listed()).toEqual([[a.name, b.name]]);
  await supervise('vouch', { operatorId: a.id });
  expect(await listed()).toEqual([[b.name]]);
  await supervise('vouch', { operatorId: b.id });
  expect(await listed()).toEqual([]);
  await tablet.sync(withoutPin(a.id, checkIds[2]));
  expect(await listed()).toEqual([[a.name]]);
});

test('a sign-off covers only what the supervisor saw', async () => {
  const { console, a, round, checkIds, tablet, supervise } = await walk();
  const oversight = () => console.call(getOversight, { params: { roundId: round.id } });
  const state = async () => reviewState(await oversight());

  await tablet.sync(newConfirm(a.id, round, checkIds[0], OK));
  const seen = await oversight();
  expect(reviewState(seen)).toBe('unreviewed');
  await tablet.sync(newConfirm(a.id, round, checkIds[1], OK));
  await supervise('review', { throughSeq: seen.changedSeq });
  expect(await state()).toBe('amended');

  await supervise('review', { throughSeq: 1_000_000 });
  await supervise('vouch', { operatorId: a.id });
  expect(await state()).toBe('signed_off');
  await tablet.sync(newRequest(a.id, 'sign', { round, finishes: true }));
  expect(await state()).toBe('amended');
});

test('rounds are listed by when they were walked, and paging skips none that share a time', async () => {
  const { console, a, checklist, checkIds, tablet } = await walk();
  const nowMs = Date.now();
  const confirms = [0, 3, 1, 1, 1].map((minutesAgo) => {
    const round = newRound(checklist);
    const confirm = newConfirm(a.id, round, checkIds[0], OK);
    return { id: round.id, request: { ...confirm, createdAtMs: nowMs - minutesAgo * MINUTE_MS } };
  });
  await tablet.sync(...confirms.map(({ request }) => request));

  let page = await console.call(listRounds, { query: { limit: 2 } });
  const listed = [...page.items];
  while (page.next) {
    page = await console.call(listRounds, { query: { limit: 2, before: page.next } });
    listed.push(...page.items);
  }
  expect(listed.map(({ id }) => id)).toEqual([0, 4, 3, 2, 1].map((index) => confirms[index]?.id));
});

test('a round is not short of checks that did not apply, were out of service or came later', async () => {
  const { console, a, tablet, publish } = await walk();
  const first = await publish(chillerPlantSample(randomUUID));
  const [state = '', , , leaks] = checksOf(first).map(({ id }) => id);
  for (const { id: sectionId } of first.sections.slice(1)) {
    const body = {
      checklistId: first.id,
      sectionId,
      reason: 'Overhaul',
      untilMs: Date.now() + DAY_MS,
    };
    await console.call(startOutage, { body });
  }
  const status = (label: string) => ({ id: randomUUID(), kind: 'status' as const, label });
  const [fan, belt] = [status('Fan'), status('Belt')];
  const sections = [...first.sections, { id: randomUUID(), title: 'Roof', checks: [fan, belt] }];
  await publish({ title: first.title, sections }, first.id, 1);

  const round = newRound(first);
  await tablet.sync(
    newConfirm(a.id, round, state, { value: { choice: 'Standby' } }),
    newConfirm(a.id, { ...round, checklistVersion: 2 }, fan.id, OK),
  );
  expect((await console.call(listRounds)).items).toMatchObject([{ answered: 2, checkCount: 3 }]);
  const record = await console.call(getRound, { params: { roundId: round.id } });
  const lines = linesOf(record).flat();
  expect(lines).toHaveLength(checksOf({ sections }).length);
  expect(lines.filter(isUnanswered).map(({ check }) => check.id)).toEqual([leaks]);
});
