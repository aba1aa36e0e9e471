import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { listChecklists } from '../../../shared/checklists/api.ts';
import type { ChecklistContent, ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { keepIds } from '../../../shared/import/again/keep-ids.ts';
import { exportChecklistCsv } from '../../../shared/import/api.ts';
import { settle } from '../../../shared/import/draft/settle.ts';
import {
  exportRegisterCsv,
  exportRegisterXlsx,
  type Publication,
  previewRegisterTable,
  publishTogether,
  reviewPublication,
  saveRegisterTable,
} from '../../../shared/import/equipment/api.ts';
import { draftIn, draftOf } from '../../../shared/import/testing/drafts.ts';
import { editEquipment, listEquipment } from '../../../shared/register/api.ts';
import { treeOf } from '../../../shared/register/tree.ts';
import type { Plant } from '../../testing/plant.ts';
import { testServer } from '../../testing/server.ts';
import { readFile } from './read-file.ts';

const server = await testServer();
const query = { fileName: 'equipment' };
const bytesOf = async (file: Response) => new Uint8Array(await file.arrayBuffer());

function publicationOf(title: string, rows: string[], previous?: ChecklistVersion): Publication {
  const draft = draftOf(rows);
  const read = { ...(settle(draft).data as ChecklistContent), title };
  const content = previous ? keepIds(previous, read, randomUUID) : read;
  const version = { checklistId: previous?.id ?? randomUUID(), basedOn: previous?.version ?? 0 };
  return { versions: [{ ...version, content }], equipment: draft.equipment };
}

async function publish({ console }: Plant, body: Publication): Promise<ChecklistVersion> {
  return (await console.call(publishTogether, { body }))[0];
}

/** Each entry's path, code, type and tags, but for those of the sample checklist. */
async function registerOf({ console, checklist }: Plant): Promise<string[]> {
  return treeOf(await console.call(listEquipment))
    .filter(({ entry }) => !entry.checklistIds.includes(checklist.id))
    .map(({ entry, places }) => {
      const path = [...places, entry].map(({ name }) => name).join('/');
      return [path, entry.code, entry.type, entry.tags].filter(Boolean).join(' | ');
    });
}

const DAILY = [
  'Section|Equipment code|Equipment name|Equipment type|Equipment place|Equipment tags|Check|Unit',
  'Pumps|P-1|Feed pump|Pump|B-1|0012345678905|Pressure|bar',
  '||||||Current|A',
  '||||||Leaks',
  'Boilers|B-1|Boiler 1|Boiler|Works > Boiler house||Steam|bar',
];

test("a table's machines are saved with its checklist, and come out again in an export", async () => {
  const plant = await server.plant();
  const body = publicationOf('Daily', DAILY);
  const { changes } = await plant.console.call(reviewPublication, { body });
  expect(changes.map(({ label }) => label).sort()).toEqual([
    ...['Boiler 1 (B-1)', 'Boiler house', 'Feed pump (P-1)', 'Works'],
  ]);
  expect(await registerOf(plant)).toEqual([]);

  const daily = await publish(plant, body);
  // As after a lost response.
  expect(await publish(plant, body)).toEqual(daily);
  const register = [
    ...['Works', 'Works/Boiler house', 'Works/Boiler house/Boiler 1 | B-1 | Boiler'],
    'Works/Boiler house/Boiler 1/Feed pump | P-1 | Pump | 0012345678905',
  ];
  expect(await registerOf(plant)).toEqual(register);

  const file = await plant.console.call(exportChecklistCsv, { params: { checklistId: daily.id } });
  const draft = draftIn(await readFile(await bytesOf(file), query));
  const content = settle(draft).data as ChecklistContent;
  const other = await server.plant();
  const versions = [{ checklistId: randomUUID(), basedOn: 0, content }];
  expect((await publish(other, { versions, equipment: draft.equipment })).sections).toEqual(
    daily.sections,
  );
  expect(await registerOf(other)).toEqual(register);
});

test('if the register refuses a machine, the checklist is not published', async () => {
  const plant = await server.plant();
  await publish(plant, publicationOf('Daily', DAILY));
  const rows = ['Check|Equipment code|Equipment tags', 'Leaks|P-2|0012345678905'];
  const body = publicationOf('Weekly', rows);
  expect(await plant.console.call(reviewPublication, { body })).toMatchObject({
    problem: { code: 'code_taken' },
  });
  await expect(publish(plant, body)).rejects.toMatchObject({ code: 'code_taken' });
  expect(await plant.console.call(listChecklists)).toHaveLength(2);
});

test('if one of several checklists has moved on, none is published', async () => {
  const plant = await server.plant();
  const { versions } = publicationOf('Daily', DAILY);
  const stale = { ...versions[0], checklistId: plant.checklist.id };
  await expect(publish(plant, { versions: [...versions, stale] })).rejects.toMatchObject({
    code: 'stale',
  });
  expect(await plant.console.call(listChecklists)).toMatchObject([{ latestVersion: 1 }]);
});

test('the review names the checks that join points, nearly do, or leave them', async () => {
  const plant = await server.plant();
  await publish(plant, publicationOf('Daily', DAILY));
  async function review(body: Publication) {
    const { joins, changes } = await plant.console.call(reviewPublication, { body });
    return [
      ...joins.map(({ name, how, other }) => `${name} ${how} ${other.checklist}`),
      ...changes.map(({ label, resembles }) => `${label} like ${resembles}`),
    ];
  }
  const header = 'Section|Equipment code|Check|Unit';
  const first = publicationOf('Weekly', [
    ...[header, 'Pump|p-1|PRESSURE|bar', '||Current|mA', '||Leaks|drops'],
    ...['Boiler|B-1|Steam|bar', '||Steam|bar', 'Spare|P01|Pressure|bar'],
  ]);
  expect(await review(first)).toEqual([
    ...['PRESSURE joins Daily', 'Current unit Daily', 'Leaks kind Daily'],
    ...['Steam twin Daily', 'Steam twin Daily', 'Spare (P01) like P-1'],
  ]);
  const weekly = await publish(plant, first);
  const moved = publicationOf('Weekly', [header, 'Pump|P-9|Pressure|bar'], weekly);
  expect(await review(moved)).toContain('Pressure parts Daily');
});

test('a section that was given a type keeps it when its checks get a code', async () => {
  const plant = await server.plant();
  const first = await publish(plant, publicationOf('Daily', ['Section|Check', 'Fan|Noise']));
  const edits = [{ id: first.sections[0].id, to: { type: 'Fan' } }];
  await plant.console.call(editEquipment, { body: { edits } });
  await publish(
    plant,
    publicationOf('Daily', ['Section|Equipment code|Check', 'Fan|F-1|Noise'], first),
  );
  expect(await registerOf(plant)).toEqual(['Fan | F-1 | Fan']);
});

const TABLE = new TextEncoder().encode(
  'Code,Name,Type,Place,Tags\n007,Pump,Pump,Works > Boiler house,"1E5, 5012345678900"\n,Works,Site,,\n',
);

test('a table of equipment is previewed and saved, and its exports change nothing', async () => {
  const plant = await server.plant();
  const preview = await plant.console.call(previewRegisterTable, { query, body: TABLE });
  if (preview.outcome === 'refused') throw new Error(preview.message);
  expect(await registerOf(plant)).toEqual([]);
  const save = () =>
    plant.console.call(saveRegisterTable, {
      query: { ...query, digest: preview.digest },
      body: TABLE,
    });
  expect([await save(), await save()]).toEqual([{ changes: preview.changes }, { changes: [] }]);
  expect(await registerOf(plant)).toEqual([
    ...['Works | Site', 'Works/Boiler house'],
    'Works/Boiler house/Pump | 007 | Pump | 1E5,5012345678900',
  ]);

  for (const endpoint of [exportRegisterCsv, exportRegisterXlsx]) {
    const body = await bytesOf(await plant.console.call(endpoint));
    expect(await plant.console.call(previewRegisterTable, { query, body })).toMatchObject({
      ...{ changes: [], faults: [], unused: [] },
      rowCount: (await plant.console.call(listEquipment)).length,
    });
  }
}, 60_000);

test('a table is not saved with a fault in it, or if it would do more than its preview showed', async () => {
  const plant = await server.plant();
  const body = new TextEncoder().encode('Code,Name\nP-1,Pump\n5.01235E+12,Fan\n');
  await expect(plant.console.call(saveRegisterTable, { query, body })).rejects.toThrow(
    'row 3: "5.01235E+12"',
  );
  await expect(
    plant.console.call(saveRegisterTable, { query: { ...query, digest: 'other' }, body: TABLE }),
  ).rejects.toMatchObject({ code: 'stale' });
  expect(await registerOf(plant)).toEqual([]);
}, 60_000);
