import { randomUUID } from 'node:crypto';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { exportAnswers, exportLogSheet, exportRound } from '../../../shared/records/api.ts';
import { newConfirm, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { bufferOf, pdfText } from './testing/files.ts';

const server = await testServer();
server.clock.nowMs = Date.parse('2026-03-01T12:00Z');

test('reports for people use the second language, and the CSV keeps the first', async () => {
  const { publish, enrol, console: api, a } = await server.plant();
  const check = {
    ...{ id: randomUUID(), kind: 'choice', label: 'Burner', secondLabel: '燃烧器' },
    ...{ options: ['Auto', 'Hand'], secondOptions: ['自动', '手动'], expected: ['Auto'] },
  };
  const sections = [{ id: randomUUID(), title: 'Boiler', secondTitle: '锅炉', checks: [check] }];
  const checklist = await publish({ title: 'Night', secondLanguage: 'zh-CN', sections });
  const round = newRound(checklist);
  const confirm = newConfirm(a.id, round, check.id, { value: { choice: 'Hand' } });
  await (await enrol()).sync({ ...confirm, createdAtMs: server.deps.now() });
  const query = { from: '2026-03-01', to: '2026-03-01', lang: 'zh-CN' };

  const pdf = async (lang: string) =>
    pdfText(
      await bufferOf(api.call(exportRound, { params: { roundId: round.id }, query: { lang } })),
    );
  expect(await pdf('zh-CN')).toMatch(/锅炉.*燃烧器 自动 ● 手动/);
  expect(await pdf('en')).toMatch(/Boiler.*Burner Auto ● Hand/);

  const params = { checklistId: checklist.id };
  const sheet = await readSheet(await bufferOf(api.call(exportLogSheet, { params, query })));
  expect(sheet).toContainEqual(['锅炉', '燃烧器', null, '自动', expect.stringContaining('手动')]);

  const csv = String(await bufferOf(api.call(exportAnswers, { query })));
  expect(csv).toContain('Boiler,Burner,Auto,,,Hand');
});
