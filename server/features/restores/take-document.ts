import { documentSchema, type PlantDocument } from '../../../shared/documents/document.ts';
import { finderOf } from '../../../shared/documents/names.ts';
import { canonicalJson } from '../../../shared/hash.ts';
import { hasFile } from '../documents/blocks.ts';
import { otherDocuments, saveDocument } from '../documents/store.ts';
import { documents } from '../documents/tables.ts';
import { changedAtMs } from './seal-rows.ts';
import type { Taker } from './taker.ts';

function contentOf({ names: _, lost: __, ...content }: PlantDocument): string {
  return canonicalJson(content);
}

/** An edit since the restore stands, but it does not make an old file current. */
function withLaterFile(stored: PlantDocument, given: PlantDocument): PlantDocument {
  const { file, revision, revisedAtMs } = given;
  return revisedAtMs > stored.revisedAtMs ? { ...stored, file, revision, revisedAtMs } : stored;
}

/**
 * A tablet gives back the row and not the bytes. That is enough to keep a replaced or removed revision
 * from passing for current again. A file that the backup lacks is `lost` until it is uploaded again.
 */
export const documentTaker: Taker<PlantDocument> = {
  schema: documentSchema,
  need: ({ id }) => `document/${id}`,
  title: ({ title }) => title,
  fillsGap: async (write, { id, title, removed }) =>
    !removed &&
    !(await write.find(documents, { id })) &&
    !finderOf(await otherDocuments(write, id))(title),
  async take(write, given, { asOfMs, unproved, undoneAtMs }) {
    const { id } = given;
    const record = await write.find(documents, { id });
    if (undoneAtMs || (record && (unproved || asOfMs === 0))) return;
    const stored = record?.document;
    const storedAtMs = record ? await changedAtMs(write, record) : 0;
    const latest = stored && storedAtMs >= asOfMs ? withLaterFile(stored, given) : given;
    // A supervisor may have added it again, under its old title, before this tablet reported.
    const isTaken = finderOf(await otherDocuments(write, id))(latest.title);
    const title = isTaken ? stored?.title : latest.title;
    if (!title || (stored && contentOf(stored) === contentOf({ ...latest, title }))) return;

    const lost = (!latest.removed && !(await hasFile(write, latest.file.sha256))) || undefined;
    const data = { title, asOfMs: Math.max(asOfMs, storedAtMs), unproved };
    write.append({ type: 'document.returned', subject: id, data });
    await saveDocument(write, { ...latest, title, lost });
  },
};
