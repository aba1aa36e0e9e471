import * as z from 'zod';
import { done, endpoint } from '../api/endpoint.ts';

export const MAX_PHOTO_BYTES = 2_000_000;
/** So that the rows which hold one photo's parts are bounded. */
export const MIN_PART_BYTES = 250;

const upload = { method: 'put', body: 'bytes', maxBodyBytes: MAX_PHOTO_BYTES } as const;

const cursor = z.string().max(200).optional();
const byteCount = z.coerce.number().int().min(0).max(MAX_PHOTO_BYTES);

export const sendPhoto = endpoint({
  ...upload,
  path: '/photos/{sha256}',
  summary: 'Store a JPEG under the hash of its bytes. Repeating this changes nothing',
  access: 'tablet',
  takesReturningTablets: true,
  query: z.object({ cursor }),
  /** The cursor moves past the photo, so that a restore which loses it is noticed (S12). */
  response: z.object({ sha256: z.string(), cursor: z.string().optional() }),
});

export const sendPhotoPart = endpoint({
  ...upload,
  path: '/photos/{sha256}/parts',
  summary: 'Add the bytes from `offset` to a JPEG of `total` bytes, which its last part stores',
  access: 'tablet',
  takesReturningTablets: true,
  query: z.object({ offset: byteCount, total: byteCount, cursor }),
  /** The next part starts at `received`. When that is `total`, this is the photo's receipt. */
  response: sendPhoto.response.extend({ received: z.int() }),
});

export const loadPhoto = endpoint({
  ...upload,
  path: '/sites/{siteId}/photos/{sha256}',
  summary: "Store a JPEG from the console, such as one from a tablet's saved outbox",
  access: 'supervisor',
  response: done,
});

export const getPhoto = endpoint({
  method: 'get',
  path: '/sites/{siteId}/photos/{sha256}',
  summary: 'Get a photo; 404 while it is still on its tablet',
  access: 'viewer',
  response: 'image/jpeg',
});

export const fetchPhoto = endpoint({
  method: 'get',
  path: '/photos/{sha256}',
  summary: "Get a photo of the tablet's own site; 404 while it is still on the tablet that took it",
  access: 'tablet',
  response: 'image/jpeg',
});
