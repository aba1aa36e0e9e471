import { randomUUID } from 'node:crypto';
import { afterEach, expect, test, vi } from 'vitest';
import { found } from '../server/core/api/route.ts';
import { pdfOf, uploader } from '../server/features/documents/testing/files.ts';
import { faultsIn } from '../server/testing/faults.ts';
import { changeDocument, listDocuments, removeDocument } from '../shared/documents/api.ts';
import type { PlantDocument } from '../shared/documents/document.ts';
import { getRecovery } from '../shared/restores/api.ts';
import type { Fetch } from '../web/api/call.ts';
import { type DocumentStore, openDocumentStore } from '../web/store/documents.ts';
import { openDraftStore } from '../web/store/drafts.ts';
import { DOCUMENT_DATABASE } from '../web/store/make-room.ts';
import { updateLocal } from '../web/store/store.ts';
import { keepDocuments } from '../web/sync/documents.ts';
import { WORK_OFFLINE } from '../web/sync/work-offline.ts';
import { OPENED_DOCUMENTS } from '../web/view/document-plan.ts';
import { losableServer, realTablet } from './recovery/plant.ts';

const server = await losableServer();
const GAS = { kind: 'finding.report', body: { title: 'Smell of gas', severity: 'high' } } as const;
const diskFull = () => new DOMException('The disk is full', 'QuotaExceededError');

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

async function boilerHouse(name: string = randomUUID()) {
  const plant = await server.plant();
  const tablet = await realTablet(plant.console);
  const stored = openDocumentStore(name);
  /** Of each call for a piece. */
  const offsets: number[] = [];

  function keep(through: Fetch = server.fetch, files: DocumentStore = stored) {
    const fetch: Fetch = (path, init) => {
      offsets.push(Number(/offset=(\d+)/.exec(path)?.[1]));
      return through(path, init);
    };
    const never = new AbortController().signal;
    const lock = { run: <T>(work: (signal: AbortSignal) => Promise<T>) => work(never) };
    return keepDocuments({ store: tablet.store, mirror: tablet.mirror, lock, files, fetch }, never);
  }
  async function titlesHeld(): Promise<string[]> {
    const held = await stored.held();
    const rows = tablet.screen().rows('document');
    return [...held]
      .map(([hash, bytes]) => {
        const row = rows.find(({ file }) => file.sha256 === hash && file.bytes === bytes);
        return row?.title ?? 'a part, or a stray';
      })
      .sort();
  }
  return {
    ...plant,
    ...{ tablet, files: stored, offsets, keep, titlesHeld },
    upload: uploader(plant.console),
    sync: () => tablet.drain().then(() => keep()),
    at: ({ id }: PlantDocument) => ({ params: { documentId: id } }),
  };
}

test('T16 a file comes in pieces, goes on where a gap cut it off, and is whole only at its end', async () => {
  const { tablet, upload, keep, files, offsets } = await boilerHouse();
  const bytes = pdfOf(1_500_000);
  const { file } = await upload('Manual.pdf', bytes);
  await tablet.drain();

  const oneCall: Fetch = (path, init) =>
    offsets.length > 1 ? Promise.reject(new TypeError('No signal')) : server.fetch(path, init);
  expect(await keep(oneCall)).toBe('cut_off');
  expect(await files.read(file)).toBeUndefined();
  const reached = found((await files.held()).get(file.sha256));
  expect(offsets.splice(0)).toEqual([0, reached]);

  expect(await keep()).toBe('done');
  expect(offsets.slice(0, 2)).toEqual([reached, reached + 4000]);
  expect(Buffer.from(found(await files.read(file))).equals(bytes)).toBe(true);
});

test('T16 a piece gives way to a new request, and none is fetched while sending is on hold', async () => {
  const { tablet, a, upload, keep, offsets, titlesHeld } = await boilerHouse();
  await upload('Valves.pdf', pdfOf(5000));
  await tablet.drain();

  let call: AbortSignal | null | undefined;
  const hangsUntilTap: Fetch = (_, { signal }) => {
    call = signal;
    tablet.tap(a.id, GAS);
    return new Promise(() => {});
  };
  expect(await keep(hangsUntilTap)).toBe('paused');
  expect(call?.aborted).toBe(true);

  await updateLocal(tablet.store, WORK_OFFLINE, () => true);
  await tablet.drain({ force: true });
  expect(await keep()).toBe('paused');
  expect(offsets).toHaveLength(1);
  await updateLocal(tablet.store, WORK_OFFLINE, () => false);
  await keep();
  expect(await titlesHeld()).toEqual(['Valves']);
});

test('T16 bytes that fail their hash are dropped and not fetched again at once, and hold up no others', async () => {
  const { tablet, upload, keep, offsets, titlesHeld } = await boilerHouse();
  const { file } = await upload('Spoilt.pdf', pdfOf(1000));
  await upload('Sound.pdf', pdfOf(2000));
  await tablet.drain();

  const portal: Fetch = async () => new Response('x'.repeat(1000));
  expect(await keep(portal)).toBe('paused');
  const spoils: Fetch = async (path, init) => {
    const response = await server.fetch(path, init);
    return path.includes(file.sha256) ? new Response(pdfOf(1000), response) : response;
  };
  await keep(spoils);
  await keep(spoils);
  expect(offsets).toHaveLength(3);
  expect(await titlesHeld()).toEqual(['Sound']);
});

