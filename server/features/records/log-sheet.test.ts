import { randomUUID } from 'node:crypto';
import { strFromU8, unzipSync } from 'fflate';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { getSession } from '../../../shared/access/api.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { exportLogSheet } from '../../../shared/records/api.ts';
import { wordsIn } from '../../core/words.ts';
import { newConfirm, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { type Grid, gridSheet } from './sheet-grid.ts';
import { bufferOf } from './testing/files.ts';
import { type Sheet, writeWorkbook } from './workbook.ts';

const server = await testServer();
const nowMs = Date.parse('2026-03-01T12:00Z');
server.clock.nowMs = nowMs;

async function walked(roundCount: number) {
  const { publish, enrol, console: api, a } = await server.plant('UTC');
  const checks = [
    { id: randomUUID(), kind: 'reading', label: 'Pressure', equipmentCode: 'B-1' },
    { id: randomUUID(), kind: 'status', label: 'Floor' },
  ];
  const sections = [{ id: randomUUID(), title: 'Boiler', checks }];
  const checklist = await publish({ title: 'Daily', sections });
  const tablet = await enrol();
  const rounds = Array.from({ length: roundCount }, () => newRound(checklist));
  const answer = (round, { id }, value: object) =>
    tablet.sync({ ...newConfirm(a.id, round, id, { value }), createdAtMs: nowMs });
  for (const round of rounds) await answer(round, checks[0], { reading: 7 });
  const params = { checklistId: checklist.id };
  const query = { from: '2026-03-01', to: '2026-03-01' };
  const book = (rounds = 'across') =>
    bufferOf(api.call(exportLogSheet, { params, query: { ...query, rounds } }));
  return { api, checks, rounds, answer, book };
}

test('the log sheet has equipment codes, and ends with who signed each round off', async () => {
  const { api, checks, rounds, answer, book } = await walked(3);
  const requests = rounds.slice(0, 2).map((round) => ({
    ...newConfirm(null, round, checks[0].id, {}),
    ...{ kind: 'review', body: { round, throughSeq: 1_000_000 }, createdAtMs: nowMs },
  }));
  await api.call(submitRequests, { body: { requests } });
  await answer(rounds[1], checks[1], { status: 'ok' });

  const signed = `${(await api.call(getSession)).user.name}\n2026-03-01 12:00`;
  const signOffs = [
    expect.stringMatching(`^${signed}[:0]*$`),
    expect.stringMatching(`^${signed}[:0]*\nChanged since it was signed off$`),
    'Not signed off',
  ];
  const across = await readSheet(await book());
  expect(across[4]).toEqual(['Boiler', 'B-1 · Pressure', null, null, 7, 7, 7]);
  expect(across[5]?.[1]).toBe('Floor');
  expect(across.at(-1)).toEqual(['Signed off by', null, null, null, ...signOffs]);
  const down = await readSheet(await book('down'));
  expect(down.slice(-3).map((row) => row.at(-1))).toEqual(signOffs);
});

test('it prints a page wide while that is legible, with its headings on every page', async () => {
  async function part(roundCount: number, name: string, roundsRun: Grid['roundsRun'] = 'across') {
    const rounds = Array.from({ length: roundCount }, () => ({ headings: [], cells: new Map() }));
    const grid = { top: [['Daily'], [''], ['']], checks: [], rounds, roundsRun };
    const notes: Sheet = { name: "Ana's", rows: [['Note']], widths: [20], frozen: [1, 0] };
    const book = await writeWorkbook([gridSheet('Log sheet', grid, wordsIn('en')), notes]);
    return strFromU8(unzipSync(book)[`xl/${name}.xml`]);
  }
  expect(await part(7, 'worksheets/sheet1')).toMatch(
    /<worksheet[^>]*><sheetPr><pageSetUpPr fitToPage="1"\/>.*fitToWidth="1" fitToHeight="0"/,
  );
  const wide = await part(8, 'worksheets/sheet1');
  expect(wide.match(/<pageSetup .*?>|fitToPage/g)).toEqual([expect.stringContaining('scale="65"')]);

  const titles = async (rounds: Grid['roundsRun']) =>
    (await part(8, 'workbook', rounds)).match(/(?<=Print_Titles[^>]*>)[^<]+/g);
  expect(await titles('across')).toEqual(["'Log sheet'!$A:$D,'Log sheet'!$1:$4", "'Ana''s'!$1:$1"]);
  expect((await titles('down'))?.[0]).toBe("'Log sheet'!$A:$A,'Log sheet'!$1:$7");
});
