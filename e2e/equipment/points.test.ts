import { randomUUID } from 'node:crypto';
import { afterEach, expect, test, vi } from 'vitest';
import { found } from '../../server/core/api/route.ts';
import { faultsIn } from '../../server/testing/faults.ts';
import { testServer } from '../../server/testing/server.ts';
import { type ChecklistVersion, checksOf } from '../../shared/checklists/checklist.ts';
import { listFindingEntries, listFindings } from '../../shared/findings/api.ts';
import { endOutage, listOutages, startOutage } from '../../shared/outages/api.ts';
import { mergeEquipment, unmergeEquipment } from '../../shared/register/api.ts';
import { roundProgress } from '../../shared/rounds/progress.ts';
import { DAY_MS } from '../../shared/time.ts';
import { getTrend } from '../../shared/trends/api.ts';
import { viewFindings } from '../../web/tablet/findings/view.ts';
import { earlierReadings } from '../../web/tablet/rounds/earlier-readings.ts';
import { viewRoundState } from '../../web/view/round-state.ts';
import { roundRef } from '../../web/view/rounds.ts';
import { realTablet } from '../recovery/plant.ts';

const server = await testServer();
afterEach(() => vi.useRealTimers());

/** A pump on two lists. Without a code, each list's section is a machine of its own. */
async function pumpOnTwoLists(equipmentCode?: string) {
  const plant = await server.plant();
  function listOf(title: string, ...more: string[]) {
    const checks = [
      { kind: 'reading' as const, label: 'Pressure', unit: 'bar', normal: { max: 5 } },
      ...more.map((label) => ({ kind: 'status' as const, label })),
    ].map((check) => ({ ...check, id: randomUUID(), equipmentCode }));
    return plant.publish({ title, sections: [{ id: randomUUID(), title: 'Pump', checks }] });
  }
  const [daily, weekly] = [await listOf('Daily', 'Leaks'), await listOf('Weekly', 'Guard')];
  const tablet = await realTablet(plant.console);
  const pressureIn = (list: ChecklistVersion) => found(checksOf(list)[0]);
  const sectionOf = (list: ChecklistVersion) => found(list.sections[0]).id;
  return {
    ...{ ...plant, daily, weekly, tablet, listOf, pressureIn, sectionOf },
    async read(
      list: ChecklistVersion,
      reading: number,
      round = roundRef(randomUUID(), list),
      seen: string[] = [],
    ) {
      const body = { round, checkId: pressureIn(list).id, value: { reading }, seen };
      const { requestId } = await tablet.tap(plant.a.id, { kind: 'confirm', body });
      await tablet.tap(plant.a.id, { kind: 'sign', body: { round, finishes: true } });
      return { round, requestId };
    },
    earlier: (list: ChecklistVersion, on = tablet) =>
      earlierReadings(on.screen(), roundRef(randomUUID(), list), pressureIn(list)).map(
        ({ reading }) => reading,
      ),
    async trend(list: ChecklistVersion) {
      const params = { checklistId: list.id, checkId: pressureIn(list).id };
      const query = { fromMs: Date.now() - 30 * DAY_MS, toMs: Date.now() + DAY_MS };
      return (await plant.console.call(getTrend, { params, query })).points.map(
        ({ reading }) => reading,
      );
    },
    openFindings: async () => (await plant.console.call(listFindings)).items,
    async asked(list: ChecklistVersion) {
      await tablet.drain();
      const state = viewRoundState(tablet.screen(), roundRef(randomUUID(), list), undefined);
      return roundProgress(list, state).asked.map(({ check }) => check.label);
    },
  };
}

test('a pump on two lists has one history and one finding, offline too', async () => {
  const { daily, weekly, tablet, read, earlier, trend, openFindings } = await pumpOnTwoLists('P-1');
  await read(daily, 6);
  await read(weekly, 7);
  expect(earlier(daily)).toEqual([6, 7]);
  expect(viewFindings(tablet.screen()).open).toMatchObject([{ timesSeen: 2 }]);

  await tablet.drain();
  expect(await openFindings()).toMatchObject([{ timesSeen: 2 }]);
  expect([await trend(daily), await trend(weekly)]).toEqual([
    [6, 7],
    [6, 7],
  ]);
});