test('T16 what was replaced or removed is dropped, on hold too', async () => {
  const { console, tablet, upload, sync, keep, at, titlesHeld } = await boilerHouse();
  const [valves, old] = [
    await upload('Valves.pdf', pdfOf(900)),
    await upload('Old.pdf', pdfOf(900)),
  ];
  await sync();
  expect(await titlesHeld()).toEqual(['Old', 'Valves']);

  await upload('Valves.pdf', pdfOf(900), valves.id);
  await console.call(removeDocument, at(old));
  await updateLocal(tablet.store, WORK_OFFLINE, () => true);
  await tablet.drain({ force: true });
  await keep();
  expect(await titlesHeld()).toEqual([]);
});

test('T16 with too little room it keeps the marked, then the last opened, then the smallest', async () => {
  const { console, tablet, files, upload, sync, at, titlesHeld } = await boilerHouse();
  // Half of so little is left for the outbox.
  const estimate = async () => ({
    quota: 20_000,
    usage: [...(await files.held()).values()].reduce((sum, bytes) => sum + bytes, 0),
  });
  vi.stubGlobal('navigator', { storage: { estimate } });
  const add = (title: string, bytes: number) => upload(`${title}.pdf`, pdfOf(bytes));
  const [large, middling] = [await add('Large', 6000), await add('Middling', 4000)];
  await Promise.all([add('Small', 3000), add('Tiny', 1000)]);
  await sync();
  expect(await titlesHeld()).toEqual(['Middling', 'Small', 'Tiny']);

  await console.call(changeDocument, { ...at(large), body: { keepFirst: true } });
  await sync();
  expect(await titlesHeld()).toEqual(['Large', 'Small', 'Tiny']);
  await updateLocal(tablet.store, OPENED_DOCUMENTS, () => [middling.id]);
  await sync();
  expect(await titlesHeld()).toEqual(['Large', 'Middling']);
});

test('T16 a disk that fills while fetching is given room back, and is not filled again', async () => {
  const { tablet, files, upload, keep, offsets, titlesHeld } = await boilerHouse();
  for (const size of [1000, 2000, 3000, 4000]) await upload(`${size}.pdf`, pdfOf(size));
  await tablet.drain();
  const small: DocumentStore = {
    ...files,
    addPiece: (file, ...piece) =>
      file.bytes === 4000 ? Promise.reject(diskFull()) : files.addPiece(file, ...piece),
  };
  await keep(server.fetch, small);
  expect(await titlesHeld()).toEqual(['1000', '2000']);
  await keep();
  expect(offsets).toHaveLength(4);
});

test.for(['an answer', 'a draft'])(
  'T16 on a full disk, documents go so that %s is saved',
  async (what) => {
    const { tablet, a, upload, sync, titlesHeld } = await boilerHouse(DOCUMENT_DATABASE);
    await upload('Valves.pdf', pdfOf(900));
    await sync();
    expect(await titlesHeld()).toEqual(['Valves']);

    const drops = vi.spyOn(indexedDB, 'deleteDatabase');
    for (const method of ['add', 'put'] as const) {
      const write = IDBObjectStore.prototype[method];
      vi.spyOn(IDBObjectStore.prototype, method).mockImplementation(function (
        this: IDBObjectStore,
        ...args
      ) {
        if (drops.mock.calls.length === 0) throw diskFull();
        return write.apply(this, args);
      });
    }
    const drafts = openDraftStore(randomUUID());
    const draft = { operatorId: a.id, name: 'note', fields: {} };
    if (what === 'an answer') await tablet.tap(a.id, GAS);
    else await drafts.write({ key: [a.id, 'note'], draft, addPhotos: [], dropPhotos: [] });
    await tablet.mirror.settled();
    expect([...tablet.screen().entries(), ...(await drafts.readAll())]).toHaveLength(1);
    expect(await titlesHeld()).toEqual([]);
  },
);

test('R1 a restore brings back no replaced revision and no removed document', async () => {
  const { console, tablet, upload, sync, at, backUp, titlesHeld } = await boilerHouse();
  const [valves, old] = [
    await upload('Valves.pdf', pdfOf(900)),
    await upload('Old.pdf', pdfOf(900)),
  ];
  const restore = await backUp();
  const second = pdfOf(900);
  const revised = await upload('Valves B.pdf', second, valves.id);
  await console.call(removeDocument, at(old));
  await upload('Redone.pdf', pdfOf(900));
  await sync();

  await restore();
  await console.call(changeDocument, { ...at(valves), body: { title: 'Valve diagram' } });
  const redone = await upload('Redone.pdf', pdfOf(900));
  await sync();
  const lost = { title: 'Valve diagram', revision: 2, file: revised.file, lost: true };
  expect(await console.call(listDocuments)).toMatchObject([{ id: redone.id }, lost]);
  expect((await console.call(getRecovery))?.returned).toContainEqual(
    expect.objectContaining({ type: 'document', id: valves.id, needsLook: true }),
  );
  // The tablet has the only copy, and goes on showing it.
  expect(await titlesHeld()).toEqual(['Redone', 'Valve diagram']);

  const whole = await upload('Valves B.pdf', second, valves.id);
  expect(whole).toMatchObject({ revision: 2, revisedAtMs: revised.revisedAtMs });
  await tablet.drain();
  expect(tablet.screen().row('document', valves.id)?.lost).toBeUndefined();
  expect(await faultsIn(server.deps.db)).toEqual([]);
});

test('R1 a restore that goes back on purpose undoes a revision', async () => {
  const { console, upload, sync, backUp, files } = await boilerHouse();
  const first = await upload('Valves.pdf', pdfOf(900));
  const restore = await backUp();
  await upload('Wrong file.pdf', pdfOf(900), first.id);
  await sync();
  await new Promise((resolve) => setTimeout(resolve, 2));
  await restore({ onPurpose: true });
  await sync();
  expect(await console.call(listDocuments)).toEqual([first]);
  expect([...(await files.held()).keys()]).toEqual([first.file.sha256]);
});
