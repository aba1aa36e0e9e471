import { randomUUID } from 'node:crypto';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { addChannel } from '../../shared/alerts/api.ts';
import { listChecklists } from '../../shared/checklists/api.ts';
import { listFindings } from '../../shared/findings/api.ts';
import { addOperator, listOperators } from '../../shared/operators/api.ts';
import { exportAnswers, exportLogSheet, exportRound, listTrail } from '../../shared/records/api.ts';
import { QUIET_MS } from '../features/alerts/claim.ts';
import { createDeliveryWork } from '../features/alerts/delivery.ts';
import { channelTo, closer } from '../features/alerts/testing/channels.ts';
import { startReceiver } from '../features/alerts/testing/receivers.ts';
import { bufferOf, csvRows, pdfText } from '../features/records/testing/files.ts';
import { newConfirm, newRound } from '../testing/client.ts';
import { testServer } from '../testing/server.ts';

const { deps, clock, plant: newPlant } = await testServer();
const closing = closer();
const lang = 'es';

/** A site where Ángel can read an oil pressure that is too high, at 02:00 on 9 January. */
async function boilerRoom() {
  clock.nowMs = Date.parse('2040-01-09T08:00Z');
  const plant = await newPlant('America/Mexico_City');
  const angel = await plant.console.call(addOperator, {
    body: { name: 'Ángel Muñoz', pin: '2468' },
  });
  const check = { id: randomUUID(), label: 'Presión', unit: 'bar', normal: { max: 5.5 } };
  const checklist = await plant.publish({
    title: 'Área de calderas',
    sections: [{ id: randomUUID(), title: 'Caldera', checks: [{ ...check, kind: 'reading' }] }],
  });
  const round = newRound(checklist);
  async function readTooHigh() {
    const answer = { value: { reading: 6.5 }, note: '¿Fuga? ¡Revísese!' };
    const confirm = newConfirm(angel.id, round, check.id, answer);
    await (await plant.enrol('Tableta 1')).sync({ ...confirm, createdAtMs: deps.now() });
  }
  return { api: plant.console, checklist, round, readTooHigh };
}

test('an alert is in the Spanish of its channel, dates included', async () => {
  const { api, readTooHigh } = await boilerRoom();
  const receiver = await closing(startReceiver());
  const target = { type: 'plain', url: receiver.origin } as const;
  await api.call(addChannel, { body: channelTo(target, { language: lang }) });
  await readTooHigh();

  const delivery = createDeliveryWork();
  for (const waitMs of [0, QUIET_MS]) {
    clock.nowMs = deps.now() + waitMs;
    await delivery.run(deps, new AbortController().signal);
    await delivery.settle();
  }
  expect(receiver.posts.map((post) => JSON.parse(post.body).data.alerts[0].text)).toEqual([
    'Hallazgo nuevo: Presión · 6.5 bar · valor alto · límite 5.5 bar · gravedad media · Caldera · Ángel Muñoz · 9 ene 2040, 02:00 · ¿Fuga? ¡Revísese!',
  ]);
});

test('a PDF, a log sheet and a CSV file are in Spanish, and a reading stays a number', async () => {
  const { api, checklist, round, readTooHigh } = await boilerRoom();
  await readTooHigh();
  const query = { from: '2040-01-09', to: '2040-01-09', lang } as const;

  const pdf = api.call(exportRound, { params: { roundId: round.id }, query: { lang } });
  const text = pdfText(await bufferOf(pdf));
  expect(text).toContain('1 de 1 con respuesta · 1 anormal · 0 en conflicto');
  expect(text).toContain('Nota: ¿Fuga? ¡Revísese!');
  expect(text).toContain('página 1 de 1');

  const workbook = api.call(exportLogSheet, { params: { checklistId: checklist.id }, query });
  const rows = await readSheet(await bufferOf(workbook), 'Hoja de registro');
  expect(rows.slice(3, 5)).toEqual([
    ['Sección', 'Punto', 'Unidad', 'Límites', expect.any(Date)],
    ['Caldera', 'Presión', 'bar', '≤ 5.5', 6.5],
  ]);

  expect(csvRows(await bufferOf(api.call(exportAnswers, { query })))).toMatchObject([
    { Punto: 'Presión', Lectura: '6.5', Anormal: 'Valor alto' },
  ]);
});

test('searching and sorting heed neither accents nor capitals', async () => {
  const { api, readTooHigh } = await boilerRoom();
  await readTooHigh();

  const findings = async (search: string) =>
    (await api.call(listFindings, { query: { search } })).items.length;
  expect(await Promise.all(['presion', 'PRESIÓN', 'prisión'].map(findings))).toEqual([1, 1, 0]);

  const trail = await api.call(listTrail, { query: { who: 'angel munoz', kind: 'answers' } });
  expect(trail.items.map(({ who }) => who)).toEqual(['Ángel Muñoz']);

  const titles = (await api.call(listChecklists)).map(({ title }) => title);
  expect(titles).toEqual(['Área de calderas', 'Server room sample']);
  const names = (await api.call(listOperators)).map(({ name }) => name);
  expect(names).toEqual(['Ángel Muñoz', 'Operator A', 'Operator B']);
});
