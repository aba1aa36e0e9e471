import { randomUUID } from 'node:crypto';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { exportAnswers, exportLogSheet, exportRound } from '../../../shared/records/api.ts';
import { getTrend } from '../../../shared/trends/api.ts';
import { newConfirm, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { bufferOf, pdfText } from './testing/files.ts';

const server = await testServer();
const nowMs = Date.parse('2026-03-01T12:00Z');
server.clock.nowMs = nowMs;

test('every record marks a critical answer by shape and word, and no other', async () => {
  const { publish, enrol, console: api, a } = await server.plant();
  const limits = { kind: 'reading', normal: { min: 10 }, critical: { min: 9 } };
  const checks = [
    { id: randomUUID(), label: 'Drum', ...limits },
    { id: randomUUID(), label: 'Feed', ...limits },
    { id: randomUUID(), label: 'Cut-out', kind: 'status', severity: 'critical' },
  ];
  const sections = [{ id: randomUUID(), title: 'Boiler', checks }];
  const checklist = await publish({ title: 'Daily', sections });
  const round = newRound(checklist);
  const values = [{ reading: 8 }, { reading: 9.5 }, { status: 'fail' }];
  await (await enrol()).sync(
    ...checks.map(({ id }, at) => ({
      ...newConfirm(a.id, round, id, { value: values[at] }),
      createdAtMs: nowMs,
    })),
  );
  const query = { from: '2026-03-01', to: '2026-03-01' };
  const params = { checklistId: checklist.id, checkId: checks[0].id, roundId: round.id };

  const pdf = await pdfText(await bufferOf(api.call(exportRound, { params, query: {} })));
  expect(pdf).toMatch(
    /Critical < 9 ◆ 8 Too low Critical .* ▼ 9.5 Too low (?!Critical).*◆ Fail Critical/,
  );

  const sheet = await readSheet(await bufferOf(api.call(exportLogSheet, { params, query })));
  expect(sheet).toContainEqual(['Boiler', 'Drum', null, '≥ 10\nCritical < 9', 8]);
  expect(sheet).toContainEqual([
    'Boiler',
    'Cut-out',
    null,
    'Critical if abnormal',
    'Fail ◆ Critical',
  ]);

  const csv = String(await bufferOf(api.call(exportAnswers, { query })));
  const lastFields = csv
    .trim()
    .split('\r\n')
    .map((line) => line.split(',').at(-3));
  expect(lastFields).toEqual(['Critical', 'Critical', '', 'Critical']);

  const trend = await api.call(getTrend, { params, query: { fromMs: nowMs - 1, toMs: nowMs + 1 } });
  expect(trend).toMatchObject({ points: [{ critical: true }], limits: [{ critical: { min: 9 } }] });
});
