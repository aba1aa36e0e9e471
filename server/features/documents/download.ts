import type { DocumentFile, MediaType } from '../../../shared/documents/document.ts';
import { withoutExtension } from '../../../shared/documents/names.ts';
import { found } from '../../core/api/route.ts';
import type { Db } from '../../platform/database.ts';
import { attachment } from '../../platform/http/attachment.ts';
import { BLOCK_BYTES, readPiece } from './blocks.ts';

const EXTENSIONS: Record<MediaType, string> = {
  'application/pdf': 'pdf',
  'image/jpeg': 'jpg',
  'image/png': 'png',
};

/** The extension follows the bytes, so that the saved file cannot be opened as a page. */
function disposition({ name, mediaType }: DocumentFile): string {
  return attachment(`${withoutExtension(name)}.${EXTENSIONS[mediaType]}`);
}

/**
 * A block at a time, at its reader's pace. As an attachment, with a fixed type and the app's nosniff
 * header, no file can run as a page of this origin.
 */
export function download(db: Db, siteId: string, file: DocumentFile): Response {
  let offset = 0;
  const body = new ReadableStream<Uint8Array>({
    async pull(stream) {
      const piece = found(
        await readPiece(db, siteId, file.sha256, { offset, length: BLOCK_BYTES }),
      );
      stream.enqueue(piece);
      offset += piece.length;
      if (offset >= file.bytes) stream.close();
    },
  });
  const headers = {
    'Content-Type': file.mediaType,
    'Content-Length': String(file.bytes),
    'Content-Disposition': disposition(file),
  };
  return new Response(body, { headers });
}
