import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { found } from '../../server/core/api/route.ts';
import { bufferOf, csvRows, pdfText } from '../../server/features/records/testing/files.ts';
import { newRound } from '../../server/testing/client.ts';
import { testServer } from '../../server/testing/server.ts';
import { checksOf } from '../../shared/checklists/checklist.ts';
import { startOutage } from '../../shared/outages/api.ts';
import { exportAnswers, exportLogSheet, exportRound } from '../../shared/records/api.ts';
import { listRounds } from '../../shared/rounds/api.ts';
import { linesOf } from '../../shared/rounds/lines.ts';
import { DAY_MS } from '../../shared/time.ts';
import { getTrend } from '../../shared/trends/api.ts';
import { lastOfPoint } from '../../web/tablet/equipment/machine.ts';
import { earlierReadings } from '../../web/tablet/rounds/earlier-readings.ts';
import { viewAssessment } from '../../web/view/assessment.ts';
import { viewRegister } from '../../web/view/register.ts';
import { viewRounds } from '../../web/view/rounds.ts';
import { boilerHouse } from './boiler.ts';

const server = await testServer();

test('a calculated reading and a relative limit are in every count and record', async () => {
  const { ana, ben, plant, checklist, round, id } = await boilerHouse(server);
  await ana.type('Flow', 85, { decimals: 1 });
  await ana.type('Flue', 190);
  await ana.drain();
  await ben.drain();
  await ben.type('Return', 60);
  const counts = { checkCount: 4, answered: 3, unanswered: 1, abnormal: 2 };
  const walked = found(viewRounds(ben.screen()).get(round.id));
  expect(viewAssessment(ben.screen(), walked)).toMatchObject(counts);
  const delta = found(checksOf(checklist)[2]);
  expect(earlierReadings(ben.screen(), newRound(checklist), delta)).toMatchObject([
    { reading: 25, decimals: 1, unit: 'K' },
  ]);
  for (const label of ['Delta T', 'Flue']) {
    const point = viewRegister(ben.screen()).pointOf({
      checklistId: checklist.id,
      checkId: id(label),
    });
    expect(lastOfPoint(ben.screen(), found(point))?.verdict.abnormal).toBe('high');
  }
  await ben.drain();

  const api = plant.console;
  expect((await api.call(listRounds, { query: {} })).items).toMatchObject([counts]);
  const [fromMs, toMs] = [Date.now() - DAY_MS, Date.now() + DAY_MS];
  const trend = async (label: string) => {
    const params = { checklistId: checklist.id, checkId: id(label) };
    return (await api.call(getTrend, { params, query: { fromMs, toMs } })).points;
  };
  expect(await trend('Delta T')).toMatchObject([
    { reading: 25, abnormal: 'high', byName: plant.b.name },
  ]);
  expect(await trend('Flue')).toMatchObject([
    { reading: 190, abnormal: 'high', normal: { max: 185 } },
  ]);

  const [from, to] = [fromMs, toMs].map((atMs) => new Date(atMs).toISOString().slice(0, 10));
  const query = { from, to };
  expect(csvRows(await bufferOf(api.call(exportAnswers, { query }))).slice(2)).toMatchObject([
    {
      Check: 'Delta T',
      Reading: '25.0',
      Abnormal: 'Too high',
      Flags: 'Calculated: [Flow] - [Return]',
    },
    { Check: 'Flue', Limits: '< 185', Abnormal: 'Too high' },
    { Check: 'Ratio', Reading: '3.4', Abnormal: '' },
  ]);
  const params = { checklistId: checklist.id, roundId: round.id };
  const sheet = await readSheet(await bufferOf(api.call(exportLogSheet, { params, query })));
  expect(sheet).toContainEqual([
    'Boiler',
    'Delta T = [Flow] - [Return]',
    'K',
    expect.stringContaining('5 – 20'),
    25,
  ]);
  expect(sheet).toContainEqual([
    'Boiler',
    'Flue',
    '°C',
    expect.stringContaining('< [Flow] + 100'),
    190,
  ]);
  const pdf = pdfText(await bufferOf(api.call(exportRound, { params, query: {} })));
  expect(pdf).toMatch(
    /Delta T .*▲ 25\.0 K Too high.*= \[Flow\] - \[Return\] Flue < \[Flow\] \+ 100 °C \(< 185\)/,
  );
});

test('each reason for having no number has its word', async () => {
  const { ana, ben, plant, checklist, round, id, record } = await boilerHouse(server);
  const ratio = async () => {
    await ana.drain();
    const { answer, worked } = found(linesOf(await record())[0]?.[4]);
    expect(answer).toBeUndefined();
    return worked?.lack;
  };
  await ana.type('Flow', 60);
  expect(await ratio()).toEqual({ why: 'unanswered', name: 'Return' });
  const where = { checklistId: checklist.id, sectionId: found(checklist.sections[0]).id };
  const body = {
    ...where,
    checkIds: [id('Return')],
    reason: 'Gauge away',
    untilMs: Date.now() + DAY_MS,
  };
  await plant.console.call(startOutage, { body });
  expect(await ratio()).toEqual({ why: 'out_of_service', name: 'Return' });
  for (const unavailable of ['not_running', 'cannot_read'] as const) {
    await ana.type('Return', { unavailable });
    expect(await ratio()).toEqual({ why: unavailable, name: 'Return' });
  }
  await ana.type('Return', 60);
  expect(await ratio()).toEqual({ why: 'division_by_zero' });
  const pdf = plant.console.call(exportRound, { params: { roundId: round.id }, query: {} });
  expect(pdfText(await bufferOf(pdf))).toContain('Ratio Division by zero');

  await ben.type('Flow', 70);
  await ben.drain();
  expect(await ratio()).toEqual({ why: 'conflict', name: 'Flow' });
  const [summary] = (await plant.console.call(listRounds, { query: {} })).items;
  expect(summary).toMatchObject({ abnormal: 0, conflicts: 1 });
});
