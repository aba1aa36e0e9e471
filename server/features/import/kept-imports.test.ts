import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { exportMapping, getKeptImport, listKeptImports } from '../../../shared/import/again/api.ts';
import type { KeptImport } from '../../../shared/import/again/kept.ts';
import { publishTogether } from '../../../shared/import/equipment/api.ts';
import { imported, readingOf } from '../../../shared/import/testing/again.ts';
import { testServer } from '../../testing/server.ts';
import { parseMappingFile } from './mapping-file.ts';

const server = await testServer();
const first = imported(readingOf(['Check|Limit', 'Drum|8-10 bar', 'Flue|180 °C']));
const kept = first.kept as KeptImport;

async function setUp() {
  const plant = await server.plant();
  const checklistId = randomUUID();
  const publish = (change: object = {}) => {
    const versions = [{ checklistId, basedOn: 0, content: first.content, kept, ...change }];
    return plant.console.call(publishTogether, { body: { versions } });
  };
  return { ...plant, checklistId, params: { checklistId }, publish };
}

test('a mapping is kept with its checklist, and is not sent to tablets', async () => {
  const { console, checklistId, params, publish, enrol } = await setUp();
  await publish();
  expect(await console.call(listKeptImports)).toEqual([{ checklistId, sample: kept.sample }]);
  expect(await console.call(getKeptImport, { params })).toEqual(kept);
  const file = await console.call(exportMapping, { params });
  expect(parseMappingFile(new Uint8Array(await file.arrayBuffer()))).toEqual(kept.mapping);

  const pulled = JSON.stringify(await (await enrol()).sync());
  expect(pulled).toContain('Flue');
  expect(pulled).not.toContain('shiftcheckMapping');
});

test('other answers are saved with no new version, and an edit leaves them', async () => {
  const { console, params, publish } = await setUp();
  await publish();
  const other = { ...kept, mapping: { ...kept.mapping, answers: {} } };
  expect(await publish({ basedOn: 1, kept: other })).toMatchObject([{ version: 1 }]);
  await publish({ basedOn: 1, content: { ...first.content, title: 'Renamed' }, kept: undefined });
  expect(await console.call(getKeptImport, { params })).toEqual(other);
});

test('nothing is kept if publishing fails', async () => {
  const { console, publish } = await setUp();
  await expect(publish({ schedules: [{ repeats: 'now and then' }] })).rejects.toThrow('schedules');
  expect(await console.call(listKeptImports)).toEqual([]);
});
