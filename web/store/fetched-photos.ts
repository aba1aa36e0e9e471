import { type DocumentStore, openDocumentStore } from './documents.ts';
import { FETCHED_PHOTO_DATABASE } from './make-room.ts';

/** Copies of the photos that others took. Like documents, none is the only copy. */
export const fetchedPhotos = openDocumentStore(FETCHED_PHOTO_DATABASE);

/** A photo is stored in one piece, so whatever is held of it is all of it. */
export async function readFetchedPhoto(
  sha256: string,
  files: DocumentStore = fetchedPhotos,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const bytes = (await files.held()).get(sha256);
  return bytes ? files.read({ sha256, bytes }) : undefined;
}
