import { randomUUID } from 'node:crypto';
import { readSheet } from 'read-excel-file/node';
import { beforeEach, expect, test } from 'vitest';
import { getAnswerHistory } from '../../../shared/answers/api.ts';
import { listFindings } from '../../../shared/findings/api.ts';
import { findingRef } from '../../../shared/findings/finding.ts';
import { submitRequests, sync } from '../../../shared/protocol/api.ts';
import { changesFor } from '../../../shared/protocol/protocol.ts';
import { usageText } from '../../../shared/readings/use-text.ts';
import { exportAnswers, exportLogSheet, exportRound } from '../../../shared/records/api.ts';
import { HOUR_MS } from '../../../shared/time.ts';
import { getTrend } from '../../../shared/trends/api.ts';
import { perDaySeries, seriesOf } from '../../../shared/trends/series.ts';
import { wordsIn } from '../../core/words.ts';
import { newConfirm, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { bufferOf, pdfText } from '../records/testing/files.ts';

const server = await testServer();
const hour = (hours: number) => Date.UTC(2040, 0, 1) + hours * HOUR_MS;
beforeEach(() => {
  server.clock.nowMs = hour(0);
});

/** One gas meter on two checklists, normal up to 300 m³ a day. */
async function boilerHouse() {
  const plant = await server.plant();
  const listOf = async (title: string) => {
    const check = {
      ...{ id: randomUUID(), kind: 'reading', label: 'Gas', unit: 'm³', equipmentCode: 'GM-1' },
      ...{ meter: true, multiplier: 10, perDay: { max: 300 } },
    };
    const sections = [{ id: randomUUID(), title: 'Meters', checks: [check] }];
    return { checklist: await plant.publish({ title, sections }), checkId: check.id };
  };
  const [daily, weekly] = [await listOf('Daily'), await listOf('Weekly')];
  const tablet = await plant.enrol();
  server.clock.nowMs = hour(240);
  const params = { checklistId: daily.checklist.id, checkId: daily.checkId };

  return {
    ...{ plant, tablet, weekly, params },
    read: (at: number, reading: number, more: object = {}, { checklist, checkId } = daily) => ({
      ...newConfirm(plant.a.id, newRound(checklist), checkId, { value: { reading }, ...more }),
      createdAtMs: hour(at),
    }),
    async correct({ requestId, body, createdAtMs }, reading: number, more: object = {}) {
      const changed = { value: { reading }, seen: [requestId], taken: { atMs: createdAtMs } };
      const confirm = newConfirm(null, body.round, body.checkId, { ...changed, ...more });
      const requests = [{ ...confirm, createdAtMs: hour(240) }];
      await plant.console.call(submitRequests, { body: { requests } });
    },
    findings: async () => (await plant.console.call(listFindings, { query: {} })).items,
    async uses(from = 0) {
      const query = { fromMs: hour(from), toMs: hour(241) };
      const { points } = await plant.console.call(getTrend, { params, query });
      return points.map(({ use }) => `${use?.amount ?? '-'}/${use?.perDay ?? '-'}`).join(' ');
    },
  };
}

test('a tablet that has not heard of a new meter raises no alarm, and its record says what it was judged by', async () => {
  const { plant, tablet, read, findings, uses, weekly } = await boilerHouse();
  await tablet.sync(read(0, 1000), read(24, 4, { replaced: { final: 1006, start: 0 } }, weekly));
  const unaware = read(48, 14, { previousReading: 1000, use: { fault: 'backwards' } });
  await tablet.sync(unaware);
  expect(await findings()).toEqual([]);
  expect(await uses()).toBe('-/- 100/100 100/100');
  expect(await uses(47)).toBe('100/100');

  const params = { roundId: unaware.body.round.id, checkId: unaware.body.checkId };
  const [{ confirm }] = await plant.console.call(getAnswerHistory, { params });
  expect([confirm.previousReading, confirm.use]).toEqual([4, { amount: 100, perDay: 100 }]);
});

test('a correction keeps its reading where it was, and later readings are judged by it', async () => {
  const { tablet, read, correct, findings, uses } = await boilerHouse();
  const slip = read(24, 1029);
  await tablet.sync(read(0, 1000), slip);
  await correct(slip, 1010);
  await tablet.sync(read(48, 1020, { previousReading: 1029, use: { fault: 'backwards' } }));
  expect(await findings()).toEqual([]);
  expect(await uses()).toBe('-/- 100/100 100/100');
});

test('too much use a day opens a finding, even if the tablet could not know', async () => {
  const { tablet, read, findings } = await boilerHouse();
  await tablet.sync(read(0, 1000), read(23.9, 1010), read(24, 1011));
  expect(await findings()).toEqual([]);
  await tablet.sync(read(36, 1031, { previousReading: 1000, use: { amount: 310, perDay: 207 } }));
  const [finding] = await findings();
  expect(finding.sightings).toMatchObject([
    { abnormal: 'rate_high', use: { perDay: 400 }, excess: 100 },
  ]);

  const change = { type: 'finding', key: finding.id, seq: 1, row: finding };
  expect(changesFor(change, 1)).toMatchObject([
    { row: { sightings: [{ abnormal: 'unexpected' }] } },
  ]);
});

test('a reading that arrives late tells of the excess use that it brings to light, once, and across a new meter too', async () => {
  const { plant, tablet, read, findings, params, weekly } = await boilerHouse();
  const high = read(48, 1064);
  await tablet.sync(high, read(48.1, 1, { replaced: { final: 1065, start: 0 } }));
  expect(await findings()).toEqual([]);
  await tablet.sync(read(24, 1000, {}, weekly));
  await tablet.sync(read(0, 990));
  const stamp = { requestId: high.requestId, by: { id: plant.a.id } };
  expect(await findings()).toMatchObject([
    {
      ...{ attention: 'new', timesSeen: 2, check: params },
      sightings: [
        { abnormal: 'rate_high', use: { perDay: 640 }, observedAtMs: hour(48), stamp },
        { abnormal: 'rate_high', use: { perDay: 657, across: 'replacement' } },
      ],
    },
  ]);

  const query = { fromMs: hour(0), toMs: hour(241) };
  const [series] = seriesOf(await plant.console.call(getTrend, { params, query }));
  const marks = perDaySeries(series).points.map(({ abnormal }) => abnormal);
  expect(marks).toEqual([undefined, 'rate_high', 'rate_high']);
  const last = series.points.at(-1);
  expect(usageText(last?.use, last, wordsIn('en'))).toContain('657 m³ a day · ! Use too high');
});

test('so does a reading that comes later in the same batch', async () => {
  const { tablet, read, findings } = await boilerHouse();
  await tablet.sync(read(48, 1064), read(24, 1000));
  expect(await findings()).toMatchObject([{ sightings: [{ use: { perDay: 640 } }] }]);
});

test('a rate that its tablet has told of is not told again when the reading before it arrives', async () => {
  const { tablet, read, findings } = await boilerHouse();
  await tablet.sync(read(48, 1064, { previousReading: 1000, use: { amount: 640, perDay: 640 } }));
  await tablet.sync(read(24, 1000));
  expect(await findings()).toMatchObject([
    { timesSeen: 1, sightings: [{ abnormal: 'rate_high' }] },
  ]);
});

test('a correction that makes a later rate too high opens a finding, though one was closed since', async () => {
  const { tablet, read, correct, findings } = await boilerHouse();
  const slip = read(24, 1040);
  await tablet.sync(read(0, 1000), slip, read(48, 1050));
  const body = { finding: findingRef((await findings())[0]), note: 'Misread' };
  const close = { ...slip, requestId: randomUUID(), kind: 'finding.close', body };
  await tablet.sync({ ...close, createdAtMs: hour(239) });
  await correct(slip, 1010);
  const open = (await findings()).filter(({ closed }) => !closed);
  expect(open).toMatchObject([{ sightings: [{ use: { perDay: 400 }, observedAtMs: hour(48) }] }]);
});

test('a reading by a doubted clock has use and no rate, and raises no alarm', async () => {
  const { tablet, read, findings, uses } = await boilerHouse();
  await tablet.sync(read(0, 1000));
  // Its clock has jumped between the tap and this call.
  const requests = [{ ...read(5, 1020), clockOffsetMs: 0 }];
  await tablet.call(sync, { body: { cursor: tablet.cursor, requests, sentAtMs: hour(200) } });
  await tablet.sync(read(72, 1030));
  expect(await uses()).toBe('-/- 200/- 100/100');
  expect(await findings()).toEqual([]);
});

test('saying afterwards that the meter was replaced corrects its finding, and is in every record', async () => {
  const { plant, tablet, read, correct, findings, weekly, params } = await boilerHouse();
  const drop = read(72, 4);
  await tablet.sync(read(0, 1000), read(24, 1010), read(48, 1020, {}, weekly), drop);
  expect(await findings()).toMatchObject([{ sightings: [{ abnormal: 'backwards' }] }]);
  const replaced = { final: 1026, start: 0 };
  await correct(drop, 4, { replaced });
  expect(await findings()).toMatchObject([{ corrected: { replaced } }]);

  const query = { from: '2040-01-02', to: '2040-01-09' };
  const api = plant.console;
  const sheet = await readSheet(await bufferOf(api.call(exportLogSheet, { params, query })));
  expect(sheet).toContainEqual(['Meters', 'GM-1 · Gas · Use', 'm³', '× 10', 100, 100]);
  expect(sheet).toContainEqual(['Meters', 'GM-1 · Gas · Use per day', 'm³', '≤ 300', 100, 100]);
  expect(String(await bufferOf(api.call(exportAnswers, { query })))).toContain(',1026,0\r\n');
  const ofRound = { params: { roundId: drop.body.round.id }, query: {} };
  expect(await pdfText(await bufferOf(api.call(exportRound, ofRound)))).toContain(
    'the old one ended at 1026, the new one began at 0',
  );
});
