import { randomBytes, randomUUID } from 'node:crypto';
import { putDocumentFile } from '../../../../shared/documents/api.ts';
import type { ApiClient } from '../../../testing/client.ts';

/** What passes for a PDF of this size. No two are alike, and none can be drawn. */
export function pdfOf(bytes: number): Uint8Array<ArrayBuffer> {
  const [start, end] = [Buffer.from('%PDF-1.7\n'), Buffer.from('\n%%EOF\n')];
  return Buffer.concat([start, randomBytes(bytes - start.length - end.length), end]);
}

/** Given a document's id, it uploads the next revision. */
export function uploader(console: ApiClient) {
  return (fileName: string, body: Uint8Array<ArrayBuffer>, documentId: string = randomUUID()) =>
    console.call(putDocumentFile, { params: { documentId }, query: { fileName }, body });
}
