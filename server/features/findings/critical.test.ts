import { randomUUID } from 'node:crypto';
import { and, eq, inArray } from 'drizzle-orm';
import { expect, test } from 'vitest';
import {
  getRaisedFindings,
  listFindingEntries,
  listFindings,
} from '../../../shared/findings/api.ts';
import { type Correction, criticalIn, findingRef } from '../../../shared/findings/finding.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { log } from '../../core/log/tables.ts';
import { uncorrectFindings } from '../../hosting/upgrade/uncorrect-findings.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { faultsIn } from '../../testing/faults.ts';
import { testServer } from '../../testing/server.ts';
import { findings } from './tables.ts';

const server = await testServer();
const PH = { kind: 'reading', normal: { min: 10.5, max: 12 }, critical: { min: 9 } };

async function boilerWith(fields: object, ofSection: object = {}, ofChecklist: object = {}) {
  const plant = await server.plant();
  const check = { id: randomUUID(), label: 'Water', ...fields };
  const sections = [{ id: randomUUID(), title: 'Boiler', checks: [check], ...ofSection }];
  const checklist = await plant.publish({ title: 'Daily', sections, ...ofChecklist });
  const tablet = await plant.enrol();
  const finding = async () => (await plant.console.call(listFindings, { query: {} })).items[0];
  return {
    finding,
    report: (title: string) =>
      tablet.sync(newRequest(plant.a.id, 'finding.report', { title, severity: 'high' })),
    pressing: async () => (await plant.console.call(getRaisedFindings)).pressing,
    faults: () => faultsIn(server.deps.db, plant.site.id),
    async lastEntry() {
      const params = { findingId: (await finding()).id };
      return (await plant.console.call(listFindingEntries, { params, query: {} })).items[0]?.entry;
    },
    async answer(value: object | null, over?: { requestId: string; round: object }) {
      const round = over?.round ?? newRound(checklist);
      const seen = over ? [over.requestId] : [];
      const confirm = newConfirm(plant.a.id, round, check.id, { value, seen });
      await tablet.sync(confirm);
      return { ...confirm, round };
    },
    /** Gives the function that sends it. */
    offline(value: object) {
      const confirm = newConfirm(plant.a.id, newRound(checklist), check.id, { value });
      return () => tablet.sync(confirm);
    },
    async close() {
      const body = { finding: findingRef(await finding()), note: 'Dosed' };
      const requests = [newRequest(null, 'finding.close', body, server.deps.now())];
      await plant.console.call(submitRequests, { body: { requests } });
    },
    async rate(severity: string) {
      const body = { finding: findingRef(await finding()), severity };
      const requests = [newRequest(null, 'finding.rate', body)];
      await plant.console.call(submitRequests, { body: { requests } });
    },
    async told() {
      const types = inArray(log.type, ['finding.opened', 'finding.worsened']);
      const events = await server.deps.db
        .select()
        .from(log)
        .where(and(eq(log.siteId, plant.site.id), types))
        .orderBy(log.seq);
      return events.map(({ data }) => JSON.parse(data)).map((n) => `${n.cause} ${n.severity}`);
    },
  };
}

test('S7 a critical answer raises an open Medium finding, and each one is told', async () => {
  const { answer, told } = await boilerWith(PH);
  for (const reading of [9, 8.9, 9.1, 11, 8.9]) await answer({ reading });
  expect(await told()).toEqual(['opened medium', 'severity high', 'reading high']);
});

test('a critical finding is listed ahead of later High ones', async () => {
  const { answer, report, pressing } = await boilerWith(PH);
  await answer({ reading: 8 });
  for (const title of 'ABCDE') await report(title);
  expect((await pressing()).map(({ title }) => title)).toEqual(['Water', 'A', 'B', 'C', 'D']);
});

test('S7 a critical answer that was on its way when its finding was closed is told all the same', async () => {
  const { answer, offline, close, told } = await boilerWith(PH);
  await answer({ reading: 10 });
  const [mild, critical] = [offline({ reading: 10.1 }), offline({ reading: 8 })];
  server.clock.nowMs = Date.now() + 3_600_000;
  await close();
  await mild();
  expect(await told()).toEqual(['opened medium']);
  await critical();
  server.clock.nowMs = undefined;
  expect(await told()).toEqual(['opened medium', 'severity high']);
});

