import { randomUUID } from 'node:crypto';
import { and, eq, inArray } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { listFindings } from '../../../shared/findings/api.ts';
import { criticalIn, findingRef } from '../../../shared/findings/finding.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { log } from '../../core/log/tables.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';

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
    async answer(value: object, over?: { requestId: string; round: object }) {
      const round = over?.round ?? newRound(checklist);
      const seen = over ? [over.requestId] : [];
      const confirm = newConfirm(plant.a.id, round, check.id, { value, seen });
      await tablet.sync(confirm);
      return { ...confirm, round };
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

test('S7 a critical slip that was corrected leaves no instruction standing', async () => {
  const { answer, told, finding } = await boilerWith(PH);
  await answer({ reading: 11 }, await answer({ reading: 1.1 }));
  expect(criticalIn(await finding())).toBeUndefined();
  await answer({ reading: 8 });
  expect(await told()).toEqual(['opened high', 'reading high']);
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
