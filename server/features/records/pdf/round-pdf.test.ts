import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { exportAnswers, exportLogSheet, exportRound } from '../../../../shared/records/api.ts';
import { newConfirm, newRound } from '../../../testing/client.ts';
import { testServer } from '../../../testing/server.ts';
import { bufferOf, pdfText } from '../testing/files.ts';

const server = await testServer();
const nowMs = Date.parse('2026-03-01T12:05Z');
server.clock.nowMs = nowMs;

async function walked(title: string, labels: string[], reading: (at: number) => number = () => 5) {
  const { publish, enrol, console: api, a } = await server.plant();
  const limits = { kind: 'reading', normal: { min: 1, max: 9 } };
  const checks = labels.map((label) => ({ id: randomUUID(), label, ...limits }));
  const checklist = await publish({
    title,
    sections: [{ id: randomUUID(), title: 'Hall', checks }],
  });
  const round = newRound(checklist);
  await (await enrol()).sync(
    ...checks.map(({ id }, at) => ({
      ...newConfirm(a.id, round, id, { value: { reading: reading(at) } }),
      createdAtMs: nowMs,
    })),
  );
  const params = { roundId: round.id, checklistId: checklist.id };
  const pdf = async () => pdfText(await bufferOf(api.call(exportRound, { params })));
  return { api, params, pdf };
}

test('text reads back as it was typed, in one script or several', async () => {
  const labels = [
    'CO₂',
    'Łukasz',
    'Πίεση λέβητα',
    'Тиск у ґрунті',
    'Nguyễn Thị Hường',
    '锅炉CO₂浓度≥5',
  ];
  const text = await (await walked('Daily', labels)).pdf();
  for (const label of labels) expect(text).toContain(label);
  expect(text).not.toContain('U+');
});

test('an arrow points the way that a reading went', async () => {
  const { pdf } = await walked('Daily', ['Drum', 'Feed'], (at) => at * 10);
  expect(await pdf()).toMatch(/▼ 0 Too low.*▲ 10 Too high/);
});

test('an ordinary answer takes one line, under column names on each page', async () => {
  const labels = Array.from({ length: 90 }, (_, at) => `Pressure ${at}`);
  const text = await (await walked('Daily', labels)).pdf();
  expect(text).toContain('page 2 of 2');
  expect(text.match(/Check Limits Answer/g)).toHaveLength(2);
});

test("a file's name has its site, its checklist and its time", async () => {
  const { api, params } = await walked('锅炉 "CO₂" / ../night', ['Drum']);
  const query = { from: '2026-03-01', to: '2026-03-02' };
  const names = [];
  for (const endpoint of [exportRound, exportLogSheet, exportAnswers]) {
    const response = await api.call(endpoint, { params, query });
    await response.arrayBuffer();
    names.push(
      decodeURIComponent(response.headers.get('content-disposition')?.split("''")[1] ?? ''),
    );
  }
  expect(names).toEqual([
    'record_Test-plant_锅炉-CO2-night_2026-03-01_12-05.pdf',
    'log-sheet_Test-plant_锅炉-CO2-night_2026-03-01_2026-03-02.xlsx',
    'answers_Test-plant_2026-03-01_2026-03-02.csv',
  ]);
});
