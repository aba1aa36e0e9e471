import { randomUUID } from 'node:crypto';
import { afterAll, expect, test, vi } from 'vitest';
import { found } from '../../server/core/api/route.ts';
import { pdfOf, uploader } from '../../server/features/documents/testing/files.ts';
import { importTable } from '../../server/features/import/testing/import-table.ts';
import { bufferOf, csvRows } from '../../server/features/records/testing/files.ts';
import { apiClient } from '../../server/testing/client.ts';
import { faultsIn } from '../../server/testing/faults.ts';
import { testServer } from '../../server/testing/server.ts';
import { createApiToken } from '../../shared/api-tokens/api.ts';
import { type ChecklistVersion, checksOf } from '../../shared/checklists/checklist.ts';
import { placesOf } from '../../shared/checklists/places.ts';
import { openLibrary } from '../../shared/documents/library.ts';
import { listFindings } from '../../shared/findings/api.ts';
import { worstFindingsFirst } from '../../shared/inbox/rule.ts';
import { exportAnswers, getCompliance } from '../../shared/records/api.ts';
import { DAY_MS } from '../../shared/time.ts';
import { getTrend } from '../../shared/trends/api.ts';
import { listComingWindows } from '../../shared/windows/api.ts';
import { openDocumentStore } from '../../web/store/documents.ts';
import { keepDocuments } from '../../web/sync/documents.ts';
import { viewFindings } from '../../web/tablet/findings/view.ts';
import { windowsBetween } from '../../web/tablet/windows/windows.ts';
import { viewRegister } from '../../web/view/register.ts';
import { realTablet } from '../recovery/plant.ts';
import { DAILY, QUARTERLY, type Seen, walk } from './boiler-house.ts';

const START_MS = Date.parse('2027-01-01T05:00Z');
const DAYS = 90;
/** By day of the quarter. The test is done three days into its window, which opens on 2 February. */
const ON = { lowPh: 12, pumpSags: 33, test: 35, newMeter: 50, wideDelta: 70 };
const NO_SIGNAL = [34, 35, 36, 50, 51];
const GAS_A_DAY = 400;

vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, now: START_MS });
afterAll(() => vi.useRealTimers());
const server = await testServer();

function seenOn(day: number): Record<string, Seen> {
  const onOldMeter = 52_000 + day * GAS_A_DAY;
  const onNewMeter = 150 + (day - ON.newMeter) * GAS_A_DAY;
  const replaced = { reading: onNewMeter, replaced: { start: 0, final: onOldMeter - 150 } };
  return {
    Flow: 80 + (day % 3),
    Return: day === ON.wideDelta ? 58 : 68,
    'Water pH': day === ON.lowPh ? 8.6 : 11 + (day % 4) / 10,
    'Discharge pressure': day >= ON.pumpSags && day <= ON.test ? 5.6 : 7.5,
    Gas: day === ON.newMeter ? replaced : day < ON.newMeter ? onOldMeter : onNewMeter,
    'Safety valve lifts': 'ok',
  };
}

