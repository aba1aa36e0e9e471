import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { getChecklistVersion, listChecklists } from '../../shared/checklists/api.ts';
import { type Check, checksOf, contentOf } from '../../shared/checklists/checklist.ts';
import { draftOf } from '../../shared/import/testing/drafts.ts';
import { listEquipment } from '../../shared/register/api.ts';
import { draftAsText } from '../features/import/print-draft.ts';
import { testServer } from '../testing/server.ts';
import { importCommand } from './import.ts';

const server = await testServer();

async function run(csv: string, flags = ['--dry-run'], name = 'round.csv'): Promise<unknown> {
  const folder = await mkdtemp(join(tmpdir(), 'shiftcheck-import-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, name);
  await writeFile(file, csv);
  const log = vi
    .spyOn(console, 'log')
    .mockReset()
    .mockImplementation(() => {});
  await importCommand.parseAsync([file, '--json', ...flags], { from: 'user' });
  return JSON.parse(log.mock.calls.join(''));
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test('without --dry-run it publishes, unless questions are open, and a second import keeps ids', async () => {
  const { site, console } = await server.plant();
  vi.stubEnv('DATABASE_URL', server.url);
  const table = 'Section,Check,Standard\nBoiler,Pressure,1-2 bar\n';
  const flags = ['--site', site.id];
  await expect(run(table, [])).rejects.toThrow('--site');
  await run(table, flags);
  await expect(run(`${table},Flue,180 °C\n`, flags)).rejects.toThrow('there are questions');
  await run(`${table},Flue,180 °C\n`, [...flags, '--leave-questions']);

  const checklistId =
    (await console.call(listChecklists)).find(({ title }) => title === 'round')?.id ?? '';
  const checks = async (version: number) =>
    checksOf(
      await console.call(getChecklistVersion, { params: { checklistId }, query: { version } }),
    );
  expect(await checks(2)).toEqual([
    ...(await checks(1)),
    expect.objectContaining({ label: 'Flue' }),
  ]);
});

test('--dry-run --json prints sections and questions', async () => {
  expect(
    await run('Section,Check,Standard\nBoiler,Pressure,1-2 bar\n,Valve,Open\n,Flue,180 °C\n'),
  ).toEqual({
    sections: [
      {
        title: 'Boiler',
        checks: [
          { label: 'Pressure', kind: 'reading', unit: 'bar', min: 1, max: 2, sourceRow: 2 },
          { label: 'Valve', kind: 'choice', expected: 'Open', sourceRow: 3 },
          { label: 'Flue', kind: 'reading', unit: '°C', sourceRow: 4 },
        ],
      },
    ],
    questions: [{ sourceRow: 4, text: 'Flue: Is "180 °C" a target, a minimum or a maximum?' }],
  });
});

test('the rows that were left out are named, with the reason', async () => {
  const rows = [
    'Night round',
    'Check|Limit',
    'Pressure|>2 bar',
    'Date',
    'Remarks: password: Abc12345',
  ];
  const leftOut = [
    'Left out',
    '  row 4: Date [a name, date or signature; operators sign on the tablet]',
    '  row 5: Remarks: password: • [a remark, or space for remarks]',
  ].join('\n');
  expect(draftAsText(draftOf(rows))).toContain(leftOut);

  const error = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => error.mockRestore());
  await run(rows.join('\n').replaceAll('|', ','));
  expect(error.mock.calls).toEqual([[leftOut]]);
});

test('a refusal names its cause', async () => {
  await expect(run('')).rejects.toThrow('nothing in this file');
});

test('without --json, each check is a line', () => {
  expect(draftAsText(draftOf(['Check|Limit', 'Pressure|>2 bar']))).toContain(
    'row 2: Pressure [reading >2 bar]',
  );
});

test('equipment comes from a table of its own or from a checklist, and near misses are told', async () => {
  const { site, console: client } = await server.plant();
  vi.stubEnv('DATABASE_URL', server.url);
  const error = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => error.mockRestore());
  const flags = ['--site', site.id];
  await run('Code,Name\n007,Pump\n', [...flags, '--equipment']);
  expect(await run('Equipment code,Equipment type,Check\n7,Fan,Noise\n', flags)).toMatchObject({
    sections: [{ checks: [{ equipmentCode: '7' }] }],
    equipment: [{ code: '7', type: 'Fan' }],
  });
  expect(error.mock.lastCall?.[0]).toContain('7 is new, and is not 007.');
  expect((await client.call(listEquipment)).filter(({ code }) => code)).toMatchObject([
    { code: '007', name: 'Pump' },
    { code: '7', type: 'Fan' },
  ]);
}, 30_000);

test('it counts the checks that can never raise a finding, and keeps that out of the JSON', async () => {
  const error = vi.spyOn(console, 'error').mockImplementation(() => {});
  const table = 'Check,Type,Max\nPressure,reading,2\nNote,text,\n';
  await run(table);
  expect(error).not.toHaveBeenCalled();
  await run(`${table}Flow,reading,\n`);
  expect(error.mock.calls.join()).toContain('Checks that can never raise a finding: 1.');
});

test('a saved mapping is used, kept with the checklist, and found again under any name', async () => {
  const { site } = await server.plant();
  vi.stubEnv('DATABASE_URL', server.url);
  const error = vi.spyOn(console, 'error').mockImplementation(() => {});
  const fixture = (name: string) => join(import.meta.dirname, '../features/import/testing', name);
  const csv = await readFile(fixture('kierros.csv'), 'utf8');
  const flags = ['--site', site.id];
  const mapping = ['--mapping', fixture('kierros.mapping.json'), '--leave-questions'];
  const printed = (await run(csv, [...flags, ...mapping])) as object;
  expect(await run(csv, flags, 'helmikuu.csv')).toEqual({ ...printed, questions: [] });
  expect(error.mock.lastCall?.[0]).toBe(
    'Nothing has changed. "Kattilahuoneen kierros" stays at version 1.',
  );
}, 30_000);

test('importing again prints what will be published, and what waits for an answer', async () => {
  const { site, console: client, publish } = await server.plant();
  vi.stubEnv('DATABASE_URL', server.url);
  const error = vi.spyOn(console, 'error').mockImplementation(() => {});
  const flags = ['--site', site.id, '--leave-questions'];
  const table = 'Check,Unit,Standard\nSteam,bar,7-9\nFlue,°C,maks. 220\nOld,bar,1-2\n';
  await run(table, flags);
  const checklistId =
    (await client.call(listChecklists)).find(({ title }) => title === 'round')?.id ?? '';
  const latest = () => client.call(getChecklistVersion, { params: { checklistId }, query: {} });
  const content = contentOf(await latest());
  const [steam, flue] = checksOf(content);
  const checks = [
    { ...steam, normal: { min: 7.5, max: 9 } },
    { ...flue, normal: { max: 220 } },
    { id: crypto.randomUUID(), label: 'Siren', kind: 'status' },
  ] as Check[];
  const sections = content.sections.map((section) => ({ ...section, checks }));
  await publish({ ...content, sections }, checklistId, 1);

  expect(await run(table.replace('7-9', '7-9.5').replace('220', '180'), flags)).toMatchObject({
    sections: [
      { checks: [{ min: 7.5, max: 9.5 }, { max: 220, sourceRow: 3 }, { label: 'Siren' }] },
    ],
  });
  expect(checksOf(await latest())).toMatchObject([
    { normal: { min: 7.5, max: 9.5 } },
    { id: flue?.id, normal: { max: 220 } },
    checks[2],
  ]);
  const told = error.mock.calls.join('\n');
  expect(told).toContain('stays until the question is answered:\n  round · Flue [reading ≤220 °C]');
  expect(told).toContain('deleted in the editor:\n  Old');
}, 30_000);

test('with no checks found, a dry run says how to point, and publishing fails', async () => {
  const { site } = await server.plant();
  vi.stubEnv('DATABASE_URL', server.url);
  const error = vi.spyOn(console, 'error').mockImplementation(() => {});
  const csv = 'Ana,555 0101\nBo,555 0102\n';
  expect(await run(csv)).toMatchObject({ sections: [], questions: [{ sourceRow: 1 }] });
  expect(error.mock.lastCall?.[0]).toContain('--save-mapping');
  await expect(run(csv, ['--site', site.id, '--leave-questions'])).rejects.toThrow(
    'Nothing was published. No checks were found.',
  );
}, 30_000);
