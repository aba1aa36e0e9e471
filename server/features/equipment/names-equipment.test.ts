import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import { idOfCode } from '../../../shared/equipment/equipment.ts';
import { listFindings } from '../../../shared/findings/api.ts';
import { listLogbook } from '../../../shared/logbook/api.ts';
import { chillerPlantSample } from '../../app/sample/checklists.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();

test("a machine's notes and findings are found by any id that stands for it", async () => {
  const plant = await server.plant();
  const draft = chillerPlantSample(randomUUID);
  for (const check of checksOf(draft)) check.equipmentCode = 'CH-1';
  const checklist = await plant.publish(draft);
  const [byCode, bySection] = [idOfCode('ch-1'), checklist.sections[0]?.id];
  const write = (note: string, body: object) =>
    newRequest(plant.a.id, 'logbook.write', { note, photos: [], ...body });
  const report = (title: string, equipmentId?: string) =>
    newRequest(plant.a.id, 'finding.report', { title, severity: 'low', equipmentId });
  const greased = write('Greased', { equipmentId: bySection });
  const oilPressure = checksOf(checklist)[2]?.id ?? '';

  await (await plant.enrol()).sync(
    write('Corrected before it arrived', { revises: { id: greased.requestId, number: 1 } }),
    greased,
    write('Greased twice', { revises: { id: greased.requestId, number: 2 } }),
    write('Another machine', { equipmentId: idOfCode('CH-2') }),
    write('No machine', {}),
    report('Guard loose', byCode),
    report('Door sticks'),
    newConfirm(plant.a.id, newRound(checklist), oilPressure, { value: { reading: 99 } }),
  );

  for (const equipmentId of [byCode, bySection]) {
    const query = { equipmentId };
    expect((await plant.console.call(listLogbook, { query })).items).toMatchObject([
      { id: greased.requestId, equipmentId: bySection },
    ]);
    expect((await plant.console.call(listFindings, { query })).items).toMatchObject([
      { check: { checkId: oilPressure } },
      { title: 'Guard loose', equipmentId: byCode },
    ]);
  }
  const query = { equipmentId: idOfCode('unknown') };
  expect((await plant.console.call(listFindings, { query })).items).toEqual([]);
});
