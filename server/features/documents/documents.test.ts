import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { eq, sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import type { ChecklistContent } from '../../../shared/checklists/checklist.ts';
import {
  attachDocuments,
  changeDocument,
  type DocumentChange,
  getDocumentFile,
  getDocumentPiece,
  listDocuments,
  listDocumentUses,
  listMachineDocuments,
  putDocumentFile,
  removeDocument,
} from '../../../shared/documents/api.ts';
import type { PlantDocument } from '../../../shared/documents/document.ts';
import { DOCUMENT_LIMITS } from '../../../shared/documents/limits.ts';
import { finderOf } from '../../../shared/documents/names.ts';
import { sync } from '../../../shared/protocol/api.ts';
import { PROTOCOL } from '../../../shared/protocol/protocol.ts';
import { listTrail } from '../../../shared/records/api.ts';
import { addEquipment, mergeEquipment } from '../../../shared/register/api.ts';
import { faultsIn } from '../../testing/faults.ts';
import { testServer } from '../../testing/server.ts';
import { BLOCK_BYTES } from './blocks.ts';
import { documentBlocks, documents } from './tables.ts';
import { pdfOf, uploader } from './testing/files.ts';

const server = await testServer();
const { db } = server.deps;
const PNG = readFileSync('web/public/icon-192.png');

async function openPlant() {
  const plant = await server.plant();
  const at = ({ id }: PlantDocument) => ({ params: { documentId: id } });
  return {
    ...plant,
    at,
    upload: uploader(plant.console),
    change: (document: PlantDocument, body: DocumentChange) =>
      plant.console.call(changeDocument, { ...at(document), body }),
    blocks: () => db.$count(documentBlocks, eq(documentBlocks.siteId, plant.site.id)),
  };
}

async function bytesOf(response: Promise<Response>): Promise<Buffer> {
  return Buffer.from(await (await response).arrayBuffer());
}

test('a document is added, put on a type of machine, revised and removed, and the trail tells each', async () => {
  const { console, upload, change, at, blocks } = await openPlant();
  const added = await upload('Valves.pdf', pdfOf(BLOCK_BYTES + 1));
  expect(added).toMatchObject({ title: 'Valves', revision: 1 });
  await change(added, { title: 'Valve diagram', types: ['Boiler', ' boiler'] });
  await change(added, { types: ['Boiler'] });

  const second = pdfOf(900);
  await upload('Valves B.pdf', second, added.id);
  await upload('Valves B.pdf', second, added.id);
  expect(await console.call(listDocuments)).toMatchObject([
    { title: 'Valve diagram', revision: 2, types: ['Boiler'] },
  ]);
  expect(await bytesOf(console.call(getDocumentFile, at(added)))).toEqual(second);
  expect(await blocks()).toBe(1);

  await console.call(removeDocument, at(added));
  expect(await console.call(listDocuments)).toEqual([]);
  expect(await blocks()).toBe(0);
  await expect(upload('Valves.pdf', second, added.id)).rejects.toMatchObject({ code: 'not_found' });

  const { items } = await console.call(listTrail, { query: { subject: added.id } });
  expect(items.reverse().map(({ type, about }) => `${type} ${about}`)).toEqual([
    'document.added Revision 1 · Valves.pdf',
    `document.changed Title: Valves → Valve diagram · Equipment types: not set → Boiler`,
    'document.revised Revision 2 · Valves B.pdf',
    'document.removed Revision 2 · Valves B.pdf',
  ]);
  expect(await faultsIn(db)).toEqual([]);
});

test('a tablet gets any piece of its own site’s files, and none of a revision that was replaced', async () => {
  const { upload, enrol } = await openPlant();
  const file = pdfOf(2 * BLOCK_BYTES + 77);
  const { id, file: stored } = await upload('Manual.pdf', file);
  const [tablet, stranger] = [await enrol(), await (await server.plant()).enrol()];
  const piece = (offset: number, length: number, from = tablet) =>
    from.call(getDocumentPiece, { params: { sha256: stored.sha256 }, query: { offset, length } });

  for (const offset of [0, 1, BLOCK_BYTES - 1, BLOCK_BYTES, file.length - 1])
    for (const length of [1, 2, BLOCK_BYTES, DOCUMENT_LIMITS.pieceBytes]) {
      const got = await bytesOf(piece(offset, length));
      expect(got.equals(file.subarray(offset, offset + length)), `${offset}+${length}`).toBe(true);
    }
  await expect(piece(file.length, 1)).rejects.toMatchObject({ code: 'not_found' });
  await expect(piece(0, 1, stranger)).rejects.toMatchObject({ code: 'not_found' });
  await upload('Manual.pdf', pdfOf(100), id);
  await expect(piece(0, 1)).rejects.toMatchObject({ code: 'not_found' });
});

test('V2 only a tablet that can show documents is sent their rows', async () => {
  const { upload, enrol } = await openPlant();
  await upload('Valves.pdf', pdfOf(100));
  const tablet = await enrol();
  const typesFor = async (protocol?: number) =>
    (await tablet.call(sync, { body: { protocol, cursor: null, requests: [] } })).changes.map(
      ({ type }) => type,
    );
  expect(await typesFor(PROTOCOL)).toContain('document');
  expect(await typesFor()).not.toContain('document');
});

test('the type is told from the bytes, and a file is only ever served as a download', async () => {
  const { console, upload, at } = await openPlant();
  const picture = await upload('铭牌 "1".html', PNG);
  const { headers } = await console.call(getDocumentFile, at(picture));
  expect(Object.fromEntries(headers)).toMatchObject({
    'content-type': 'image/png',
    'content-disposition': `attachment; filename="-1-.html.png"; filename*=UTF-8''%E9%93%AD%E7%89%8C%20%221%22.html.png`,
    'x-content-type-options': 'nosniff',
  });

  const huge = Buffer.from(PNG);
  for (const side of [16, 20]) huge.writeUInt32BE(8000, side);
  const refused: [Uint8Array<ArrayBuffer>, RegExp][] = [
    [Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>'), /must be a PDF/],
    [Buffer.alloc(0), /must be a PDF/],
    [pdfOf(5000).subarray(0, 4000), /cut short/],
    [PNG.subarray(0, 200), /cut short/],
    [Buffer.from([0xff, 0xd8, 0xff]), /cut short/],
    [huge, /50 megapixels/],
    [pdfOf(DOCUMENT_LIMITS.fileBytes + 1), /limit is 20000000/],
  ];
  for (const [bytes, why] of refused) await expect(upload('x.pdf', bytes)).rejects.toThrow(why);
  expect(await console.call(listDocuments)).toHaveLength(1);
});

test('a check keeps its document through a new title and file, and no other takes its name', async () => {
  const { console, checklist, publish, upload, change } = await openPlant();
  const sections = checklist.sections.map((each) => ({ ...each, documents: ['VALVES.pdf'] }));
  await publish({ title: 'Boilers', sections } satisfies ChecklistContent, checklist.id, 1);
  const valves = await upload('valves.pdf', pdfOf(100));
  await change(valves, { title: 'Draft' });
  await change(valves, { title: 'Valve diagram' });
  await upload('V-12 rev B.pdf', pdfOf(100), valves.id);

  await expect(upload('Valves.png', PNG)).rejects.toMatchObject({ code: 'taken' });
  const draft = await upload('Draft.pdf', pdfOf(100));
  await expect(change(draft, { title: 'valve  DIAGRAM' })).rejects.toMatchObject({ code: 'taken' });
  await console.call(putDocumentFile, {
    params: { documentId: randomUUID() },
    query: { fileName: 'valves.pdf', title: 'Chiller valves' },
    body: pdfOf(100),
  });
  const find = finderOf(await console.call(listDocuments));
  for (const name of ['VALVES.pdf', 'Valve diagram', 'S:\\Drawings\\v-12 rev b.PDF'])
    expect(find(name)?.id, name).toBe(valves.id);
});

test('a machine names a document before its file comes, keeps it through a retitle and a merge, and loses it', async () => {
  const { console, upload, change, at } = await openPlant();
  const add = async (name: string) => (await console.call(addEquipment, { body: { name } })).id;
  const [pump, twin] = [await add('Pump'), await add('Twin')];
  const shownOn = async (id: string) =>
    (await console.call(listMachineDocuments, { query: { id } })).map(
      ({ title, document }) => `${title}${document ? '' : '?'}`,
    );
  await console.call(attachDocuments, { body: { ids: [twin], add: ['curve.pdf', 'Seal'] } });
  expect(await shownOn(twin)).toEqual(['curve.pdf?', 'Seal?']);

  const curve = await upload('Curve.pdf', pdfOf(100));
  await change(curve, { title: 'Pump curve' });
  await upload('PC-1.pdf', pdfOf(100), curve.id);
  await console.call(mergeEquipment, { body: { ids: [twin], intoId: pump } });
  expect(await console.call(listDocumentUses)).toMatchObject([
    { title: 'Seal', machines: [{ name: 'Pump' }] },
    { title: 'Pump curve', machines: [{ name: 'Pump' }] },
  ]);

  await console.call(attachDocuments, { body: { ids: [pump], remove: ['seal'] } });
  expect(await shownOn(pump)).toEqual(['Pump curve']);
  await console.call(removeDocument, at(curve));
  expect(await shownOn(pump)).toEqual([]);
  expect(await faultsIn(db)).toEqual([]);
});

test('two documents can have one file, and removing one leaves it to the other', async () => {
  const { console, upload, at } = await openPlant();
  const [first, second] = [await upload('A.png', PNG), await upload('B.png', PNG)];
  await console.call(removeDocument, at(first));
  expect(await bytesOf(console.call(getDocumentFile, at(second)))).toEqual(PNG);
});

test('a site that is at its limit takes no more, but takes a revision that is no larger', async () => {
  const { site, upload } = await openPlant();
  const [large, small] = [await upload('A.pdf', pdfOf(100)), await upload('B.pdf', pdfOf(100))];
  const claimed = JSON.stringify(DOCUMENT_LIMITS.siteBytes - 100);
  await db.execute(sql`
    update ${documents} set document = jsonb_set(document, '{file,bytes}', ${claimed}::text::jsonb)
    where site_id = ${site.id} and id = ${large.id}`);
  await expect(upload('C.pdf', pdfOf(100))).rejects.toMatchObject({ code: 'documents_full' });
  expect(await upload('B.pdf', pdfOf(100), small.id)).toMatchObject({ revision: 2 });
});