test('a boiler house is set up from two plain tables, and run for a quarter', async () => {
  const { site, console, a, b } = await server.plant();
  const daily = await importTable(server.deps, site.id, 'Daily', DAILY);
  const quarterly = await importTable(server.deps, site.id, 'Quarterly', QUARTERLY);
  const diagram = pdfOf(20_000);
  await uploader(console)('valves.pdf', diagram);
  const { token } = await console.call(createApiToken, { body: { name: 'Chief', scope: 'read' } });
  const chief = apiClient(server.fetch, { siteId: site.id }, { authorization: `Bearer ${token}` });
  const checkIn = (list: ChecklistVersion, label: string) => ({
    checklistId: list.id,
    checkId: found(checksOf(list).find((check) => check.label === label)).id,
  });

  const tablet = await realTablet(console);
  const files = openDocumentStore(randomUUID());
  const never = new AbortController().signal;
  const lock = { run: <T>(work: (signal: AbortSignal) => Promise<T>) => work(never) };
  await keepDocuments({ ...tablet, lock, files }, never);
  const openNow = ({ id }: ChecklistVersion) =>
    windowsBetween(tablet.screen(), Date.now(), Date.now() + 1, Date.now()).find(
      ({ checklistId }) => checklistId === id,
    );

  const [asked, stopped, noticed]: [string[], string[], number[]] = [[], [], []];
  for (let day = 0; day < DAYS; day++) {
    vi.setSystemTime(START_MS + day * DAY_MS + 2 * 3_600_000);
    const { questioned, critical } = await walk(
      tablet,
      [a, b][day % 2]?.id ?? '',
      found(openNow(daily)),
      seenOn(day),
    );
    asked.push(...questioned.map((label) => `${day} ${label}`));
    stopped.push(...critical.map((label) => `${day} ${label}`));

    if (day === ON.test) {
      const library = openLibrary(tablet.screen().rows('document'), viewRegister(tablet.screen()));
      const [listing] = library.onCheck({
        ...checkIn(quarterly, 'Safety valve lifts'),
        ...found(placesOf(quarterly)[0]),
      });
      const held = found(await files.read(found(listing?.document).file));
      expect(Buffer.from(await new Response(held).arrayBuffer())).toEqual(diagram);

      const { previous } = await walk(tablet, a.id, found(openNow(quarterly)), seenOn(day));
      expect(previous).toEqual({ 'Discharge pressure': 5.6 });
      expect(
        worstFindingsFirst(viewFindings(tablet.screen()).open).map(({ title }) => title),
      ).toEqual(['Water pH', 'Discharge pressure']);
    }
    if (!NO_SIGNAL.includes(day)) await tablet.drain();
    if ((await chief.call(listComingWindows)).length > 0) noticed.push(day);
  }

  expect(stopped).toEqual([`${ON.lowPh} Water pH`]);
  expect(asked).toEqual([
    '12 Water pH',
    '33 Discharge pressure',
    '34 Discharge pressure',
    '35 Discharge pressure',
    '70 Return',
  ]);
  // From two weeks before 2 February until the tablet could say that it was done.
  expect([noticed[0], noticed.at(-1)]).toEqual([18, 36]);

  const findings = (await chief.call(listFindings)).items.toReversed();
  expect(findings.map(({ title, severity, timesSeen }) => [title, severity, timesSeen])).toEqual([
    ['Water pH', 'high', 1],
    ['Discharge pressure', 'medium', 4],
    ['Delta T', 'medium', 1],
  ]);
  expect(findings[0]?.sightings[0]).toMatchObject({
    stamp: { by: { name: a.name } },
    critical: { criticalInstruction: 'Blow down and retest.', callNumber: '555 0100' },
  });

  const query = { fromMs: START_MS, toMs: START_MS + DAYS * DAY_MS };
  const trend = async (list: ChecklistVersion, label: string) =>
    (await chief.call(getTrend, { params: checkIn(list, label), query })).points;
  expect(await trend(quarterly, 'Discharge pressure')).toHaveLength(DAYS + 1);
  expect((await trend(daily, 'Delta T')).map(({ reading }) => reading)).toEqual(
    Array.from({ length: DAYS }, (_, day) => (day === ON.wideDelta ? 23 : 12 + (day % 3))),
  );
  expect((await trend(daily, 'Gas')).slice(1).map(({ use }) => [use?.amount, use?.perDay])).toEqual(
    Array(DAYS - 1).fill([GAS_A_DAY, GAS_A_DAY]),
  );

  const period = { from: '2027-01-01', to: '2027-03-31' };
  const { checklists } = await chief.call(getCompliance, { query: period });
  expect(checklists).toMatchObject([
    { title: 'Daily', tally: { due: DAYS, done: DAYS } },
    { title: 'Quarterly', tally: { due: 1, done: 1 } },
  ]);
  const rows = csvRows(await bufferOf(chief.call(exportAnswers, { query: period })));
  expect(rows).toHaveLength(DAYS * 6 + 2);
  expect(tablet.screen().rows('round')).toHaveLength(4);
  expect([tablet.waiting(), await faultsIn(server.deps.db, site.id)]).toEqual([0, []]);
});
