import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { exportChecklistCsv, exportChecklistXlsx } from '../../../shared/import/api.ts';
import { listSchedules, putSchedule } from '../../../shared/schedules/api.ts';
import { testServer } from '../../testing/server.ts';
import { readFile } from './read-file.ts';
import { importTable } from './testing/import-table.ts';

const server = await testServer();

async function draftOf(file: string | Uint8Array) {
  const bytes = typeof file === 'string' ? Buffer.from(file) : file;
  const result = await readFile(bytes, { fileName: 'Safety valves.csv' });
  if (result.outcome !== 'drafted') throw new Error(result.message);
  return result.draft;
}

async function plantToImportAt() {
  const plant = await server.plant();
  const load = (file: string | Uint8Array) =>
    importTable(server.deps, plant.site.id, 'Safety valves', file);
  return { ...plant, load, schedules: () => plant.console.call(listSchedules) };
}

const TABLE = `Section,Check,Type,Schedule,Starting,Window,Notice (days),Crew
Boiler 1,Valve lifts,status,Quarterly,2027-02-01,1 month,21,Boiler house
Boiler 1,Valve reseats,status,,,,,
`;

test('one table sets up a quarterly test, a second import adds nothing, and an export carries it on', async () => {
  const { console, load, schedules } = await plantToImportAt();
  const { id: checklistId, sections } = await load(TABLE);
  expect(sections[0]?.checks.map(({ label, instructions }) => [label, instructions])).toEqual([
    ['Valve lifts', undefined],
    ['Valve reseats', undefined],
  ]);
  const [first] = await schedules();
  expect(first?.plan).toEqual({
    ...{
      name: 'Quarterly',
      openMonths: 1,
      graceMinutes: 120,
      noticeDays: 21,
      crew: 'Boiler house',
    },
    repeat: { kind: 'months', every: 3, start: '2027-02-01', time: '00:00' },
  });
  await load(TABLE);
  expect(await schedules()).toEqual([first]);

  const repeat = {
    kind: 'shifts' as const,
    shifts: [{ name: 'Night; B', from: '22:00', to: '06:00' }],
  };
  const body = {
    basedOn: 0,
    checklistId,
    status: 'paused' as const,
    plan: { name: '=Shifts', repeat, graceMinutes: 0 },
  };
  await console.call(putSchedule, { params: { scheduleId: randomUUID() }, body });
  const both = await schedules();
  for (const endpoint of [exportChecklistCsv, exportChecklistXlsx]) {
    const response = await console.call(endpoint, { params: { checklistId } });
    const file = new Uint8Array(await response.arrayBuffer());
    expect((await load(file)).sections).toEqual(sections);
    expect(await schedules()).toEqual(both);
    const elsewhere = await plantToImportAt();
    await elsewhere.load(file);
    expect(await elsewhere.schedules()).toMatchObject(
      both.map(({ plan, status }) => ({ plan, status })),
    );
  }
});

test.each([
  ['Schedule,Check,Type\nyearly,Lifts,status\nYearly,Seats,status', ['yearly'], []],
  ['Check,Type,Frequency\nLifts,status,Quarterly\nSeats,status,quarterly', ['Quarterly'], []],
  ['检查项,类型,计划\n起跳,状态,每半年\n回座,状态,', ['每半年'], []],
  ['Check,Type,Schedule\nValves,checklist,yearly\nLifts,status,', ['yearly'], []],
  ['Check,Schedule,Window,Notice\nLifts,yearly,n/a,２１\nSeats,-,-,-', ['yearly'], []],
  ['Check,Type,Frequency\nLifts,status,daily\nSeats,status,daily', undefined, []],
  ['Check,Type,Schedule\nLifts,status,daily\nSeats,status,yearly', undefined, ['mixed-schedules']],
  ['Check,Type,Schedule\nLifts,status,\nSeats,status,yearly', undefined, ['mixed-schedules']],
  ['Check,Type,Schedule\nLifts,status,biannual\nSeats,status,', undefined, ['unread-schedule']],
])('%j', async (file, repeats, questions) => {
  const draft = await draftOf(file);
  expect(draft.schedules?.map((each) => each.repeats)).toEqual(repeats);
  expect(draft.questions.map(({ code }) => code)).toEqual(questions);
});
