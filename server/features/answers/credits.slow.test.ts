import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { MAX_SEEN, seenOf } from '../../../shared/answers/answer.ts';
import { getAnswerHistory } from '../../../shared/answers/api.ts';
import { contributionsOf, deedOf } from '../../../shared/answers/contributions.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import {
  exportAnswers,
  exportLogSheet,
  exportRound,
  listTrail,
} from '../../../shared/records/api.ts';
import { getRound } from '../../../shared/rounds/api.ts';
import { authorName, trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { faultsIn } from '../../testing/faults.ts';
import { testServer } from '../../testing/server.ts';
import { bufferOf, csvRows, pdfText } from '../records/testing/files.ts';

const server = await testServer();
const START_MS = Date.parse('2026-03-02T09:00Z');
const minute = (count: number) => START_MS + count * MINUTE_MS;
server.clock.nowMs = minute(0);
const plant = await server.plant();
const { console: api, a, b } = plant;
const tablet = await plant.enrol('Boiler tablet');
server.clock.nowMs = minute(60);

const pressure = randomUUID();
const publish = () =>
  plant.publish({
    title: 'Boiler',
    sections: [
      {
        id: randomUUID(),
        title: 'Boiler',
        checks: [{ id: pressure, kind: 'reading', label: 'Pressure', unit: 'psi' }],
      },
    ],
  });
const checklist = await publish();
const PHOTO = 'a'.repeat(64);

/** A confirm at a minute past nine, by someone who had seen these others. */
function tap(who, round, at, observation, ...others) {
  const seen = [...new Set(others.flatMap((other) => [...other.body.seen, other.requestId]))];
  const value = { reading: observation.reading };
  const confirm = newConfirm(who?.id ?? null, round, pressure, { ...observation, value, seen });
  return { ...confirm, createdAtMs: minute(at) };
}

async function storyOf({ id: roundId }) {
  const { answers } = await api.call(getRound, { params: { roundId } });
  return contributionsOf(answers[0].standing).map((part) => {
    const at = (trustedTimeMs(part.credit) - START_MS) / MINUTE_MS;
    return `${authorName(part.credit)} ${deedOf(part)} at ${at}`;
  });
}

test("A1 a value, a note and a photo each stay their author's, in every record", async () => {
  const own = await publish();
  const round = newRound(own);
  const read = { ...tap(a, round, 1, { reading: 52, decimals: 1 }), unverified: true };
  const noted = tap(b, round, 10, { reading: 52, note: 'Hissing' }, read);
  const shot = tap(a, round, 20, { reading: 52, note: 'Hissing', photos: [PHOTO] }, noted);
  for (const request of [read, noted, shot]) await tablet.sync(request);
  expect(await storyOf(round)).toEqual([
    'Operator A answered at 1',
    'Operator B noted at 10',
    'Operator A photographed at 20',
  ]);

  const period = { from: '2026-03-02', to: '2026-03-02' };
  const csv = await bufferOf(api.call(exportAnswers, { query: { checklistId: own.id } }));
  expect(csvRows(csv)).toMatchObject([
    {
      Reading: '52.0',
      Who: 'Operator A',
      Answered: '2026-03-02 09:01:00',
      Flags: 'Without PIN',
      'Note by': 'Operator B 2026-03-02 09:10:00',
      'Photo by': 'Operator A 2026-03-02 09:20:00',
    },
  ]);

  const pdf = pdfText(await bufferOf(api.call(exportRound, { params: { roundId: round.id } })));
  expect(pdf).toMatch(/52\.0 psi Operator A \(Boiler tablet\) 2026-03-02 09:01:00 .*?Without PIN/);
  expect(pdf).toMatch(
    /Note by: Operator B \(Boiler tablet\) · 2026-03-02 09:10:00 .*?Note: Hissing/,
  );
  expect(pdf).not.toContain('Replaced');

  const sheet = await bufferOf(
    api.call(exportLogSheet, { params: { checklistId: own.id }, query: period }),
  );
  const notes = (await readSheet(sheet, 'Notes')).slice(1);
  expect(notes.map((row) => [row[4], row[5], row[7]])).toEqual([
    ['Operator B', 'Hissing', 'Note by'],
    ['Operator A', null, 'Photo by'],
  ]);
  expect((await readSheet(sheet, 'Who and when')).flat()).toContain(
    'Operator A\n2026-03-02 09:01:00\nWithout PIN',
  );

  const { items } = await api.call(listTrail, { query: { subject: round.id } });
  expect(items.map(({ who, about, madeAtMs }) => [who, about, madeAtMs])).toEqual([
    ['Operator A', "Boiler · Pressure: 52 psi (Operator A's answer)", minute(20)],
    ['Operator B', "Boiler · Pressure: 52 psi (Operator A's answer) · Hissing", minute(10)],
    ['Operator A', 'Boiler · Pressure: 52.0 psi', minute(1)],
  ]);
});

test("A1 a changed value is its changer's, and so is one that is changed back", async () => {
  const round = newRound(checklist);
  const first = tap(a, round, 1, { reading: 52, note: 'Steady', photos: [PHOTO] });
  const changed = tap(b, round, 2, { reading: 53, note: 'Steady', photos: [PHOTO] }, first);
  await tablet.sync(
    first,
    changed,
    tap(b, round, 3, { reading: 52, note: 'Steady', photos: [PHOTO] }, changed),
  );
  expect(await storyOf(round)).toEqual([
    'Operator B answered at 3',
    'Operator A notedWithPhotos at 1',
  ]);
});

test("A1 words that are added to another's note are the adder's alone", async () => {
  const round = newRound(checklist);
  const first = tap(a, round, 1, { reading: 52, note: 'Lamp lit.' });
  const added = tap(b, round, 2, { reading: 52, note: 'Lamp lit.\nReset' }, first);
  const longer = tap(b, round, 3, { reading: 52, note: 'Lamp lit.\nReset it.' }, added);
  await tablet.sync(longer, first, added);
  const { answers } = await api.call(getRound, { params: { roundId: round.id } });
  expect(contributionsOf(answers[0].standing).map(({ note }) => note)).toEqual([
    'Lamp lit.',
    'Reset it.',
  ]);
  expect(await storyOf(round)).toEqual(['Operator A answered at 1', 'Operator B noted at 3']);
});

test('A1 the records agree on who gave a value first, who agreed and who did not', async () => {
  const own = await publish();
  const round = newRound(own);
  const [first, second] = [tap(a, round, 1, { reading: 75 }), tap(b, round, 2, { reading: 75 })];
  const noted = tap(b, round, 3, { reading: 75, note: 'Steady' }, first, second);
  await tablet.sync(first, second, noted, tap(a, round, 4, { reading: 90 }));

  const csv = await bufferOf(api.call(exportAnswers, { query: { checklistId: own.id } }));
  expect(csvRows(csv)).toMatchObject([
    { Who: 'Operator A', 'Also answered by': 'Operator B 2026-03-02 09:02:00' },
  ]);
  const pdf = pdfText(await bufferOf(api.call(exportRound, { params: { roundId: round.id } })));
  expect(pdf).toMatch(
    /75 psi Operator A .*Also answered: Operator B .*Conflict \(90 psi\): Operator A/,
  );
  const query = { from: '2026-03-02', to: '2026-03-02' };
  const sheet = await bufferOf(
    api.call(exportLogSheet, { params: { checklistId: own.id }, query }),
  );
  expect((await readSheet(sheet, 'Notes')).slice(1).map((row) => [row[3], row[4], row[7]])).toEqual(
    [
      [75, 'Operator B', 'Note by'],
      [90, 'Operator A', 'Conflict'],
    ],
  );
});

test("A1 a kept paper answer is still its observer's, who can be found in the trail", async () => {
  const round = newRound(checklist);
  const paper = { observedBy: 'Pat "P" Lee', observedAtMs: minute(15) };
  const typed = tap(null, round, 15, { reading: 40, paper });
  const sign = newRequest(null, 'sign', { round, finishes: true, paper }, minute(15));
  await api.call(submitRequests, { body: { requests: [typed, sign] } });
  const other = tap(b, round, 20, { reading: 41 });
  const kept = tap(b, round, 30, { reading: 40 }, typed, other);
  await tablet.sync(other, kept, tap(a, round, 40, { reading: 40, note: 'Agreed' }, kept));
  expect(await storyOf(round)).toEqual([
    'Pat "P" Lee answered at 15',
    'Operator B chose at 30',
    'Operator A noted at 40',
  ]);
  const { items } = await api.call(listTrail, { query: { who: 'pat "p"' } });
  expect(items.map(({ type }) => type)).toEqual(['request.sign', 'request.confirm']);
});

test('A1 what a request says of another author is ignored, and an impossible paper date is rejected', async () => {
  const round = newRound(checklist);
  const credit = {
    requestId: randomUUID(),
    seq: 1,
    by: a,
    atMs: minute(1),
    receivedAtMs: minute(1),
  };
  await tablet.sync(tap(b, round, 5, { reading: 1, credits: { value: [credit] }, by: a }));
  expect(await storyOf(round)).toEqual(['Operator B answered at 5']);

  const requests = [Date.parse('0027-01-01'), minute(90)].map((observedAtMs) =>
    tap(null, round, 5, { reading: 2, paper: { observedBy: 'P', observedAtMs } }),
  );
  const { receipts } = await api.call(submitRequests, { body: { requests } });
  expect(receipts.map(({ outcome }) => outcome)).toEqual(['rejected', 'rejected']);
});

test('A1 who did what does not depend on the order or the batches in which confirms arrive', async () => {
  const order = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 });
  const arrival = fc.asyncProperty(order, fc.nat(5), async (indexes, split) => {
    const round = newRound(checklist);
    const first = tap(a, round, 1, { reading: 52, note: 'Steady' });
    const rival = tap(b, round, 2, { reading: 60 });
    const kept = tap(b, round, 3, { reading: 52, note: 'Steady' }, first, rival);
    const shot = tap(b, round, 4, { reading: 52, note: 'Steady', photos: [PHOTO] }, kept);
    const reworded = tap(a, round, 5, { reading: 52, note: 'Rising', photos: [PHOTO] }, shot);
    const requests = indexes.map((index) => [first, rival, kept, shot, reworded][index]);
    await tablet.sync(...requests.slice(0, split));
    await tablet.sync(...requests.slice(split));
    expect(await storyOf(round)).toEqual([
      'Operator A answered at 1',
      'Operator B chose at 3',
      'Operator A noted at 5',
      'Operator B photographed at 4',
    ]);
  });
  await fc.assert(arrival, { seed: 13, numRuns: 25 });
  expect(await faultsIn(server.deps.db)).toEqual([]);
});

test('S4 a check that has been corrected over a thousand times can be corrected again', async () => {
  const round = newRound(checklist);
  const earlier = Array.from({ length: MAX_SEEN + 1 }, () => randomUUID());
  const last = tap(a, round, 1, { reading: 1 });
  last.body.seen = earlier;
  await tablet.sync(last);
  const [answer] = (await api.call(getRound, { params: { roundId: round.id } })).answers;
  const again = tap(a, round, 2, { reading: 2 });
  again.body.seen = seenOf(answer);
  expect(again.body.seen).toHaveLength(MAX_SEEN);
  await tablet.sync(again);
  const history = await api.call(getAnswerHistory, {
    params: { roundId: round.id, checkId: pressure },
  });
  expect(history.map(({ receipt }) => [receipt.outcome, receipt.version])).toEqual([
    ['accepted', 1],
    ['accepted', 2],
  ]);
});
