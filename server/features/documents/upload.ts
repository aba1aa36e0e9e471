import { Problem } from '../../../shared/api/problems.ts';
import { oneLine } from '../../../shared/checks/plain.ts';
import type { DocumentFile, PlantDocument } from '../../../shared/documents/document.ts';
import { DOCUMENT_LIMITS } from '../../../shared/documents/limits.ts';
import { withoutExtension } from '../../../shared/documents/names.ts';
import { type FileFault, readFile } from '../../../shared/documents/read-file.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { storeFile } from './blocks.ts';
import { requireFreeTitle } from './change.ts';
import { otherDocuments, saveDocument } from './store.ts';
import { documents } from './tables.ts';

const { fileBytes, pixels, siteBytes, siteCount } = DOCUMENT_LIMITS;

const FAULTS: Record<FileFault, string> = {
  too_large: `A document may have ${fileBytes / 1e6} MB.`,
  wrong_type: 'A document must be a PDF, a JPEG or a PNG.',
  damaged: 'The file is damaged or cut short.',
  too_many_pixels: `A picture may have ${pixels / 1e6} megapixels.`,
};

export interface Upload {
  fileName: string;
  title?: string;
  bytes: Uint8Array<ArrayBuffer>;
}

function fileOf({ fileName, bytes }: Upload): DocumentFile {
  const verdict = readFile(bytes);
  if ('fault' in verdict) throw new Problem('unreadable_file', FAULTS[verdict.fault]);
  return { name: oneLine(fileName), ...verdict, bytes: bytes.length, sha256: sha256Sync(bytes) };
}

function requireRoom(others: PlantDocument[], file: DocumentFile): void {
  const bytes = others.reduce((sum, each) => sum + each.file.bytes, file.bytes);
  if (bytes <= siteBytes && others.length < siteCount) return;
  const detail = `A site may have ${siteCount} documents, of ${siteBytes / 1e6} MB in all.`;
  throw new Problem('documents_full', detail);
}

/** Adds a document, or gives one its next revision. */
export async function putFile(
  write: SiteWrite,
  id: string,
  upload: Upload,
): Promise<PlantDocument> {
  const file = fileOf(upload);
  const before = (await write.find(documents, { id }))?.document;
  if (before?.removed) throw new Problem('not_found', 'This document was removed.');
  const isSame = before?.file.sha256 === file.sha256;
  if (before && isSame && !before.lost) return before;

  const others = await otherDocuments(write, id);
  const title = before?.title ?? oneLine(upload.title ?? withoutExtension(file.name));
  if (!before) requireFreeTitle(others, title);
  requireRoom(others, file);

  const revision = (before?.revision ?? 0) + (isSame ? 0 : 1);
  const revisedAtMs = before && isSame ? before.revisedAtMs : write.nowMs;
  const type = before ? 'document.revised' : 'document.added';
  write.append({ type, subject: id, data: { title, revision, file } });
  await storeFile(write, file.sha256, upload.bytes);
  const kept = before ?? { id, title, names: [], types: [] };
  return saveDocument(write, { ...kept, file, revision, revisedAtMs, lost: undefined });
}
