import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { newConfirm, newRequest, newRound } from '../../server/testing/client.ts';
import { testServer } from '../../server/testing/server.ts';
import { copyOf, MAX_LOGBOOK_IDS } from '../../shared/handover/handover.ts';
import { standing } from '../../shared/logbook/kinds.ts';
import { DAY_MS } from '../../shared/time.ts';
import { saveEnrolment } from '../../web/store/start-afresh.ts';
import { openTestTablet } from '../../web/store/testing/tablet.ts';
import { gatherSheet } from '../../web/tablet/handover/gather.ts';
import { viewHandovers } from '../../web/tablet/handover/view.ts';
import { entriesOnSheet, gatherLogbook, missedEntries } from '../../web/tablet/logbook/handover.ts';
import { type EntryView, viewLogbook } from '../../web/tablet/logbook/view.ts';
import { type Revising, writeIntent } from '../../web/ui/logbook/write-intent.ts';

const server = await testServer();
const notesOf = (entries: EntryView[]) => entries.map((entry) => standing(entry).note);

async function twoTablets() {
  const plant = await server.plant();
  const [outgoing, incoming] = [{ operatorId: plant.a.id }, { operatorId: plant.b.id }];
  async function open(name: string) {
    const tablet = await openTestTablet(server.fetch);
    const client = await plant.enrol(name);
    const { deviceId, token, siteId } = client;
    await saveEnrolment(tablet.store, { deviceId, token, siteId, name });
    await tablet.drain();
    const { record, screen, drain } = tablet;
    return {
      ...{ client, screen, drain, record },
      async write(note: string, happenedAtMs?: number, revising?: Revising) {
        await record(outgoing, [writeIntent({ note, photos: [], happenedAtMs }, revising)]);
        // Entries are ordered by time, and no person does two things in one millisecond.
        await sleep(3);
      },
      sheetNotes: () => notesOf(entriesOnSheet(screen(), gatherLogbook(screen()))),
      async give() {
        const body = { note: '', sheet: gatherSheet(screen(), Date.now()) };
        expect(await record(outgoing, [{ kind: 'handover.give', body }])).toHaveProperty(
          'saved',
          true,
        );
      },
      /** Gives the notes that the incoming operator read. */
      async takeOver() {
        const [handover] = viewHandovers(screen()).waiting;
        if (!handover?.sheet.logbook) throw new Error('No handover with a logbook is waiting');
        const body = { handover: copyOf(handover) };
        await record(incoming, [{ kind: 'handover.acknowledge', body }]);
        return notesOf(entriesOnSheet(screen(), handover.sheet.logbook));
      },
    };
  }
  return { plant, outgoing, one: await open('One'), two: await open('Two') };
}

test('unsent entries are on the sheet, and are read on another tablet in order of time', async () => {
  const { one, two } = await twoTablets();
  await one.write('Blowdown');
  await one.write('Boiler 2', Date.now() - DAY_MS);
  await one.give();
  // Until somebody has acknowledged them, they are on every sheet.
  expect(one.sheetNotes()).toEqual(['Boiler 2', 'Blowdown']);
  await one.drain();
  await two.drain();
  expect(await two.takeOver()).toEqual(['Boiler 2', 'Blowdown']);
  expect(two.sheetNotes()).toEqual([]);
});

test('an entry that is late, back-dated or corrected is on the next sheet', async () => {
  const { one, two } = await twoTablets();
  await two.write('Late, from the basement');
  await one.write('20 L');
  await one.write('Quiet');
  await one.give();
  expect(await one.takeOver()).toEqual(['20 L', 'Quiet']);

  const entry = viewLogbook(one.screen()).at(-1) as EntryView;
  await one.write('25 L', undefined, { entry, strike: false });
  await one.write('Back-dated', Date.now() - 10 * DAY_MS);
  await two.drain();
  await one.drain();
  expect(one.sheetNotes()).toEqual(['Back-dated', 'Late, from the basement', '25 L']);
  expect(notesOf(missedEntries(one.screen()))).toEqual(['Late, from the basement']);
});

test('a correction of the time, made unaware of one of the words, leaves those words', async () => {
  const { one, two } = await twoTablets();
  await one.write('20 L');
  await one.drain();
  await two.drain();
  const revising = { entry: viewLogbook(two.screen())[0] as EntryView, strike: false };
  const writtenMs = standing(revising.entry).happenedAtMs;
  await one.write('25 L', writtenMs, revising);
  await two.write('20 L', writtenMs - DAY_MS, revising);
  await one.drain();
  await two.drain();
  expect(viewLogbook(two.screen()).map(standing)).toMatchObject([
    { note: '25 L', happenedAtMs: writtenMs - DAY_MS },
  ]);
});

test('an entry does not come back once tablets have dropped the handover that showed it', async () => {
  const { one } = await twoTablets();
  await one.write('Boiler 2');
  const read = [];
  for (let shift = 0; shift < 8; shift++) {
    await one.give();
    read.push(...(await one.takeOver()));
    await one.drain();
  }
  expect(read).toEqual(['Boiler 2']);
});

test('a handover from 0.1.0, which shows no entries, leaves them for the next', async () => {
  const { plant, one, two } = await twoTablets();
  await one.write('Boiler 2');
  const { logbook: _, ...sheet } = gatherSheet(two.screen(), Date.now());
  const from = { id: plant.a.id, name: plant.a.name };
  const handover = { id: crypto.randomUUID(), from, atMs: Date.now(), note: '', sheet };
  await two.client.sync(newRequest(plant.b.id, 'handover.acknowledge', { handover }));
  await one.drain();
  expect(viewHandovers(one.screen()).last?.id).toBe(handover.id);
  expect(one.sheetNotes()).toEqual(['Boiler 2']);
});

test('entries that a sheet has no room for are counted, and go on the next', async () => {
  const { one, outgoing } = await twoTablets();
  const total = MAX_LOGBOOK_IDS + 5;
  const notes = Array.from({ length: total }, (_, index) => `Entry ${index}`);
  await one.record(
    outgoing,
    notes.map((note) => writeIntent({ note, photos: [] })),
  );
  expect(gatherLogbook(one.screen()).total).toBe(total);
  await one.give();
  const read = await one.takeOver();
  expect([...read, ...one.sheetNotes()].sort()).toEqual(notes.sort());
});

test('an unscheduled round that is left open is on every sheet', async () => {
  const { plant, one } = await twoTablets();
  const round = newRound(plant.checklist);
  await one.client.sync(
    newConfirm(plant.a.id, round, plant.checkIds[0], { value: { status: 'ok' } }),
  );
  await one.drain();
  await one.give();
  await one.takeOver();
  expect(gatherSheet(one.screen(), Date.now()).rounds.items).toMatchObject([{ id: round.id }]);
});
