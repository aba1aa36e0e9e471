import { expect, test } from 'vitest';
import { found } from '../../server/core/api/route.ts';
import { openStory, waitingStory } from '../../server/features/tasks/testing/story.ts';
import { testServer } from '../../server/testing/server.ts';
import { listHandovers } from '../../shared/handover/api.ts';
import { shiftAt } from './shift.ts';

const server = await testServer();

test('148 psi against 110 goes before 1 °F over, whichever came first', async () => {
  const readings = [['Stack', 451] as const, ['Steam', 148] as const];
  for (const inTurn of [readings, readings.toReversed()]) {
    const { ana, sheet } = await shiftAt(server);
    for (const [label, reading] of inTurn) await ana.type(label, reading);
    expect(sheet().findings.items.map(({ title }) => title)).toEqual(['Steam', 'Stack']);
  }
});

test("a shift's notes are on its sheet, sent or not, in their writers' names", async () => {
  const shift = await shiftAt(server);
  const { ana, ben, asAna, plant, round, checklist, sheet } = shift;
  const note = 'Burning smell';
  await ben.type('Steam', 100, { note });
  await ben.drain();
  await ana.drain();
  await ana.type('Steam', 101, { note });
  ana.clock.aheadMs += 1000;
  const sectionId = found(checklist.sections[0]).id;
  await ana.record(asAna, [{ kind: 'comment', body: { round, sectionId, text: 'Wet floor' } }]);
  await shift.give();
  await shift.takeOver();
  expect(sheet().notes).toBeUndefined();

  await ana.drain();
  const [stored] = (await plant.console.call(listHandovers)).items;
  expect(stored?.sheet.notes?.items).toMatchObject([
    { title: 'Boiler', text: 'Wet floor', byName: plant.a.name },
    { title: 'Boiler · Steam', text: note, byName: plant.b.name },
  ]);
});

test('unfinished tasks are on the sheet, with an undelivered order first', async () => {
  const { ana, plant, give } = await shiftAt(server);
  const ordered = await waitingStory(server, plant);
  await ordered.authorise();
  const untaken = await openStory(server, plant);
  await (await openStory(server, plant)).decide({ kind: 'cancel', note: 'In stores' });
  await ana.drain();
  await give();
  await ana.drain();
  const [stored] = (await plant.console.call(listHandovers)).items;
  expect(stored?.sheet.tasks?.items).toMatchObject([
    { id: ordered.taskId, sku: 'B-42', step: 'undelivered', byName: plant.a.name },
    { id: untaken.taskId, step: 'untaken' },
  ]);
});