test('a merge joins two histories and an outage, and undoing it parts them with nothing lost', async () => {
  const pump = await pumpOnTwoLists();
  const { console, daily, weekly, tablet, read, earlier, trend, asked, sectionOf } = pump;
  await read(daily, 1);
  await read(weekly, 2);
  const extent = { checklistId: daily.id, sectionId: sectionOf(daily) };
  await console.call(startOutage, {
    body: { ...extent, reason: 'Seal', untilMs: Date.now() + DAY_MS },
  });
  expect([await asked(weekly), earlier(weekly), await trend(weekly)]).toEqual([
    ['Pressure', 'Guard'],
    [2],
    [2],
  ]);

  await console.call(mergeEquipment, {
    body: { ids: [sectionOf(weekly)], intoId: sectionOf(daily) },
  });
  await read(weekly, 3);
  expect([await asked(weekly), earlier(daily), await trend(daily)]).toEqual([
    [],
    [1, 2, 3],
    [1, 2, 3],
  ]);

  await console.call(unmergeEquipment, { body: { id: sectionOf(weekly) } });
  await tablet.drain();
  expect([await asked(weekly), earlier(weekly), await trend(weekly)]).toEqual([
    ['Pressure', 'Guard'],
    [2, 3],
    [2, 3],
  ]);
  expect([await asked(daily), earlier(daily), await trend(daily)]).toEqual([[], [1], [1]]);
});

test('undoing a merge gives each pump the fault that was seen on it, and a correction follows it', async () => {
  const pump = await pumpOnTwoLists();
  const { console, site, daily, weekly, tablet, read, openFindings, sectionOf } = pump;
  await console.call(mergeEquipment, {
    body: { ids: [sectionOf(weekly)], intoId: sectionOf(daily) },
  });
  await tablet.drain();
  await read(daily, 9);
  await read(weekly, 8);
  const { round, requestId } = await read(weekly, 8.5);
  await tablet.drain();
  expect(await openFindings()).toMatchObject([{ timesSeen: 3 }]);

  await console.call(unmergeEquipment, { body: { id: sectionOf(weekly) } });
  await read(weekly, 4, round, [requestId]);
  await tablet.drain();
  const seen = (...readings: number[]) => readings.map((reading) => ({ value: { reading } }));
  const parted = [
    {
      check: { checklistId: weekly.id },
      timesSeen: 2,
      sightings: seen(8, 8.5),
      corrected: { to: { reading: 4 } },
    },
    { check: { checklistId: daily.id }, timesSeen: 1, sightings: seen(9) },
  ];
  expect(await openFindings()).toMatchObject(parted);
  expect(viewFindings(tablet.screen()).open).toMatchObject(parted.toReversed());
  const params = { findingId: found((await openFindings())[1]).id };
  expect((await console.call(listFindingEntries, { params })).items).toHaveLength(1);
  expect(await faultsIn(server.deps.db, site.id)).toEqual([]);
});

test('an outage of one check, or of a machine, holds in every list, also one published later', async () => {
  const { console, daily, weekly, listOf, asked, sectionOf, pressureIn } =
    await pumpOnTwoLists('P-1');
  const terms = { reason: 'Gauge', untilMs: Date.now() + DAY_MS };
  const extent = {
    checklistId: daily.id,
    sectionId: sectionOf(daily),
    checkIds: [pressureIn(daily).id],
  };
  await console.call(startOutage, { body: { ...terms, ...extent } });
  expect([await asked(daily), await asked(weekly)]).toEqual([['Leaks'], ['Guard']]);

  const shared = found((await console.call(listOutages)).find(({ partOf }) => partOf));
  await console.call(endOutage, { params: { outageId: shared.id } });
  expect(await console.call(listOutages)).toEqual([]);

  await console.call(startOutage, { body: { ...terms, equipmentId: sectionOf(daily) } });
  const monthly = await listOf('Monthly', 'Grease');
  expect([await asked(daily), await asked(weekly), await asked(monthly)]).toEqual([[], [], []]);
});

test('S11 a tablet carries a few whole rounds and a point’s last eight readings, which follow a correction', async () => {
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, now: Date.now() - 20 * DAY_MS });
  const { console, daily, tablet, read, earlier } = await pumpOnTwoLists('P-1');
  const made = [];
  for (let day = 1; day <= 14; day++) {
    vi.setSystemTime(Date.now() + 1.1 * DAY_MS);
    made.push(await read(daily, day / 10));
    await tablet.drain();
  }
  const fresh = await realTablet(console, 'New');
  for (const each of [tablet, fresh]) {
    expect(each.screen().rows('answer')).toHaveLength(3);
    expect(earlier(daily, each)).toEqual([0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.4]);
  }
  expect(
    Object.values(found(fresh.screen().row('summary', daily.id)).readings).flat(),
  ).toHaveLength(8);

  const { round, requestId } = found(made[7]);
  await read(daily, 4, round, [requestId]);
  await tablet.drain();
  await fresh.drain();
  expect(earlier(daily, fresh)).toEqual([0.7, 4, 0.9, 1, 1.1, 1.2, 1.3, 1.4]);
});