test('S7 a critical slip that was corrected leaves no instruction standing', async () => {
  const { answer, told, finding } = await boilerWith(PH);
  await answer({ reading: 11 }, await answer({ reading: 1.1 }));
  expect(criticalIn(await finding())).toBeUndefined();
  await answer({ reading: 8 });
  expect(await told()).toEqual(['opened high', 'reading high']);
});

test('S7 a retest that is still abnormal puts nothing right', async () => {
  const { answer, finding, lastEntry, faults } = await boilerWith({ ...PH, callNumber: '111' });
  let last = await answer({ reading: 8.2 });
  for (const reading of [8.6, 7.9, 10]) {
    last = await answer({ reading }, last);
    expect((await finding()).corrected).toBeUndefined();
    expect(criticalIn(await finding())?.callNumber).toBe(reading < 9 ? '111' : undefined);
  }
  expect(await lastEntry()).toMatchObject({ to: { reading: 10 }, leaves: 'abnormal' });
  await answer({ reading: 11 }, last);
  expect((await finding()).corrected).toMatchObject({ from: { reading: 10 }, to: { reading: 11 } });
  expect(await faults()).toEqual([]);
});

test.each([{ unavailable: 'not_running' }, { unavailable: 'cannot_read' }, null])(
  'S7 a critical reading stands after %j, until a normal one is given in its round',
  async (value) => {
    const { answer, finding, lastEntry, faults } = await boilerWith(PH);
    const gap = await answer(value, await answer({ reading: 8 }));
    expect(await lastEntry()).toMatchObject({ to: value, leaves: 'unobserved' });
    // The same steps in another round say nothing of this one.
    await answer({ reading: 11 }, await answer(value, await answer({ reading: 11 })));
    expect(criticalIn(await finding())).toBeDefined();

    await answer({ reading: 11 }, gap);
    expect((await finding()).corrected).toMatchObject({
      from: { reading: 8 },
      to: { reading: 11 },
    });
    expect(await faults()).toEqual([]);
  },
);

test('S7 a finding that 0.1.0 marked keeps the mark only if a normal answer made it', async () => {
  const marks = [];
  for (const to of [{ reading: 8.6 }, { unavailable: 'not_running' }, null, { reading: 11 }]) {
    const { answer, finding, lastEntry } = await boilerWith(PH);
    await answer(to, await answer({ reading: 8 }));
    const asStored = { ...(await finding()), corrected: (await lastEntry()) as Correction };
    const { db } = server.deps;
    await db.update(findings).set({ finding: asStored }).where(eq(findings.id, asStored.id));
    await uncorrectFindings(db);
    marks.push(!!(await finding()).corrected);
  }
  expect(marks).toEqual([false, false, false, true]);
});

test("a supervisor's lower severity stands against the same answer with a note, but not a new one", async () => {
  const { answer, rate, finding } = await boilerWith(PH);
  const first = await answer({ reading: 8 });
  await rate('low');
  await answer({ reading: 8 }, first);
  await answer({ reading: 10 });
  expect((await finding()).severity).toBe('low');
  await answer({ reading: 8 });
  expect((await finding()).severity).toBe('high');
});

test.each([
  [{ kind: 'status' }, { status: 'fail' }, 'medium', false],
  [{ kind: 'status', severity: 'low' }, { status: 'fail' }, 'low', false],
  [{ kind: 'status', severity: 'high' }, { status: 'fail' }, 'high', false],
  [{ kind: 'status', severity: 'critical' }, { status: 'fail' }, 'high', true],
  [
    { kind: 'choice', options: ['Seen', 'Empty'], expected: ['Seen'], severity: 'critical' },
    { choice: 'Empty' },
    'high',
    true,
  ],
  [{ kind: 'reading', critical: { max: 95 } }, { reading: 96 }, 'high', true],
])('%j answered %j opens a %s finding', async (fields, value, severity, isCritical) => {
  const boiler = await boilerWith(fields);
  await boiler.answer(value);
  const finding = await boiler.finding();
  expect([finding.severity, !!criticalIn(finding)]).toEqual([severity, isCritical]);
});

test("a finding keeps the nearest instruction and the nearest number, and no other's translation", async () => {
  const { answer, finding } = await boilerWith(
    { ...PH, callNumber: '111' },
    { criticalInstruction: 'Blow down.', callNumber: '222' },
    { secondLanguage: 'es', criticalInstruction: 'Leave.', secondCriticalInstruction: 'Salga.' },
  );
  await answer({ reading: 8 });
  expect(criticalIn(await finding())).toEqual({
    criticalInstruction: 'Blow down.',
    callNumber: '111',
    limits: { min: 9 },
  });
});
