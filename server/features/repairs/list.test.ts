import { randomUUID } from 'node:crypto';
import Papa from 'papaparse';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { type FindingFilter, listFindings, listOwners } from '../../../shared/findings/api.ts';
import { sync } from '../../../shared/protocol/api.ts';
import { exportFindings, exportFindingsSheet } from '../../../shared/records/api.ts';
import { findEquipment } from '../../../shared/register/machine-api.ts';
import { readEvents } from '../../core/log/read-events.ts';
import { testServer } from '../../testing/server.ts';
import { overdueFindingsWork } from '../findings/overdue.ts';
import { repairPlant } from './testing/repair-plant.ts';

const server = await testServer();
const plant = await repairPlant(server);
const FORMULA = '=HYPERLINK("https://example.com","Door")';
const [, fire = '', door = '', old = ''] = await plant.report(
  { title: 'Lamp', severity: 'low' },
  { title: 'Fire door', severity: 'high' },
  { title: FORMULA, note: 'Sticks; 卡住' },
  { title: 'Old leak', severity: 'high' },
);
const pressure = await plant.read(148);
const [older = ''] = await plant.report({ title: 'Old noise' });
for (const id of [old, older]) await plant.act(id, 'close', { note: 'Fixed' });
await plant.act(fire, 'assign', { assignee: 'Ángel' });
await plant.act(fire, 'set_due', { due: '2020-02-29' });
await plant.act(pressure, 'assign', { assignee: 'Ángela' });
await plant.act(door, 'link', { workOrder: { number: '000123', url: 'https://cmms.example/123' } });
await overdueFindingsWork.run(server.deps, new AbortController().signal);

const WORST_FIRST = ['Fire door', 'Steam pressure', FORMULA, 'Lamp', 'Old noise', 'Old leak'];

async function titles(filter: FindingFilter, limit = 50) {
  const all: string[] = [];
  for (let next: number | null = 0; next !== null; ) {
    const query = { ...filter, order: 'worst', limit, ...(next && { before: next }) };
    const page = await plant.console.call(listFindings, { query });
    all.push(...page.items.map(({ title }) => title));
    next = page.next;
  }
  return all;
}

test.each([1, 2, 3, 4, 5, 6, 7])(
  'pages of %i give every finding once, the worst first and the closed last',
  async (limit) => {
    expect(await titles({}, limit)).toEqual(WORST_FIRST);
  },
);

test('the list is filtered by owner, due date, machine and work order', async () => {
  const { entry } = await plant.console.call(findEquipment, { query: { code: 'B-1' } });
  expect(await titles({ assignee: 'angel' })).toEqual(['Fire door']);
  expect(await titles({ unassigned: 'true', status: 'open' })).toEqual([FORMULA, 'Lamp']);
  expect(await titles({ overdue: 'true' })).toEqual(['Fire door']);
  expect(await titles({ noDueDate: 'true', status: 'open' })).toEqual(WORST_FIRST.slice(1, 4));
  expect(await titles({ noWorkOrder: 'true' })).toEqual(WORST_FIRST.toSpliced(2, 1));
  expect(await titles({ equipmentId: entry?.id })).toEqual(['Steam pressure']);
  expect(await titles({ search: '0123' })).toEqual([FORMULA]);
});

test("earlier owners and the site's people are offered as owners", async () => {
  const { earlier, people } = await plant.console.call(listOwners);
  expect(earlier.toSorted()).toEqual(['Ángel', 'Ángela']);
  expect(people).toEqual(expect.arrayContaining([plant.a.name, plant.b.name]));
});

test('the CSV has the filtered list in its order, and no formula', async () => {
  const csv = async (query = {}) => {
    const text = await (await plant.console.call(exportFindings, { query })).text();
    return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
  };
  expect((await csv()).map((row) => row.Finding)).toEqual(WORST_FIRST.with(2, `'${FORMULA}`));
  expect(await csv({ status: 'open' })).toMatchObject([
    { Status: 'Overdue', Owner: 'Ángel', 'Due date': '2020-02-29' },
    { 'Equipment code': 'B-1', Reading: '148', Unit: 'psi', Limits: '80 – 110' },
    { 'Work order': '000123', 'Latest notes': `${plant.a.name}: Sticks; 卡住` },
    { Status: 'New' },
  ]);
});

test('the CSV gives a corrected reading as corrected, and the note of a close that was overtaken', async () => {
  const other = await repairPlant(server);
  const id = await other.mistype(198, 98, 'A slip of the finger');
  await other.act(id, 'close', { note: 'Too soon', evidenceId: randomUUID() });
  await other.act(id, 'close', { note: 'Nothing wrong' });
  const text = await (await other.console.call(exportFindings, { query: {} })).text();
  expect(Papa.parse(text, { header: true, skipEmptyLines: true }).data).toMatchObject([
    {
      Status: 'Closed',
      Reading: '98',
      'Reading corrected': 'Corrected from 198 to 98: A slip of the finger',
      'Latest notes': expect.stringMatching(/^.*: Too soon$/),
      'What was done?': 'Nothing wrong',
    },
  ]);
});

test("a note leads to its check's machine, and a report on that is found by it", async () => {
  const other = await repairPlant(server);
  await other.read(98, 'Burning smell');
  const [notice] = await readEvents(server.deps.db, other.site.id, ['notice.raised']);
  const query = { id: notice?.data.equipmentId };
  const { entry } = await other.console.call(findEquipment, { query });
  expect(entry?.code).toBe('B-1');
  const [id] = await other.report({ title: 'Smell', equipmentId: entry?.id }, { title: 'Lamp' });
  const { items } = await other.console.call(listFindings, { query: { equipmentId: entry?.id } });
  expect(items).toMatchObject([{ id }]);
});

test("the workbook keeps users' text as text, and readings as numbers", async () => {
  const response = await plant.console.call(exportFindingsSheet, {
    query: { severity: 'medium', status: 'open' },
  });
  const [, ...rows] = await readSheet(Buffer.from(await response.arrayBuffer()));
  expect(rows).toEqual([
    expect.arrayContaining(['Steam pressure', 148, expect.any(Date)]),
    expect.arrayContaining([FORMULA, '000123', 'https://cmms.example/123']),
  ]);
});

test('V2 a 0.1.0 tablet is sent no action that it has no words for', async () => {
  const { changes } = await plant.tablet.call(sync, { body: { cursor: null, requests: [] } });
  const actions = changes.flatMap((change) =>
    change.type === 'finding' && change.row?.id === fire ? change.row.actions : [],
  );
  expect(actions.map(({ kind }) => kind)).toEqual(['report', 'assign']);
});
