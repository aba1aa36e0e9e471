import { sendPhoto, sendPhotoPart } from '../../shared/photos/api.ts';
import type { Link, PhotoState } from '../store/database.ts';
import { readPhotoBytes } from '../store/photos.ts';
import { storePhotoReceipt } from '../store/responses.ts';
import { takesParts } from './exchange.ts';
import type { Sender } from './sender.ts';
import { type Failure, type Line, transfer } from './transfer.ts';

/** Sends a photo's next part, or all of it where the link is fast or the server is 0.1.0 (T12). */
export async function uploadPart(
  sender: Sender & Line,
  link: Link,
  photo: PhotoState,
): Promise<Failure | 'uploaded'> {
  const { store, pace, uploaded } = sender;
  const { sha256 } = photo;
  const jpeg = new Uint8Array((await readPhotoBytes(store, sha256)) ?? new ArrayBuffer(0));
  const total = jpeg.length;
  const offset = takesParts(link) ? (uploaded.get(sha256) ?? 0) : 0;
  const body = takesParts(link) ? jpeg.subarray(offset, offset + pace.bytes('up')) : jpeg;
  const input = { params: { sha256 }, body, token: link.token };
  const cursor = link.cursor ?? undefined;

  const answer = await (body.length === total
    ? transfer(sender, sendPhoto, { ...input, query: { cursor } }, total)
    : transfer(sender, sendPhotoPart, { ...input, query: { offset, total, cursor } }, body.length));
  if (typeof answer === 'string') return answer;
  pace.answered('up', body.length, answer);

  // After a restore the server may hold less than it did, and after a lost response more.
  const receipt = { received: total, ...answer.result };
  if (receipt.sha256 !== sha256 || (receipt.received === offset && offset < total)) return 'failed';
  if (receipt.received < total) {
    uploaded.set(sha256, receipt.received);
  } else {
    uploaded.delete(sha256);
    await storePhotoReceipt(store, link, photo, receipt.cursor ?? link.cursor);
  }
  return 'uploaded';
}
